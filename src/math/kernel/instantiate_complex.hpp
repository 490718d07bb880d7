// The block loops of kernels that have a complex result.
#pragma once

#include "math/kernel/complex_kernel.hpp"
#include "math/kernel/instantiate.hpp"

namespace ndfn::math::NDFN_ISA {

// The two parts already step together, so two vectors hide as much latency as four real ones.
using PartSimd = SimdLanes<double, 0, 1>;

NDFN_LANE void store(const ComplexOutcome<PartSimd>& outcome, BlockOutput to, std::size_t i,
                     std::uint64_t* accepted) {
  outcome.value.re.store(static_cast<double*>(to.data) + i);
  outcome.value.im.store(to.imaginary + i);
  outcome.accepted.store(accepted, i);
}

template <class Region, std::size_t... A>
void cover_complex_block(const BlockInput* args, std::size_t count, std::uint64_t* covered) {
  const BlockInput columns[] = {args[A]...};
  for (std::size_t i = 0; i < count; i += PartSimd::width)
    Region::covers(load<PartSimd>(columns[A], i)...).store(covered, i);
}

template <class Region, std::size_t... A>
void evaluate_complex_block(const BlockInput* args, std::size_t count, bool /*for_float32*/,
                            Settling /*settling*/, BlockOutput out, std::uint64_t* accepted) {
  const BlockInput columns[] = {args[A]...};
  const void* table = host_table<Region, Grade::full>().data;
  for (std::size_t i = 0; i < count; i += PartSimd::width)
    store(attempt_complex<Region>(table, load<PartSimd>(columns[A], i)...), out, i, accepted);
}

template <class K, std::size_t... A>
void settle_complex_block(const BlockInput* args, std::size_t count, BlockOutput out,
                          std::uint64_t* settled) {
  const BlockInput columns[] = {args[A]...};
  for (std::size_t i = 0; i < count; i += PartSimd::width) {
    auto edges = complex_edges_of<K>(load<PartSimd>(columns[A], i)...);
    const Complex<PartSimd> stored{PartSimd::load(static_cast<double*>(out.data) + i),
                                   PartSimd::load(out.imaginary + i)};
    edges.value = select(edges.accepted, edges.value, stored);
    store(edges, out, i, settled);
  }
}

template <class... Regions>
struct LoopsOfComplexRegions {
  template <std::size_t... A>
  static constexpr RegionLoops loops[sizeof...(Regions)] = {
      {&cover_complex_block<Regions, A...>, nullptr, &evaluate_complex_block<Regions, A...>,
       sort_by<Regions>()}...};
};

template <class K, std::size_t Arity, class... Regions, std::size_t... A>
struct LoopsOf<K, ComplexKernel<Arity, Regions...>, std::index_sequence<A...>> {
  static constexpr CompiledKernel kernel{
      .regions = LoopsOfComplexRegions<Regions...>::template loops<A...>,
      .region_count = sizeof...(Regions),
      .settle = &settle_complex_block<K, A...>};
};

}  // namespace ndfn::math::NDFN_ISA
