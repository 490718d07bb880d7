// Long double has the range for every step here. Where a definition cancels, a series takes over
// while its 11 spare bits still cover the loss.
#include "math/families/information/careful.hpp"

#include <cmath>

#include "math/families/elementary/careful.hpp"
#include "math/families/information/coefficients.hpp"
#include "math/precise/long_double.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::information {
namespace {

constexpr LongDouble series_limit = 0.125L;
constexpr int series_terms = 22;                   // series_limit to this power is under 2^-64
constexpr LongDouble overflowing_exponent = 5000;  // no factor brings e to this back into a double

bool either_nan(double x, double y) {
  return std::isnan(x) || std::isnan(y);
}

LongDouble exprel_derivative_l(LongDouble x) {
  if (std::isinf(x) || x > overflowing_exponent) return x > 0 ? infinity : 0;
  if (std::fabs(x) >= series_limit) return (1 + (x - 1) * std::exp(x)) / (x * x);
  LongDouble sum = 0;
  for (int k = series_terms; k-- > 0;) sum = sum * x / (k + 1) + 1 / static_cast<LongDouble>(k + 2);
  return sum;
}

LongDouble sinc_l(LongDouble x) {
  if (std::isinf(x)) return 0;
  return x == 0 ? 1 : elementary::sinpi_l(x) / (pi_l * x);
}

// For x, y >= 0.
LongDouble log_ratio_l(LongDouble x, LongDouble y) {
  return x < 2 * y && y < 2 * x ? std::log1p((x - y) / y) : std::log(std::fabs(x / y));
}

// ((1 + t) log(1 + t) - t) / t^2, for |t| < series_limit.
LongDouble divergence_series(LongDouble t) {
  LongDouble sum = 0;
  for (int k = series_terms; k > 0; --k) sum = 1 / static_cast<LongDouble>(k * (k + 1)) - t * sum;
  return sum;
}

// lmbda log(x), which is 0 all along both lines where a factor is.
LongDouble transform_exponent(LongDouble logarithm, double lmbda) {
  return logarithm == 0 || lmbda == 0 ? 0 : lmbda * logarithm;
}

double transform_of(LongDouble logarithm, double lmbda) {
  if (std::isnan(logarithm) || std::isnan(lmbda)) return not_a_number;
  const LongDouble t = transform_exponent(logarithm, lmbda);
  if (t > overflowing_exponent) return std::copysign(infinity, lmbda);
  return static_cast<double>(t == 0 ? logarithm : std::expm1(t) / lmbda);
}

double transform_in_lmbda(LongDouble logarithm, double lmbda) {
  if (std::isnan(logarithm) || std::isnan(lmbda)) return not_a_number;
  const LongDouble t = transform_exponent(logarithm, lmbda);
  return static_cast<double>(t == -infinity ? 1 / (LongDouble{lmbda} * lmbda)
                                            : logarithm * logarithm * exprel_derivative_l(t));
}

// 1 + lmbda y to the power 1 / lmbda.
struct InversePower {
  LongDouble product;
  LongDouble log_base;
  LongDouble log_power;

  InversePower(double y, double lmbda)
      : product(transform_exponent(y, lmbda)),
        // Only the fused product is exact enough beside the edge of the domain.
        log_base(product < -0.5L
                     ? std::log(std::fma(LongDouble{lmbda}, LongDouble{y}, LongDouble{1}))
                     : std::log1p(product)),
        log_power(product == 0 ? y : log_base / lmbda) {
    if (std::isinf(lmbda) && std::isfinite(y) && product > 0) log_power = 0;
  }
};

}  // namespace

double careful_expit(double x) {
  return static_cast<double>(1 / (1 + std::exp(-LongDouble{x})));
}

double careful_log_expit(double x) {
  return static_cast<double>((x < 0 ? x : -0.0) - std::log1p(std::exp(-std::fabs(LongDouble{x}))));
}

double careful_logit(double p) {
  if (!(p >= 0 && p <= 1)) return not_a_number;
  return static_cast<double>(log_ratio_l(p, 1 - LongDouble{p}));
}

double careful_exprel(double x) {
  if (x > overflowing_exponent) return infinity;
  return x == 0 ? 1 : static_cast<double>(std::expm1(LongDouble{x}) / x);
}

double careful_exprel_derivative(double x) {
  return static_cast<double>(exprel_derivative_l(x));
}

double careful_sinc(double x) {
  return static_cast<double>(sinc_l(std::fabs(x)));
}

double careful_sinc_derivative(double x) {
  if (std::isinf(x) || x == 0) return 0;
  if (std::fabs(x) >= series_limit)
    return static_cast<double>((elementary::cospi_l(x) - sinc_l(x)) / x);
  const LongDouble z = pi_l * x * pi_l * x;
  LongDouble sum = 0;
  for (int k = series_terms; k > 0; --k) sum = 1 - sum * z / (2 * k * (2 * k + 3));
  return static_cast<double>(-pi_l * pi_l * x / 3 * sum);
}

double careful_entr(double p) {
  if (p <= 0) return p == 0 ? 0 : -infinity;
  return static_cast<double>(-p * std::log(LongDouble{p}));
}

double careful_xlogy(double x, double y) {
  return x == 0 && !std::isnan(y) ? 0 : static_cast<double>(x * std::log(LongDouble{y}));
}

double careful_xlog1py(double x, double y) {
  return x == 0 && !std::isnan(y) ? 0 : static_cast<double>(x * std::log1p(LongDouble{y}));
}

double careful_log_ratio(double x, double y) {
  return x >= 0 && y >= 0 ? static_cast<double>(log_ratio_l(x, y)) : not_a_number;
}

double careful_rel_entr(double x, double y) {
  if (either_nan(x, y)) return not_a_number;
  if (x <= 0 || y <= 0) return x == 0 && y >= 0 ? 0 : infinity;
  return static_cast<double>(x * log_ratio_l(x, y));
}

// log(e x / y). A ratio of doubles can be within 2^-110 of 1 / e, so e has three parts, whose
// products with x are exact in 113 bits.
double careful_rel_entr_derivative(double x, double y) {
  const double derivative = careful_log_ratio(x, y) + 1;
  if (!(std::fabs(derivative) < series_limit)) return derivative;
  const quad::Real quad_x = x;
  const quad::Real excess = quad_x * constants::euler_high - y + quad_x * constants::euler_middle +
                            quad_x * constants::euler_low;
  return static_cast<double>(std::log1p(static_cast<LongDouble>(excess) / y));
}

double careful_kl_div(double x, double y) {
  if (either_nan(x, y) || (x == infinity && y == infinity)) return not_a_number;
  if (x == 0 && y >= 0) return y;
  if (x <= 0 || y <= 0 || std::isinf(x) || std::isinf(y)) return infinity;
  const LongDouble difference = LongDouble{x} - y;
  const LongDouble t = difference / y;
  return static_cast<double>(std::fabs(t) < series_limit ? difference * t * divergence_series(t)
                                                         : x * log_ratio_l(x, y) - difference);
}

double careful_boxcox(double x, double lmbda) {
  return transform_of(std::log(LongDouble{x}), lmbda);
}

double careful_boxcox1p(double x, double lmbda) {
  return transform_of(std::log1p(LongDouble{x}) + 0.0L, lmbda);
}

double careful_boxcox_lmbda_derivative(double x, double lmbda) {
  return transform_in_lmbda(std::log(LongDouble{x}), lmbda);
}

double careful_boxcox1p_lmbda_derivative(double x, double lmbda) {
  return transform_in_lmbda(std::log1p(LongDouble{x}), lmbda);
}

double careful_inv_boxcox(double y, double lmbda) {
  if (either_nan(y, lmbda)) return not_a_number;
  return static_cast<double>(std::exp(InversePower(y, lmbda).log_power));
}

double careful_inv_boxcox1p(double y, double lmbda) {
  if (either_nan(y, lmbda)) return not_a_number;
  return static_cast<double>(std::expm1(InversePower(y, lmbda).log_power)) + 0.0;
}

double careful_inv_boxcox_derivative(double y, double lmbda) {
  if (either_nan(y, lmbda)) return not_a_number;
  const InversePower power(y, lmbda);
  if (std::isnan(power.log_power)) return not_a_number;
  if (lmbda == 1) return 1;
  return static_cast<double>(std::exp(std::isinf(power.log_base)
                                          ? power.log_base * (1 / LongDouble{lmbda} - 1)
                                          : power.log_power - power.log_base));
}

// The function, times (t / (1 + t) - log1p(t)) / lmbda^2 at t = lmbda y.
double careful_inv_boxcox_lmbda_derivative(double y, double lmbda) {
  if (either_nan(y, lmbda)) return not_a_number;
  const auto [t, log_base, log_power] = InversePower(y, lmbda);
  if (std::isnan(log_power)) return not_a_number;
  if (std::isinf(lmbda)) return -0.0;
  // At the edge of the domain, the pole of the second factor may outweigh the function's zero.
  if (log_base == -infinity && lmbda >= 1) return lmbda == 1 ? -1 : -infinity;
  if (std::isinf(log_power)) return log_power > 0 ? -infinity : -0.0;
  const LongDouble factor = std::fabs(t) < series_limit
                                ? -LongDouble{y} * y * divergence_series(t) / (1 + t)
                                : (t * std::exp(-log_base) - log_base) / lmbda / lmbda;
  return static_cast<double>(std::exp(log_power) * factor);
}

double careful_huber(double delta, double r) {
  if (either_nan(delta, r)) return not_a_number;
  if (delta <= 0) return delta == 0 ? 0 : infinity;
  const LongDouble size = std::fabs(r);
  return static_cast<double>(size <= delta ? size * size / 2
                                           : delta * (size - LongDouble{delta} / 2));
}

double careful_pseudo_huber(double delta, double r) {
  // In every limit, the two losses agree.
  if (!(delta > 0 && std::isfinite(delta) && std::isfinite(r))) return careful_huber(delta, r);
  return static_cast<double>(LongDouble{delta} * r * r / (delta + ::hypotl(delta, r)));
}

}  // namespace ndfn::math::information
