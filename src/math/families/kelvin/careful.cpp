//   x < 2, or I at x < 24   the power series
//   K at x < 24             the trapezoidal rule on DLMF 10.32.9
//   x >= 24                 Hankel's series
//
// From x = 2 on, the second and third derivatives come from the equation f'' = i f - f' / x.
#include "math/families/kelvin/careful.hpp"

#include "math/core/long_lane.hpp"
#include "math/families/kelvin/series.hpp"
#include "math/precise/angle.hpp"

namespace ndfn::math::kelvin {
namespace {

using Number = Complex<LongLane>;

constexpr LongDouble hankel_start = 24;
constexpr LongDouble root_half = std::numbers::sqrt2_v<LongDouble> / 2;

Number by_series(Kind kind, int order, LongDouble x) {
  const LongDouble over_power = std::pow(x, -order);
  return power_series<LongLane>(kind, order, 14 + static_cast<int>(1.3L * x), x, std::log(x),
                                over_power, x * x * over_power);
}

Number by_integral(int order, LongDouble x) {
  constexpr LongDouble step = 0.0625L;
  const LongDouble rate = x * root_half;
  Number sum{0.5L, 0};
  for (int k = 1;; ++k) {
    const LongDouble half = std::sinh(k * step / 2);
    const LongDouble rise = 2 * half * half;
    if (rate * rise > 46) break;
    sum = sum + Number{std::cos(rate * rise), -std::sin(rate * rise)} *
                    LongLane(std::exp(-rate * rise) * (1 + order * rise));
  }
  const LongDouble phase = order * (1.25L * pi_l) - rate;
  return sum * Number{std::cos(phase), std::sin(phase)} * LongLane(step * std::exp(-rate));
}

// An exponent beyond the bound changes no double.
Number by_hankel(Kind kind, int order, LongDouble x) {
  const LongDouble sign = kind == Kind::k ? -1 : 1;
  const int limbs = limbs_for_angle(x);
  const auto [sine, cosine] =
      sine_and_cosine(in_right_angles(root(BigFloat(0.5L), limbs) * (sign * x)));
  const Number turn = Number{cosine, sine} *
                      Number{cos_pi(first_phase(kind, order)), sin_pi(first_phase(kind, order))};
  return hankel_series<LongLane>(kind, order, 36, x) * turn *
         LongLane(std::exp(sign * std::fmin(x * root_half, 4000)));
}

Number both_components(Kind kind, int order, LongDouble x) {
  if (x < 2 || (kind == Kind::i && x < hankel_start && order < 2)) return by_series(kind, order, x);
  if (order >= 2) {
    const Number f = both_components(kind, 0, x);
    const Number first = both_components(kind, 1, x);
    const LongLane u = 1 / x;
    return order == 2 ? times_i(f) - first * u : times_i(first - f * u) + first * (2 * u * u);
  }
  if (x < hankel_start) return by_integral(order, x);
  const Number own = by_hankel(kind, order, x);
  // DLMF 10.40.5.
  return kind == Kind::i && x < 40
             ? own + times_i(by_hankel(Kind::k, order, x)) * LongLane(1 / pi_l)
             : own;
}

}  // namespace

LongDouble kelvin_l(Kind kind, Component component, int order, LongDouble x) {
  if (std::isnan(x) || (kind == Kind::k ? x < 0 : std::isinf(x))) return not_a_number;
  if (kind == Kind::k && x >= 1100) return 0;
  const bool is_real = component == Component::real;
  // The logarithm is the leading term of these.
  if (x == 0 && kind == Kind::k && order == (is_real ? 0 : 2)) return infinity;
  const Number both = both_components(kind, order, std::fmax(std::fabs(x), 0x1p-1200L));
  const LongDouble value = (is_real ? both.re : both.im).value;
  return kind == Kind::i && order % 2 == 1 && std::signbit(x) ? -value : value;
}

}  // namespace ndfn::math::kelvin
