//   Gamma      |x| < 128   the series of 1 / Gamma about 1 (DLMF 5.7.1), and the recurrence
//              beyond      Stirling's series (5.11.1), and the reflection (5.5.3)
//   log Gamma  the same, with the seam at 10
//   digamma    x < 10      the series about its zero, and the recurrence (5.5.2)
//              beyond      the asymptotic series (5.11.2); the reflection (5.5.4) for x < 0
//
// A difference at two arguments raises both to 10 or more, and subtracts the series term by term.
#include "math/families/gamma/careful_methods.hpp"

#include "math/families/gamma/series.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::gamma {
namespace {

constexpr LongDouble asymptotic_from = 10;
constexpr LongDouble longest_product = 128;
// Gamma overflows a long double from about 1755.5 on.
constexpr LongDouble overflowing_argument = 1760;

constexpr auto stirling_series = tabulate<14>(stirling_coefficient);
// Of (log(x) - 1 / (2 x) - digamma(x)) x^2, in 1 / x^2.
constexpr auto digamma_tail_series =
    tabulate<14>([](std::size_t k) { return stirling_coefficient(k) * (2 * k + 1); });

// Of (1 / Gamma(1 + r) - 1) / r for |r| <= 1/2, by DLMF 5.7.2.
constexpr auto reciprocal_series = [] {
  constexpr std::size_t terms = 22;
  std::array<quad::Real, terms + 1> zeta{0, std::numbers::egamma_v<LongDouble>};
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
LongDouble atanh_excess(LongDouble s) {
  const LongDouble z = s * s;
  LongDouble rest = 0;
  LongDouble power = z;
  for (std::size_t k = 1; k < odd_reciprocals.size() && power > epsilon_l; ++k, power *= z) {
    rest += power * odd_reciprocals[k];
  }
  return z * (odd_reciprocals[0] + rest);
}

// The nearest whole number, or either at a near tie.
int nearest_int(LongDouble x) {
  return static_cast<int>((static_cast<double>(x) + rounding_shift) - rounding_shift);
}

// x (x - 1) ... in `count` factors.
LongDouble falling_product(LongDouble x, int count) {
  LongDouble even = 1;
  LongDouble odd = 1;
  for (; count > 1; count -= 2, x -= 2) {
    even *= x;
    odd *= x - 1;
  }
  return even * odd * (count == 1 ? x : 1);
}

struct Quotient {
  LongDouble numerator;
  LongDouble denominator;
};

Quotient gamma_quotient(LongDouble x) {
  if (std::fabs(x) < longest_product) {
    const int n = nearest_int(x);
    const LongDouble r = x - n;
    const LongDouble reciprocal = 1 + r * power_series(reciprocal_series, r);
    if (n > 0) return {falling_product(x - 1, n - 1), reciprocal};
    return {1, reciprocal * falling_product(r, 1 - n)};
  }
  if (x > overflowing_argument) return {infinity, 1};
  if (x > 0) {
    const LongDouble root = std::pow(x, (x - 0.5L) / 2);
    return {root * std::exp(-x) * root, std::exp(-log_root_two_pi - stirling_error(x))};
  }
  if (!std::isfinite(x)) return {not_a_number, 1};
  if (is_whole(x)) return {1, 0};
  return {pi_l * rgamma(-x), -x * sin_pi(x)};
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
  const LongDouble shift = value_of(x) < 1 ? 1 : 0;
  const T h = (x - (digamma_root - shift)) - digamma_root_rest;
  constexpr LongDouble root = digamma_root + digamma_root_rest;
  return steps + h * (1 / (root * (x + shift)) + power_series(digamma_root_series, -h));
}

template <class T>
T any_digamma(T x) {
  if (!(value_of(x) < 0)) return positive_digamma(x);
  if (is_whole(value_of(x))) return T(not_a_number) * not_a_number;
  return positive_digamma(1 - x) - pi_l * cos_pi(x) / sin_pi(x);
}

struct Secant {
  LongDouble at_end;
  LongDouble divided_difference;
};

// A series at `end`, and its divided difference between there and `start`.
template <std::size_t Terms>
Secant secant_of(const std::array<LongDouble, Terms>& c, LongDouble start, LongDouble end) {
  Secant secant{c[Terms - 1], 0};
  for (std::size_t k = Terms - 1; k-- > 0;) {
    secant = {secant.at_end * end + c[k], secant.divided_difference * start + secant.at_end};
  }
  return secant;
}

// A factor that does not vary adds nothing, even where its partial derivative is infinite.
template <class Partial>
LongDouble chained(LongDouble derivative, Partial partial) {
  return derivative == 0 ? 0 : derivative * partial();
}

}  // namespace

LongDouble gamma_l(LongDouble x) {
  if (x == 0) return 1 / x;
  const auto [numerator, denominator] = gamma_quotient(x);
  return denominator == 0 ? not_a_number : numerator / denominator;
}

LongDouble rgamma(LongDouble x) {
  if (x == 0) return x;
  const auto [numerator, denominator] = gamma_quotient(x);
  return denominator == 0 ? 0 : denominator / numerator;
}

LongDouble gamma_sign(LongDouble x) {
  if (x >= 0) return std::signbit(x) ? -1 : 1;
  if (!std::isfinite(x) || is_whole(x)) return not_a_number;
  return is_odd(std::floor(x)) ? -1 : 1;
}

LongDouble log_gamma(LongDouble x) {
  if (x >= asymptotic_from) {
    return (x - 0.5L) * (std::log(x) - 1) + (log_root_two_pi - 0.5L + stirling_error(x));
  }
  if (x >= 0.5L && x <= 2.5L) return log_gamma_1p(x - 1);
  if (x > -longest_product) return -std::log(std::fabs(rgamma(x)));
  if (!std::isfinite(x)) return std::fabs(x);
  return std::log(pi_l / std::fabs(x * sin_pi(x))) - log_gamma(-x);
}

LongDouble log_gamma_1p(LongDouble x) {
  if (!(x >= -0.5L && x <= 1.5L)) return log_gamma(1 + x);
  if (x == 0) return 0;
  if (x <= 0.5L) return -std::log1p(x * power_series(reciprocal_series, x));
  const LongDouble r = x - 1;
  const LongDouble series = power_series(reciprocal_series, r);
  return std::log1p(r * (1 - series) / (1 + r * series));
}

LongDouble digamma(LongDouble x) {
  return any_digamma(x);
}

// Each step of the recurrence adds (x + 1/2) log(1 + 1 / x) - 1.
LongDouble stirling_error(LongDouble x) {
  if (!(x > 0)) return x == 0 ? infinity : not_a_number;
  const int steps = x < asymptotic_from ? nearest_int(asymptotic_from + 0.5L - x) : 0;
  const LongDouble u = 1 / (x + steps);
  LongDouble sum = u * power_series(stirling_series, u * u);
  for (int k = steps; k-- > 0;) {
    const LongDouble y = x + k;
    sum += y < 0.5L ? (y + 0.5L) * std::log1p(1 / y) - 1 : atanh_excess(1 / (2 * y + 1));
  }
  return sum;
}

LongDouble log_gamma_ratio(LongDouble x, LongDouble m) {
  if (!(x > 0 && x + m > 0)) return not_a_number;
  if (m < 0) return -log_gamma_ratio(x + m, -m);
  // The product of the steps' factors 1 + m / x is 1 + excess / base.
  LongDouble base = 1;
  LongDouble excess = 0;
  while (x < asymptotic_from) {
    excess = excess * (x + m) + m * base;
    base *= x;
    x += 1;
  }
  const LongDouble u = 1 / x;
  const LongDouble v = 1 / (x + m);
  const Secant series = secant_of(stirling_series, u * u, v * v);
  const LongDouble errors = u * v * (series.at_end + u * (u + v) * series.divided_difference);
  const LongDouble shifted = (x - 0.5L) * std::log1p(m * u) + m * (std::log(x + m) - 1 - errors);
  return excess == 0 ? shifted : shifted - std::log1p(excess / base);
}

LongDouble digamma_difference(LongDouble x, LongDouble m) {
  if (!(x > 0 && x + m > 0)) return not_a_number;
  if (m < 0) return -digamma_difference(x + m, -m);
  LongDouble steps = 0;
  while (x < asymptotic_from) {
    steps += 1 / (x * (x + m));
    x += 1;
  }
  const LongDouble u = 1 / x;
  const LongDouble v = 1 / (x + m);
  const Secant series = secant_of(digamma_tail_series, u * u, v * v);
  const LongDouble tails =
      u * v * (0.5L + (u + v) * (series.at_end + u * u * series.divided_difference));
  return std::log1p(m * u) + m * (steps + tails);
}

LongDouble log_beta(LongDouble a, LongDouble b) {
  if (a > b) return log_beta(b, a);
  if (!(a >= asymptotic_from)) return log_gamma(a) - log_gamma_ratio(b, a);
  const LongDouble errors = stirling_error(a) + stirling_error(b) - stirling_error(a + b);
  return (log_root_two_pi + errors - std::log(b) / 2) - (a - 0.5L) * std::log1p(b / a) -
         b * std::log1p(a / b);
}

LongDouble log1p_less_x(LongDouble x) {
  if (!(x > -0.6L && x < 1.5L)) return std::isinf(x) && x > 0 ? -x : std::log1p(x) - x;
  const LongDouble s = x / (2 + x);
  return s * (2 * atanh_excess(s) - x);
}

LongDual rgamma(LongDual x) {
  const LongDouble value = rgamma(x.value);
  const auto partial = [&] {
    if (is_pole(x.value)) return cos_pi(x.value) * gamma_l(1 - x.value);
    return value == 0 ? -value : -value * digamma(x.value);
  };
  return {value, chained(x.derivative, partial)};
}

LongDual log_gamma(LongDual x) {
  return {log_gamma(x.value), chained(x.derivative, [&] { return digamma(x.value); })};
}

LongDual log_gamma_1p(LongDual x) {
  return {log_gamma_1p(x.value), chained(x.derivative, [&] { return digamma(1 + x.value); })};
}

LongDual digamma(LongDual x) {
  return any_digamma(x);
}

LongDual stirling_error(LongDual x) {
  const auto partial = [y = x.value]() mutable -> LongDouble {
    if (!(y > 0)) return not_a_number;
    LongDouble steps = 0;
    while (y < asymptotic_from) {
      const LongDouble s = 1 / (2 * y + 1);
      const LongDouble trapezium = (y + 0.5L) / (y * (y + 1));
      steps += y < 0.5L ? std::log1p(1 / y) - trapezium
                        : s * (2 * atanh_excess(s) - 0.5L / (y * (y + 1)));
      y += 1;
    }
    const LongDouble z = 1 / (y * y);
    return steps - z * power_series(digamma_tail_series, z);
  };
  return {stirling_error(x.value), chained(x.derivative, partial)};
}

LongDual log_gamma_ratio(LongDual x, LongDual m) {
  return {log_gamma_ratio(x.value, m.value),
          chained(x.derivative, [&] { return digamma_difference(x.value, m.value); }) +
              chained(m.derivative, [&] { return digamma(x.value + m.value); })};
}

LongDual log_beta(LongDual a, LongDual b) {
  return {log_beta(a.value, b.value),
          chained(a.derivative, [&] { return -digamma_difference(a.value, b.value); }) +
              chained(b.derivative, [&] { return -digamma_difference(b.value, a.value); })};
}

LongDual log1p_less_x(LongDual x) {
  return {log1p_less_x(x.value), -x.value / (1 + x.value) * x.derivative};
}

double rounded_factorial(LongDouble n) {
  static const auto all = [] {
    std::array<double, 171> factorials{};
    quad::Real product = 1;
    for (std::size_t k = 0; k < factorials.size(); product *= ++k)
      factorials[k] = static_cast<double>(product);
    return factorials;
  }();
  return all[static_cast<std::size_t>(n)];
}

}  // namespace ndfn::math::gamma
