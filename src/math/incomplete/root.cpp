#include "math/incomplete/root.hpp"

namespace ndfn::math::incomplete {
namespace {

// Within 1%: its square goes as pi w / 2 beside the median (Polya, 1949), and as 2 w far out.
Wide rough_deviate(const Goal& goal) {
  const double w = std::fabs(log(4.0) + goal.rough_log(Side::lower) + goal.rough_log(Side::upper));
  const double square = w * (std::numbers::pi / 2 + 0.19 * w) / (1 + 0.095 * w);
  return -sign_of(goal.side) * std::sqrt(square);
}

}  // namespace

Wide guess_root(const Goal& goal, Wide a, Wide b, Wide least, Wide most) {
  constexpr Wide normal_shape = 1e8;
  const Wide z = rough_deviate(goal);
  if (a > normal_shape && b > normal_shape) return z * std::sqrt(1 / a + 1 / b);
  // The root c of (mean_b c - mean_a)^2 = z^2 (variance_b c^2 + variance_a).
  const Wide variance_a = 1 / (9 * a);
  const Wide variance_b = 1 / (9 * b);
  const Wide mean_a = 1 - variance_a;
  const Wide mean_b = 1 - variance_b;
  const Wide leading = mean_b * mean_b - z * z * variance_b;
  const Wide spread = variance_a * leading + variance_b * mean_a * mean_a;
  const Wide bound = goal.side == Side::lower ? least : most;
  const Wide fallback = std::isfinite(bound) ? bound : least;
  if (!(mean_a > 0 && mean_b > 0 && spread > 0)) return fallback;
  const auto c = static_cast<double>((mean_a * mean_b + z * std::sqrt(spread)) / leading);
  if (!(c > 0)) return fallback;
  const Wide s = 3 * log(c);
  return s < least ? least : s > most ? most : s;
}

}  // namespace ndfn::math::incomplete
