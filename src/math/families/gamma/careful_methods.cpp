//   Gamma      |x| < 128   the series of 1 / Gamma about 1 (DLMF 5.7.1), and the recurrence
//              beyond      Stirling's series (5.11.1), and the reflection (5.5.3)
//   log Gamma  the same, with the seam at 10
//   digamma    x < 10      the series about its zero, and the recurrence (5.5.2)
//              beyond      the asymptotic series (5.11.2); the reflection (5.5.4) for x < 0
//
// A difference at two arguments moves both above 10, and subtracts the series term by term.
#include "math/families/gamma/careful_methods.hpp"

#include "math/families/gamma/series.hpp"

namespace ndfn::math::gamma {
namespace {

constexpr Wide asymptotic_from = 10;
constexpr Wide longest_product = 128;
constexpr Wide overflowing_argument = 1760;

constexpr auto stirling_series = tabulate<14>(stirling_coefficient);
// Of (log(x) - 1 / (2 x) - digamma(x)) x^2, in 1 / x^2.
constexpr auto digamma_tail_series =
    tabulate<14>([](std::size_t k) { return stirling_coefficient(k) * (2 * k + 1); });

// Of (1 / Gamma(1 + r) - 1) / r for |r| <= 1/2, by DLMF 5.7.2.
constexpr auto reciprocal_series = [] {
  constexpr std::size_t terms = 22;
  std::array<quad::Real, terms + 1> zeta{0, std::numbers::egamma_v<Wide>};
  std::array<quad::Real, terms + 1> c{1};
  for (std::size_t k = 1; k <= terms; ++k) {
    if (k > 1) zeta[k] = whole_zeta(k, 1);
    for (std::size_t j = 1; j <= k; ++j) c[k] += (j % 2 ? zeta[j] : -zeta[j]) * c[k - j] / k;
  }
  return tabulate<terms>([&](std::size_t k) { return c[k + 1]; });
}();

// Of digamma(root + h) / h - 1 / (root (root + h)) in -h, for |h| <= 0.54.
constexpr auto digamma_root_series = tabulate<30>([](std::size_t k) {
  return whole_zeta(k + 2, quad::Real{digamma_root} + digamma_root_rest + 1);
});

constexpr auto odd_reciprocals =
    tabulate<34>([](std::size_t k) { return quad::Real{1} / (2 * k + 3); });

// atanh(s) / s - 1, for |s| <= 1/2.
Wide atanh_excess(Wide s) {
  const Wide z = s * s;
  Wide rest = 0;
  Wide power = z;
  for (std::size_t k = 1; k < odd_reciprocals.size() && power > wide_epsilon; ++k, power *= z) {
    rest += power * odd_reciprocals[k];
  }
  return z * (odd_reciprocals[0] + rest);
}

// The nearest whole number, or either at a near tie.
int nearest_int(Wide x) {
  return static_cast<int>((static_cast<double>(x) + rounding_shift) - rounding_shift);
}

// x (x - 1) ... in `count` factors.
Wide falling_product(Wide x, int count) {
  Wide even = 1;
  Wide odd = 1;
  for (; count > 1; count -= 2, x -= 2) {
    even *= x;
    odd *= x - 1;
  }
  return even * odd * (count == 1 ? x : 1);
}

struct Quotient {
  Wide above;
  Wide below;
};

Quotient gamma_quotient(Wide x) {
  if (std::fabs(x) < longest_product) {
    const int n = nearest_int(x);
    const Wide r = x - n;
    const Wide reciprocal = 1 + r * power_series(reciprocal_series, r);
    if (n > 0) return {falling_product(x - 1, n - 1), reciprocal};
    return {1, reciprocal * falling_product(r, 1 - n)};
  }
  if (x > overflowing_argument) return {infinity, 1};
  if (x > 0) {
    const Wide root = std::pow(x, (x - 0.5L) / 2);
    return {root * std::exp(-x) * root, std::exp(-log_root_two_pi - stirling_error(x))};
  }
  if (!std::isfinite(x)) return {not_a_number, 1};
  if (is_whole(x)) return {1, 0};
  return {wide_pi * rgamma(-x), -x * sin_pi(x)};
}

template <class T>
T positive_digamma(T x) {
  using std::log;
  if (!(value_of(x) < asymptotic_from)) {
    const T u = 1 / x;
    return log(x) - u * (0.5L + u * power_series(digamma_tail_series, u * u));
  }
  T steps = 0;
  if (value_of(x) < 1) steps = -1 / x;
  while (value_of(x) > 2) {
    x -= 1;
    steps += 1 / x;
  }
  const Wide lift = value_of(x) < 1 ? 1 : 0;
  const T h = (x - (digamma_root - lift)) - digamma_root_rest;
  constexpr Wide root = digamma_root + digamma_root_rest;
  return steps + h * (1 / (root * (x + lift)) + power_series(digamma_root_series, -h));
}

template <class T>
T any_digamma(T x) {
  if (!(value_of(x) < 0)) return positive_digamma(x);
  if (is_whole(value_of(x))) return T(not_a_number) * not_a_number;
  return positive_digamma(1 - x) - wide_pi * cos_pi(x) / sin_pi(x);
}

struct Secant {
  Wide at_end;
  Wide slope;
};

// A series at `end`, and its divided difference between there and `start`.
template <std::size_t Terms>
Secant secant_of(const std::array<Wide, Terms>& c, Wide start, Wide end) {
  Secant secant{c[Terms - 1], 0};
  for (std::size_t k = Terms - 1; k-- > 0;) {
    secant = {secant.at_end * end + c[k], secant.slope * start + secant.at_end};
  }
  return secant;
}

// A factor that does not vary adds nothing, even where its partial derivative is infinite.
template <class Partial>
Wide chained(Wide slope, Partial partial) {
  return slope == 0 ? 0 : slope * partial();
}

}  // namespace

Wide wide_gamma(Wide x) {
  if (x == 0) return 1 / x;
  const auto [above, below] = gamma_quotient(x);
  return below == 0 ? not_a_number : above / below;
}

Wide rgamma(Wide x) {
  if (x == 0) return x;
  const auto [above, below] = gamma_quotient(x);
  return below == 0 ? 0 : below / above;
}

Wide gamma_sign(Wide x) {
  if (x >= 0) return std::signbit(x) ? -1 : 1;
  if (!std::isfinite(x) || is_whole(x)) return not_a_number;
  return is_odd(std::floor(x)) ? -1 : 1;
}

Wide log_gamma(Wide x) {
  if (x >= asymptotic_from) {
    return (x - 0.5L) * (std::log(x) - 1) + (log_root_two_pi - 0.5L + stirling_error(x));
  }
  if (x >= 0.5L && x <= 2.5L) return log_gamma_1p(x - 1);
  if (x > -longest_product) return -std::log(std::fabs(rgamma(x)));
  if (!std::isfinite(x)) return std::fabs(x);
  return std::log(wide_pi / std::fabs(x * sin_pi(x))) - log_gamma(-x);
}

Wide log_gamma_1p(Wide x) {
  if (!(x >= -0.5L && x <= 1.5L)) return log_gamma(1 + x);
  if (x == 0) return 0;
  if (x <= 0.5L) return -std::log1p(x * power_series(reciprocal_series, x));
  const Wide r = x - 1;
  const Wide series = power_series(reciprocal_series, r);
  return std::log1p(r * (1 - series) / (1 + r * series));
}

Wide digamma(Wide x) {
  return any_digamma(x);
}

// Each step of the recurrence adds (x + 1/2) log(1 + 1 / x) - 1.
Wide stirling_error(Wide x) {
  if (!(x > 0)) return x == 0 ? infinity : not_a_number;
  const int steps = x < asymptotic_from ? nearest_int(asymptotic_from + 0.5L - x) : 0;
  const Wide u = 1 / (x + steps);
  Wide sum = u * power_series(stirling_series, u * u);
  for (int k = steps; k-- > 0;) {
    const Wide y = x + k;
    sum += y < 0.5L ? (y + 0.5L) * std::log1p(1 / y) - 1 : atanh_excess(1 / (2 * y + 1));
  }
  return sum;
}

Wide log_gamma_ratio(Wide x, Wide m) {
  if (!(x > 0 && x + m > 0)) return not_a_number;
  if (m < 0) return -log_gamma_ratio(x + m, -m);
  // The product of the steps' factors 1 + m / x is 1 + excess / base.
  Wide base = 1;
  Wide excess = 0;
  while (x < asymptotic_from) {
    excess = excess * (x + m) + m * base;
    base *= x;
    x += 1;
  }
  const Wide u = 1 / x;
  const Wide v = 1 / (x + m);
  const Secant series = secant_of(stirling_series, u * u, v * v);
  const Wide errors = u * v * (series.at_end + u * (u + v) * series.slope);
  const Wide shifted = (x - 0.5L) * std::log1p(m * u) + m * (std::log(x + m) - 1 - errors);
  return excess == 0 ? shifted : shifted - std::log1p(excess / base);
}

Wide digamma_difference(Wide x, Wide m) {
  if (!(x > 0 && x + m > 0)) return not_a_number;
  if (m < 0) return -digamma_difference(x + m, -m);
  Wide steps = 0;
  while (x < asymptotic_from) {
    steps += 1 / (x * (x + m));
    x += 1;
  }
  const Wide u = 1 / x;
  const Wide v = 1 / (x + m);
  const Secant series = secant_of(digamma_tail_series, u * u, v * v);
  const Wide tails = u * v * (0.5L + (u + v) * (series.at_end + u * u * series.slope));
  return std::log1p(m * u) + m * (steps + tails);
}

Wide log_beta(Wide a, Wide b) {
  if (a > b) return log_beta(b, a);
  if (!(a >= asymptotic_from)) return log_gamma(a) - log_gamma_ratio(b, a);
  const Wide errors = stirling_error(a) + stirling_error(b) - stirling_error(a + b);
  return (log_root_two_pi + errors - std::log(b) / 2) - (a - 0.5L) * std::log1p(b / a) -
         b * std::log1p(a / b);
}

Wide log1p_less_x(Wide x) {
  if (!(x > -0.6L && x < 1.5L)) return std::isinf(x) && x > 0 ? -x : std::log1p(x) - x;
  const Wide s = x / (2 + x);
  return s * (2 * atanh_excess(s) - x);
}

Dual wide_gamma(Dual x) {
  const Wide value = wide_gamma(x.value);
  return {value, chained(x.slope, [&] { return value * digamma(x.value); })};
}

Dual rgamma(Dual x) {
  const Wide value = rgamma(x.value);
  const auto partial = [&] {
    if (is_pole(x.value)) return cos_pi(x.value) * wide_gamma(1 - x.value);
    return value == 0 ? -value : -value * digamma(x.value);
  };
  return {value, chained(x.slope, partial)};
}

Dual log_gamma(Dual x) {
  return {log_gamma(x.value), chained(x.slope, [&] { return digamma(x.value); })};
}

Dual log_gamma_1p(Dual x) {
  return {log_gamma_1p(x.value), chained(x.slope, [&] { return digamma(1 + x.value); })};
}

Dual digamma(Dual x) {
  return any_digamma(x);
}

Dual stirling_error(Dual x) {
  const auto partial = [y = x.value]() mutable -> Wide {
    if (!(y > 0)) return not_a_number;
    Wide steps = 0;
    while (y < asymptotic_from) {
      const Wide s = 1 / (2 * y + 1);
      const Wide trapezium = (y + 0.5L) / (y * (y + 1));
      steps += y < 0.5L ? std::log1p(1 / y) - trapezium
                        : s * (2 * atanh_excess(s) - 0.5L / (y * (y + 1)));
      y += 1;
    }
    const Wide z = 1 / (y * y);
    return steps - z * power_series(digamma_tail_series, z);
  };
  return {stirling_error(x.value), chained(x.slope, partial)};
}

Dual log_gamma_ratio(Dual x, Dual m) {
  return {log_gamma_ratio(x.value, m.value),
          chained(x.slope, [&] { return digamma_difference(x.value, m.value); }) +
              chained(m.slope, [&] { return digamma(x.value + m.value); })};
}

Dual log_beta(Dual a, Dual b) {
  return {log_beta(a.value, b.value),
          chained(a.slope, [&] { return -digamma_difference(a.value, b.value); }) +
              chained(b.slope, [&] { return -digamma_difference(b.value, a.value); })};
}

Dual log1p_less_x(Dual x) {
  return {log1p_less_x(x.value), -x.value / (1 + x.value) * x.slope};
}

}  // namespace ndfn::math::gamma
