// central.hpp in long double.
#pragma once

#include "math/core/long_lane.hpp"
#include "math/families/incomplete/careful_beta_tail.hpp"
#include "math/families/noncentral/central.hpp"

namespace ndfn::math::noncentral {

inline Scaled<LongLane> gamma_density(const double* /*table*/, const Extended<LongLane>& a,
                                      const Extended<LongLane>& x) {
  const LongDouble shape = a.high.value;
  const LongDouble exponent =
      incomplete::log_power_less_excess(shape, x.high.value / shape, less(x, a).high.value);
  return {{exponent - gamma::stirling_error(shape), 0}, std::sqrt(shape / (2 * pi_l))};
}

inline LaneTail<LongLane> tail_of(const Central<LongLane>& law, const LongLane& shape,
                                  const LongLane& j, const Mask<LongLane>& /*active*/) {
  const LongDouble lambda = law.lambda(j).value;
  const incomplete::Tail<LongDouble> tail =
      law.is_beta ? incomplete::beta_summed_tail(
                        {shape.value, law.b.value, law.x().value, law.y().value, lambda})
                  : incomplete::gamma_summed_tail({shape.value, law.place.high.value, lambda});
  return {{{tail.log_density, 0}, 1}, tail.ratio, lambda, {tail.side == incomplete::Side::upper}};
}

inline Scaled<LongLane> density_of(const Central<LongLane>& law) {
  if (!law.is_beta) return gamma_density(law.table, Extended<LongLane>{law.a, 0}, law.place);
  return {{incomplete::beta_log_density(
               {law.a.value, law.b.value, law.x().value, law.y().value, law.lambda(0).value}),
           0},
          1};
}

inline LongLane mills_ratio(const double* /*table*/, LongLane z) {
  return z.value > 30 ? far_mills_ratio(z) : incomplete::MillsPieces::value(z.value + 1);
}

}  // namespace ndfn::math::noncentral
