// Turns a kernel's templates into block loops. Each family's kernels.cpp includes this, and is
// compiled once for each instruction set.
#pragma once

#include <optional>
#include <utility>

#include "math/kernel/block_kernel.hpp"
#include "math/kernel/kernel.hpp"
#include "math/lanes/simd.hpp"

namespace ndfn::math {
namespace NDFN_ISA {

static_assert(block_padding % F32Simd::width == 0);

template <Lanes V = Simd>
NDFN_LANE V load(BlockInput from, std::size_t i) {
  if (from.format == Format::float32)
    return V::load_as_double(static_cast<const float*>(from.data) + i);
  if (from.format == Format::float64) return V::load(static_cast<const double*>(from.data) + i);
  if (from.format == Format::repeated) return *static_cast<const double*>(from.data);
  return V::load_as_double(static_cast<const std::int32_t*>(from.data) + i);
}

NDFN_LANE void store(Simd values, BlockOutput to, std::size_t i) {
  if (to.is_float32) return values.store_rounded(static_cast<float*>(to.data) + i);
  values.store(static_cast<double*>(to.data) + i);
}

template <class Region, std::size_t... A>
void cover_block(const BlockInput* args, std::size_t count, std::uint64_t* covered) {
  const BlockInput columns[] = {args[A]...};
  for (std::size_t i = 0; i < count; i += Simd::width) {
    Region::covers(load(columns[A], i)...).store(covered, i);
  }
}

// One native vector at a time, since the masks of several would not fit the registers.
template <class K, std::size_t I, Lanes V, class... Args>
NDFN_LANE void add_edges_to_part(Outcome<V>& outcome, const Args&... args) {
  using Part = SimdLanes<typename V::Number, 0>;
  auto edges = edges_of<K>(Part(args.part[I])...);
  outcome.value.part[I] = select(edges.settled, edges.value, Part(outcome.value.part[I])).part[0];
  outcome.accepted.part[I] = hn::Or(outcome.accepted.part[I], edges.settled.part[0]);
}

template <class K, class T, std::size_t... I, class... Args>
NDFN_LANE void add_all_edges(Outcome<SimdLanes<T, I...>>& outcome, const Args&... args) {
  (add_edges_to_part<K, I>(outcome, args...), ...);
}

// Adds the edges of K to what a region gave. K is void for a region that never settles them.
template <class K, Lanes V, class... Args>
NDFN_LANE void add_edges([[maybe_unused]] Outcome<V>& outcome, [[maybe_unused]] Settling settling,
                         [[maybe_unused]] Args... args) {
  if constexpr (!std::is_void_v<K>) {
    if (settling == Settling::all) return add_all_edges<K>(outcome, args...);
    auto has_nan = (is_nan(args) | ...);
    outcome.value = select(has_nan, V(not_a_number), outcome.value);
    outcome.accepted = outcome.accepted | has_nan;
  }
}

template <class Region, Grade G, class K, std::size_t... A>
void evaluate_block(const BlockInput* args, std::size_t count, bool for_float32, Settling settling,
                    BlockOutput out, std::uint64_t* accepted) {
  const BlockInput columns[] = {args[A]...};
  const void* table = host_table<Region, G>().data;
  for (std::size_t i = 0; i < count; i += Simd::width) {
    auto outcome = attempt<Region, G>(table, for_float32, load(columns[A], i)...);
    if (!std::is_void_v<K> && settling != Settling::none) [[unlikely]]
      add_edges<K>(outcome, settling, load(columns[A], i)...);
    store(outcome.value, out, i);
    outcome.accepted.store(accepted, i);
  }
}

// Signed zeros differ, and NaN equals nothing.
NDFN_LANE Mask<Simd> is_same_number(Simd a, Simd b) {
  return (a == b) & (copysign(Simd(1.0), a) == copysign(Simd(1.0), b));
}

template <std::size_t... P>
NDFN_LANE bool keeps_parameters(const BlockInput* columns, std::size_t i,
                                std::index_sequence<P...> /*parameters*/) {
  if (((columns[P].format == Format::repeated) && ...)) return true;
  return !any(!(is_same_number(load(columns[P], i), load(columns[P], i - Simd::width)) & ...));
}

template <class Region, Grade G, class K, std::size_t... A>
void evaluate_block_with_parameters(const BlockInput* args, std::size_t count, bool for_float32,
                                    Settling settling, BlockOutput out, std::uint64_t* accepted) {
  constexpr typename Region::Parameters parameters;
  const BlockInput columns[] = {args[A]...};
  const void* table = host_table<Region, G>().data;
  std::optional<decltype(prepare_region<Region, G>(table, parameters, load(columns[A], 0)...))>
      prepared;
  // Where the first vectors differ, the later ones most likely do, and are not compared.
  const bool may_keep = count > Simd::width && keeps_parameters(columns, Simd::width, parameters);
  for (std::size_t i = 0; i < count; i += Simd::width) {
    if (!prepared || !may_keep || !keeps_parameters(columns, i, parameters))
      prepared = prepare_region<Region, G>(table, parameters, load(columns[A], i)...);
    auto outcome = judge<G>(evaluate_prepared<Region, G>(table, *prepared, load(columns[A], i)...),
                            for_float32);
    outcome.accepted = Region::covers(load(columns[A], i)...) & outcome.accepted;
    if (!std::is_void_v<K> && settling != Settling::none) [[unlikely]]
      add_edges<K>(outcome, settling, load(columns[A], i)...);
    store(outcome.value, out, i);
    outcome.accepted.store(accepted, i);
  }
}

template <class K, std::size_t... A>
void settle_block(const BlockInput* args, std::size_t count, BlockOutput out,
                  std::uint64_t* settled) {
  const BlockInput columns[] = {args[A]...};
  const BlockInput stored = out.is_float32 ? BlockInput(static_cast<const float*>(out.data))
                                           : BlockInput(static_cast<const double*>(out.data));
  for (std::size_t i = 0; i < count; i += Simd::width) {
    Outcome<Simd> outcome{load(stored, i), Edges<Simd>().settled};
    add_all_edges<K>(outcome, load(columns[A], i)...);
    store(outcome.value, out, i);
    outcome.accepted.store(settled, i);
  }
}

template <class K, std::size_t... A>
void f32_block(const float* const* args, std::size_t count, Settling settling, float* out,
               std::uint64_t* accepted) {
  const float* const columns[] = {args[A]...};
  const void* table = f32_host_table<K>().data;
  for (std::size_t i = 0; i < count; i += F32Simd::width) {
    auto outcome = attempt_f32<typename K::F32>(table, F32Simd::load(columns[A] + i)...);
    if (settling != Settling::none) [[unlikely]]
      add_edges<K>(outcome, settling, F32Simd::load(columns[A] + i)...);
    outcome.value.store(out + i);
    outcome.accepted.store(accepted, i);
  }
}

template <class Operation, std::size_t... A>
void total_block(const BlockInput* args, std::size_t count, BlockOutput out) {
  const BlockInput columns[] = {args[A]...};
  for (std::size_t i = 0; i < count; i += Simd::width) {
    store(Operation::evaluate(load(columns[A], i)...), out, i);
  }
}

template <class Region>
consteval int sort_by() {
  if constexpr (requires { Region::sort_by; }) {
    return Region::sort_by;
  } else {
    return -1;
  }
}

template <class Region, Grade G, class K, std::size_t... A>
consteval RegionLoops::Evaluate* loop_at_grade() {
  if constexpr (!has_grade<Region, G>) {
    return nullptr;
  } else if constexpr (HasParameters<Region>) {
    return &evaluate_block_with_parameters<Region, G, K, A...>;
  } else {
    return &evaluate_block<Region, G, K, A...>;
  }
}

template <class Region, class K, std::size_t... A>
consteval RegionLoops loops_of_region() {
  return {&cover_block<Region, A...>, loop_at_grade<Region, Grade::single, K, A...>(),
          loop_at_grade<Region, Grade::full, K, A...>(), sort_by<Region>()};
}

template <class K, class First, class... Others>
struct LoopsOfRegions {
  template <std::size_t... A>
  static constexpr RegionLoops loops[1 + sizeof...(Others)] = {
      loops_of_region<First, K, A...>(), loops_of_region<Others, void, A...>()...};
};

template <class K, std::size_t Arity, class... Regions, std::size_t... A>
constexpr CompiledKernel loops_of(Kernel<Arity, Regions...> /*kernel*/,
                                  std::index_sequence<A...> /*args*/) {
  CompiledKernel kernel{LoopsOfRegions<K, Regions...>::template loops<A...>, sizeof...(Regions)};
  kernel.settle = &settle_block<K, A...>;
  kernel.takes_nan = requires {
    K::takes_nan;
  };
  if constexpr (HasF32<K> && F32Simd::fused) kernel.f32 = &f32_block<K, A...>;
  return kernel;
}

template <class K, std::size_t Arity, class Operation, std::size_t... A>
constexpr CompiledKernel loops_of(TotalKernel<Arity, Operation> /*kernel*/,
                                  std::index_sequence<A...> /*args*/) {
  return {.total = &total_block<Operation, A...>};
}

// Defined in stretch_loop.hpp, which only the family with that kernel includes.
template <class K>
struct LoopOfStretches;

template <class K, class... Operations>
constexpr CompiledKernel loops_of(StretchKernel<Operations...> /*kernel*/,
                                  std::index_sequence<> /*args*/) {
  return {.stretches = LoopOfStretches<StretchKernel<Operations...>>::loop};
}

// Defined in instantiate_complex.hpp.
template <class K, class Form, class Arguments>
struct LoopsOf;

template <class K, std::size_t Arity, class... Regions, class Arguments>
constexpr CompiledKernel loops_of(ComplexKernel<Arity, Regions...> /*kernel*/, Arguments /*args*/) {
  return LoopsOf<K, ComplexKernel<Arity, Regions...>, Arguments>::kernel;
}

template <class... K>
CompiledKernel loops_at(KernelList<K...> /*list*/, std::size_t index) {
  static_assert(((K::arity <= max_arity) && ...));
  static constexpr CompiledKernel kernels[] = {
      loops_of<K>(K{}, std::make_index_sequence<K::arity>{})...};
  return kernels[index];
}

}  // namespace NDFN_ISA

template <class List, Isa T>
CompiledKernel compiled(std::size_t index) {
  static_assert(T == Isa::NDFN_ISA);
  return NDFN_ISA::loops_at(List{}, index);
}

}  // namespace ndfn::math

#define NDFN_INSTANTIATE(List) template CompiledKernel compiled<List, Isa::NDFN_ISA>(std::size_t)
