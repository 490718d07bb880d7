// Turns a kernel's templates into block loops. A family's kernels.cpp includes this, and is
// compiled once for each target.
#pragma once

#include <utility>

#include "math/block_kernel.hpp"
#include "math/kernel.hpp"
#include "math/lanes/simd.hpp"

namespace ndfn::math {
namespace NDFN_TARGET {

static_assert(block_padding % Simd::width == 0);

NDFN_LANE void record(Simd::Mask mask, std::size_t first, std::uint64_t* words) {
  const std::size_t word = first / block_padding;
  const std::size_t shift = first % block_padding;
  words[word] = (shift == 0 ? 0 : words[word]) | (lane_bits(mask) << shift);
}

template <class Region, std::size_t... A>
void cover_block(const double* const* args, std::size_t count, std::uint64_t* covered) {
  const double* const columns[] = {args[A]...};
  for (std::size_t i = 0; i < count; i += Simd::width) {
    record(Region::covers(Simd::load(columns[A] + i)...), i, covered);
  }
}

template <class Region, Grade G, std::size_t... A>
void evaluate_block(const double* const* args, std::size_t count, bool for_float32, double* out,
                    std::uint64_t* accepted) {
  const double* const columns[] = {args[A]...};
  const double* table = host_table<Region, G>().data;
  for (std::size_t i = 0; i < count; i += Simd::width) {
    auto outcome = attempt<Region, G>(table, for_float32, Simd::load(columns[A] + i)...);
    outcome.value.store(out + i);
    record(outcome.accepted, i, accepted);
  }
}

template <class Operation, std::size_t... A>
void total_block(const double* const* args, std::size_t count, double* out) {
  const double* const columns[] = {args[A]...};
  for (std::size_t i = 0; i < count; i += Simd::width) {
    Operation::evaluate(Simd::load(columns[A] + i)...).store(out + i);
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

template <class... Regions>
struct LoopsOfRegions {
  template <std::size_t... A>
  static constexpr RegionLoops loops[sizeof...(Regions)] = {
      {&cover_block<Regions, A...>, &evaluate_block<Regions, Grade::single, A...>,
       &evaluate_block<Regions, Grade::full, A...>, sort_by<Regions>()}...};
};

template <std::size_t Arity, class... Regions, std::size_t... A>
constexpr CompiledKernel loops_of(Kernel<Arity, Regions...> /*kernel*/,
                                  std::index_sequence<A...> /*args*/) {
  return {LoopsOfRegions<Regions...>::template loops<A...>, sizeof...(Regions)};
}

template <std::size_t Arity, class Operation, std::size_t... A>
constexpr CompiledKernel loops_of(TotalKernel<Arity, Operation> /*kernel*/,
                                  std::index_sequence<A...> /*args*/) {
  return {nullptr, 0, &total_block<Operation, A...>};
}

template <class... K>
CompiledKernel loops_at(KernelList<K...> /*list*/, std::size_t index) {
  static_assert(((K::arity <= max_arity) && ...));
  static constexpr CompiledKernel kernels[] = {
      loops_of(K{}, std::make_index_sequence<K::arity>{})...};
  return kernels[index];
}

}  // namespace NDFN_TARGET

template <class List, Target T>
CompiledKernel compiled(std::size_t index) {
  static_assert(T == Target::NDFN_TARGET);
  return NDFN_TARGET::loops_at(List{}, index);
}

}  // namespace ndfn::math

#define NDFN_INSTANTIATE(List) \
  template CompiledKernel compiled<List, Target::NDFN_TARGET>(std::size_t)
