// The duplication of careful_duplication.hpp, on numbers that carry their derivatives.
#include "math/families/elliptic/careful_second.hpp"

#include <algorithm>

#include "math/families/elliptic/careful.hpp"
#include "math/families/elliptic/careful_angle.hpp"
#include "math/families/elliptic/careful_principal.hpp"

namespace ndfn::math::elliptic::second {
namespace {

// The derivative in m of the integral of sin^2 / (2 delta^3) or of -sin^2 / (2 delta), up to an
// angle in the first quadrant (DLMF 19.25.13 and 19.25.10).
LongDouble in_quadrant(Legendre kind, LongDouble sine, LongDouble cosine, LongDouble square) {
  const LongDual moving(square, -sine * sine);
  const LongDual integral = kind == Legendre::first_kind
                                ? rd<LongDual>(cosine * cosine, 1, moving)
                                : -rd<LongDual>(cosine * cosine, moving, 1);
  return sine * sine * sine * integral.derivative / 6;
}

// sqrt(1 - m sin(phi)^2), or NaN outside the domain and at its infinite ends.
LongDouble delta_at(double phi, double m) {
  return std::isinf(phi) || std::isinf(m) ? not_a_number : careful_ellipeinc_derivative(phi, m);
}

LongDouble over_delta(Legendre kind, LongDouble numerator, LongDouble delta) {
  return kind == Legendre::first_kind ? numerator / (delta * delta * delta) : -numerator / delta;
}

// For y < 0, by differentiating the relations of R_C to its first derivatives.
LongDouble of_principal_rc(std::size_t in_y, LongDouble x, LongDouble y) {
  if (y == 0) return in_y == 1 ? -infinity : infinity;
  const LongDouble root_x = std::sqrt(std::fabs(x));
  const LongDouble value = principal_rc(x, -y);
  const LongDouble width = 2 * (x - y);
  const LongDouble by_x = (1 / root_x - value) / width;
  const LongDouble by_y = (value - root_x / y) / width;
  if (in_y == 0) return -(0.5L / (root_x * std::fabs(x)) + 3 * by_x) / width;
  return (in_y == 1 ? 2 * by_x - by_y : 3 * by_y + root_x / (y * y)) / width;
}

// For p < 0 no x_i - p cancels, so R_i = (R_D(., ., x_i) - R_J) / (2 (x_i - p)) serves, and the
// relation between R_ip, R_i and R_p of second_derivatives.cpp.
LongDouble of_principal_rj(std::size_t i, std::size_t j, const std::array<double, 4>& x) {
  const LongDouble p = x[3];
  const auto rd_moving = [&](std::size_t last, std::size_t moving) {
    const auto at = [&](std::size_t k) { return LongDual(x[k % 3], k % 3 == moving ? 1 : 0); };
    return rd(at(last + 1), at(last + 2), at(last));
  };
  const auto first = [&](std::size_t k) {
    return (rd_moving(k, k).value - principal_rj(x[0], x[1], x[2], -x[3])) / (2 * (x[k] - p));
  };
  if (j < 3) {
    if (x[i] < x[j]) std::swap(i, j);
    return (rd_moving(i, j).derivative - (i == j ? 3 : 1) * first(j)) / (2 * (x[i] - p));
  }
  const auto [minuend, subtrahend] = principal_terms<HyperDual>(x[0], x[1], x[2], {-p, -p, -p});
  const HyperDual in_p = minuend - subtrahend;
  return i < 3 ? (first(i) - in_p.first / p / 2) / (x[i] - p) : in_p.mixed / (p * p);
}

}  // namespace

LongDouble legendre_in_phi_phi(Legendre kind, double phi, double m) {
  const LongDouble angle = phi;
  return over_delta(kind, m * std::sin(angle) * std::cos(angle), delta_at(phi, m));
}

LongDouble legendre_in_phi_m(Legendre kind, double phi, double m) {
  const LongDouble sine = std::sin(LongDouble{phi});
  return over_delta(kind, sine * sine / 2, delta_at(phi, m));
}

LongDouble legendre_in_m_m(Legendre kind, double phi, double m) {
  const LongDouble delta = delta_at(phi, m);
  if (std::isnan(delta)) return delta;
  const LongDouble angle = phi;
  const auto [count, sine, cosine] = in_half_turns(angle, std::sin(angle), std::cos(angle));
  if (count != 0 && m == 1) return (kind == Legendre::first_kind ? count : -count) * infinity;
  const LongDouble rest = in_quadrant(kind, sine, cosine, delta * delta);
  return count == 0 ? rest : rest + 2 * count * in_quadrant(kind, 1, 0, 1.0L - m);
}

LongDouble of_carlson(Carlson integral, std::size_t i, std::size_t j,
                      const std::array<double, 4>& arguments) {
  const auto [x, y, z, p] = arguments;
  const double value = integral == Carlson::rc   ? careful_rc(x, y)
                       : integral == Carlson::rf ? careful_rf(x, y, z)
                       : integral == Carlson::rd ? careful_rd(x, y, z)
                                                 : careful_rj(x, y, z, p);
  if (std::isnan(value) || std::isinf(LongDouble{x} + std::fabs(y) + z + std::fabs(p)))
    return value;
  if (integral == Carlson::rc && std::signbit(y)) return of_principal_rc(i + j, x, y);
  const bool has_zero = x == 0 || y == 0 || z == 0 || p == 0;
  if (arguments[i] == 0 || arguments[j] == 0 || (has_zero && std::isinf(value)))
    return p > 0 ? infinity : not_a_number;

  if (p < 0) return of_principal_rj(i, j, arguments);

  // Steps in proportion to the arguments keep the derivatives within range.
  std::array<HyperDual, 4> at{x, y, z, p};
  at[i].first = arguments[i];
  at[j].second = arguments[j];
  const auto integrated = [&]() -> HyperDual {
    if (integral == Carlson::rc) return rc(at[0], at[1]);
    if (integral == Carlson::rf) return rf(at[0], at[1], at[2]);
    if (integral == Carlson::rd) return rd(at[0], at[1], at[2]);
    return rj(at[0], at[1], at[2], at[3]);
  };
  return integrated().mixed / arguments[i] / arguments[j];
}

// The derivative in x is (3 R_F - x R_D(y, z, x)) / 12, and that of R_F is -R_D(y, z, x) / 6.
LongDouble rg_in_x_x(LongDouble x, LongDouble y, LongDouble z) {
  if (x < 0 || y < 0 || z < 0) return not_a_number;
  if (std::isinf(x + y + z)) return 0;
  if (x == 0) return -infinity;
  if (y == 0 && z == 0) return -0.125L / (x * std::sqrt(x));
  const LongDual d = rd<LongDual>(y, z, {x, 1});
  return -(1.5L * d.value + x * d.derivative) / 12;
}

// It starts from the lesser argument, since the terms cancel for the greater.
LongDouble rg_in_x_y(LongDouble x, LongDouble y, LongDouble z) {
  if (x > y) return rg_in_x_y(y, x, z);
  if (x < 0 || z < 0) return not_a_number;
  if (std::isinf(y + z)) return 0;
  if (y == 0 || (x == 0 && z == 0)) return -infinity;
  return -(rd(z, x, y) / 2 + (x == 0 ? 0 : x * rd<LongDual>({y, 1}, z, x).derivative)) / 12;
}

}  // namespace ndfn::math::elliptic::second
