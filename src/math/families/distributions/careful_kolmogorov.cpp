#include "math/families/distributions/careful_kolmogorov.hpp"

namespace ndfn::math::distributions {
namespace {

// The upper tail over 2 q, within 2^-64 for q < 0.32.
LongDouble theta_over_first(LongDouble q) {
  LongDouble sum = 0;
  for (int k = 6; k > 0; --k) sum = 1 - std::pow(q, 2 * k + 1) * sum;
  return sum;
}

// The logarithm of the lower tail, within 2^-64 for w > 1.
LongDouble log_lower_kolmogorov(LongDouble w) {
  return std::log(16 * w / pi_l) / 2 - w + std::log1p(std::exp(-8 * w) + std::exp(-24 * w));
}

}  // namespace

LongDouble kolmogorov_l(LongDouble y) {
  if (y < 0.1L) return 1;
  if (y < kolmogorov_seam) return -std::expm1(log_lower_kolmogorov(pi_l * pi_l / (8 * y * y)));
  const LongDouble q = std::exp(-2 * y * y);
  return 2 * q * theta_over_first(q);
}

LongDouble kolmogorov_lower_root(LongDouble depth) {
  LongDouble w = depth + 1;
  // Newton's method, whose slope leaves out under 2^-12.
  for (int step = 0; step < 8; ++step) w += (log_lower_kolmogorov(w) + depth) / (1 - 0.5L / w);
  return pi_l / std::sqrt(8 * w);
}

LongDouble kolmogorov_upper_excess(LongDouble p) {
  LongDouble excess = 1;
  // Each step gains over three bits.
  for (int step = 0; step < 20; ++step) excess = 1 / theta_over_first(excess * p / 2);
  return excess;
}

LongDouble kolmogi_l(LongDouble p) {
  if (!(p >= 0 && p <= 1)) return not_a_number;
  if (p > 0.5L) return p == 1 ? 0 : kolmogorov_lower_root(-std::log(1 - p));
  return std::sqrt(-std::log(p / 2 * kolmogorov_upper_excess(p)) / 2);
}

}  // namespace ndfn::math::distributions
