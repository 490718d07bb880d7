// Every kernel of the family.
#pragma once

#include "math/families/modified_bessel/kernel_debye.hpp"
#include "math/families/modified_bessel/kernel_first_kind.hpp"
#include "math/families/modified_bessel/kernel_list.hpp"
#include "math/families/modified_bessel/kernel_order01.hpp"
#include "math/families/modified_bessel/kernel_second_kind.hpp"

namespace ndfn::math::modified_bessel {

// Keeps a derivative rule's own estimate. Where the rule gave NaN, the careful path is asked.
struct KeepEstimate {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V /*v*/, V /*x*/, V estimate) {
    return !is_nan(estimate);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V /*v*/, V /*x*/, V estimate) {
    return estimate;
  }
};

struct Estimated : TakesNan<Kernel<3, KeepEstimate>> {};

}  // namespace ndfn::math::modified_bessel
