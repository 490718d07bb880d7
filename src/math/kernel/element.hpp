// Runs a kernel on one element, as a CUDA thread does. The order of attempts is that of
// BlockEvaluator, so the two give the same bits wherever multiply-add is fused.
#pragma once

#include "math/kernel/complex_kernel.hpp"
#include "math/lanes/one_lane.hpp"

namespace ndfn::math {

template <class K, class... Regions>
struct ElementEvaluator {
  // Each region's table, or null, in the memory of the side that evaluates.
  const void* f32_table;
  const void* single_tables[sizeof...(Regions)];
  const void* full_tables[sizeof...(Regions)];

  // `place` takes a Table on the host and returns where this evaluator will find it.
  template <class Place>
  explicit ElementEvaluator(const Place& place)
      : f32_table(place(f32_host_table<K>())),
        single_tables{place(host_table<Regions, Grade::single>())...},
        full_tables{place(host_table<Regions, Grade::full>())...} {}

  template <class... Args>
  NDFN_LANE Outcome<OneLane> evaluate_f32([[maybe_unused]] Args... args) const {
    if constexpr (HasF32<K>) {
      if (((static_cast<float>(args) == args) && ...)) {
        const auto [value, accepted] = attempt_f32<typename K::F32>(f32_table, OneF32Lane(args)...);
        return {value.value, {any(accepted)}};
      }
    }
    return {not_a_number, {false}};
  }

  // An element that is not accepted is left to the careful path.
  template <Grade Result, class... Args>
  NDFN_LANE Outcome<OneLane> evaluate(bool is_f32, Args... args) const {
    if constexpr (Result == Grade::single) {
      Outcome<OneLane> quick{not_a_number, {false}};
      if (is_f32) quick = evaluate_f32(args...);
      if (!any(quick.accepted))
        quick = first_accepted<Grade::single>(single_tables, true, OneLane(args)...);
      if (any(quick.accepted)) return quick;
    }
    const auto outcome =
        first_accepted<Grade::full>(full_tables, Result == Grade::single, OneLane(args)...);
    if (any(outcome.accepted)) return outcome;
    const Edges<OneLane> edges = edges_of<K>(OneLane(args)...);
    return {edges.value, edges.settled};
  }

 private:
  template <class Region, Grade G, class... Args>
  static NDFN_LANE Outcome<OneLane> attempt_if_any([[maybe_unused]] const void* table,
                                                   [[maybe_unused]] bool for_float32,
                                                   [[maybe_unused]] Args... args) {
    if constexpr (has_grade<Region, G>) {
      if (any(Region::covers(args...)))
        return judge<G>(evaluate_region<Region, G>(table, args...), for_float32);
    }
    return {not_a_number, {false}};
  }

  template <Grade G, class... Args>
  static NDFN_LANE Outcome<OneLane> first_accepted(const void* const* tables, bool for_float32,
                                                   Args... args) {
    Outcome<OneLane> outcome{not_a_number, {false}};
    (void)(any((outcome = attempt_if_any<Regions, G>(*tables++, for_float32, args...)).accepted) ||
           ...);
    return outcome;
  }
};

template <class K, class... Regions>
struct ComplexElementEvaluator {
  const void* tables[sizeof...(Regions)];

  template <class Place>
  explicit ComplexElementEvaluator(const Place& place)
      : tables{place(host_table<Regions, Grade::full>())...} {}

  template <class... Args>
  NDFN_LANE ComplexOutcome<OneLane> evaluate(Args... args) const {
    ComplexOutcome<OneLane> outcome = complex_edges_of<K>(OneLane(args)...);
    const void* const* table = tables;
    (void)(any(outcome.accepted) || ... || takes<Regions>(*table++, outcome, OneLane(args)...));
    return outcome;
  }

 private:
  template <class Region, class... Args>
  static NDFN_LANE bool takes(const void* table, ComplexOutcome<OneLane>& outcome, Args... args) {
    if (any(Region::covers(args...))) outcome = attempt_complex<Region>(table, args...);
    return any(outcome.accepted);
  }
};

}  // namespace ndfn::math
