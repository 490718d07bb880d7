// Runs a kernel on one element, as a CUDA thread does. The order of attempts is that of
// BlockEvaluator, so the two give the same bits wherever multiply-add is fused.
#pragma once

#include "math/kernel.hpp"
#include "math/lanes/one_lane.hpp"

namespace ndfn::math {

template <class Regions>
struct ElementEvaluator;

template <std::size_t Arity, class... Regions>
struct ElementEvaluator<Kernel<Arity, Regions...>> {
  // Each region's table, or null, in the memory of the side that evaluates.
  const double* single_tables[sizeof...(Regions)];
  const double* full_tables[sizeof...(Regions)];

  // `place` takes a Table on the host and returns where this evaluator will find it.
  template <class Place>
  explicit ElementEvaluator(const Place& place)
      : single_tables{place(host_table<Regions, Grade::single>())...},
        full_tables{place(host_table<Regions, Grade::full>())...} {}

  // An element that is not accepted is left to the careful path.
  template <Grade Result, class... Args>
  NDFN_LANE Outcome<OneLane> evaluate(Args... args) const {
    if constexpr (Result == Grade::single) {
      const auto quick = first_accepted<Grade::single>(single_tables, true, OneLane(args)...);
      if (any(quick.accepted)) return quick;
    }
    return first_accepted<Grade::full>(full_tables, Result == Grade::single, OneLane(args)...);
  }

 private:
  template <Grade G, class... Args>
  static NDFN_LANE Outcome<OneLane> first_accepted(const double* const* tables, bool for_float32,
                                                   Args... args) {
    Outcome<OneLane> outcome{not_a_number, {false}};
    (void)(any((outcome = attempt<Regions, G>(*tables++, for_float32, args...)).accepted) || ...);
    return outcome;
  }
};

template <class K>
using ElementEvaluatorOf = ElementEvaluator<typename K::Regions>;

}  // namespace ndfn::math
