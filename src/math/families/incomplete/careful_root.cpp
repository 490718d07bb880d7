#include "math/families/incomplete/careful_root.hpp"

#include "math/families/incomplete/guess.hpp"
#include "math/lanes/one_lane.hpp"

namespace ndfn::math::incomplete {

LongDouble guess_root(const Goal& goal, LongDouble a, LongDouble b, LongDouble least,
                      LongDouble most) {
  constexpr LongDouble normal_shape = 1e8;
  const double log_product = goal.rough_log(Side::lower) + goal.rough_log(Side::upper);
  const double size = rough_deviate(OneLane(log(4.0) + log_product)).value;
  const double z = goal.side == Side::lower ? -size : size;
  if (a > normal_shape && b > normal_shape) return z * std::sqrt(1 / a + 1 / b);
  const double f =
      paulson_ratio<OneLane>(static_cast<double>(1 / a), static_cast<double>(1 / b), z).value;
  if (!(f > 0)) return goal.side == Side::upper && std::isfinite(most) ? most : least;
  const LongDouble s = log(f);
  return s < least ? least : s > most ? most : s;
}

}  // namespace ndfn::math::incomplete
