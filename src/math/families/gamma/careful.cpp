// The functions of one argument are those of careful_methods.hpp, and polygamma is a Hurwitz zeta
// function (DLMF 25.11.12).
#include "math/families/gamma/careful.hpp"

#include "math/families/gamma/careful_methods.hpp"
#include "math/families/zeta/careful_methods.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::gamma {
namespace {

// n! / base^(n + 1), whose logarithm's two terms cancel wherever a double can hold it.
LongDouble factorial_over_power(LongDouble n, LongDouble base) {
  if (n <= 100) return gamma_l(n + 1) * zeta::inverse_power(base, n + 1);
  const LongDouble log_factorial = log_gamma(n + 1);
  const LongDouble exponent = log_factorial - (n + 1) * std::log(base);
  if (n <= 1000 || std::fabs(exponent) > 2000 + 0x1p-56L * log_factorial) return std::exp(exponent);
  int sign = 0;
  const quad::Real count = quad::Real{n} + 1;
  const auto exact =
      static_cast<LongDouble>(quad::lgamma_r(count, &sign) - count * quad::log(base));
  const bool is_in_doubt = n > 0x1p60L && std::fabs(exact) < 750 + 0x1p-108L * log_factorial;
  return is_in_doubt ? not_a_number : std::exp(exact);
}

}  // namespace

double careful_gamma(double x) {
  return static_cast<double>(gamma_l(LongDouble{x}));
}

double careful_rgamma(double x) {
  return static_cast<double>(rgamma(LongDouble{x}));
}

double careful_rgamma_derivative(double x) {
  return static_cast<double>(rgamma(LongDual{x, 1}).derivative);
}

double careful_gammaln(double x) {
  return static_cast<double>(log_gamma(LongDouble{x}));
}

double careful_digamma(double x) {
  return static_cast<double>(digamma(LongDouble{x}));
}

double careful_polygamma(double n, double x) {
  if (n < 0 || !is_whole(n) || !(x > -infinity)) return not_a_number;
  if (n == 0) return careful_digamma(x);
  const bool odd_power = !is_odd(n);
  const double sign = odd_power ? -1 : 1;
  if (is_pole(x)) return sign * zeta::at_pole(x, odd_power);
  if (std::isinf(x)) return sign * 0;
  const auto [base, sum] = zeta::scaled_hurwitz(LongDouble{n} + 1, x, odd_power);
  return static_cast<double>(sign * sum * factorial_over_power(n, base));
}

double careful_factorial(double n) {
  if (n < 0 || n >= 171) return n < 0 ? 0 : infinity;
  return is_whole(n) ? rounded_factorial(n) : static_cast<double>(gamma_l(1 + LongDouble{n}));
}

}  // namespace ndfn::math::gamma
