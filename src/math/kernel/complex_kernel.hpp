// The form of a kernel with a complex result.
//
// It is a list of regions, as in kernel.hpp. A complex argument comes as its two parts. There is
// one grade, so `evaluate` takes none, and it returns a Complex<V>. It declines a lane by a NaN in
// either part. A region may have `sort_by` and `table<G>()`.
//
// A NaN argument gives NaN in both parts. The kernel's `edges` may override that and add others.
// No region takes a lane that is an edge.
#pragma once

#include "math/kernel/kernel.hpp"
#include "math/lanes/complex.hpp"

namespace ndfn::math {

template <Lanes V>
struct ComplexOutcome {
  Complex<V> value;
  Mask<V> accepted;

  // A later call overrides an earlier one.
  [[nodiscard]] NDFN_LANE ComplexOutcome at(Mask<V> where, V re, V im) const {
    return {select(where, Complex<V>{re, im}, value), accepted | where};
  }
  [[nodiscard]] NDFN_LANE ComplexOutcome undefined(Mask<V> where) const {
    return at(where, not_a_number, not_a_number);
  }
  // Leaves these lanes to the careful path.
  [[nodiscard]] NDFN_LANE ComplexOutcome unless(Mask<V> where) const {
    return {value, accepted & !where};
  }
};

// `K::edges(found, args...)` takes the edges at NaN, and returns them with its own.
template <class K, Lanes V, class... Rest>
NDFN_LANE ComplexOutcome<V> complex_edges_of(V first, Rest... rest) {
  const ComplexOutcome<V> found{{not_a_number, not_a_number}, (is_nan(first) | ... | is_nan(rest))};
  if constexpr (HasEdges<K, ComplexOutcome<V>, V, Rest...>) {
    return K::edges(found, first, rest...);
  } else {
    return found;
  }
}

// For the order of a derivative, which rules give as a number. So it is the same in every lane.
template <Lanes V>
NDFN_LANE int derivative_order(V k) {
  return static_cast<int>(largest(select((k >= 0.0) & (k <= 4.0), k, V(0.0))));
}

template <class Region, class... Args>
NDFN_LANE auto evaluate_complex([[maybe_unused]] const void* table, const Args&... args) {
  if constexpr (HasTable<Region>) {
    return Region::evaluate(static_cast<const double*>(table), args...);
  } else {
    return Region::evaluate(args...);
  }
}

template <class Region, Lanes V, class... Rest>
NDFN_LANE ComplexOutcome<V> attempt_complex(const void* table, V first, Rest... rest) {
  const Complex<V> value = evaluate_complex<Region>(table, first, rest...);
  return {value, Region::covers(first, rest...) & is_number(value.re) & is_number(value.im)};
}

}  // namespace ndfn::math
