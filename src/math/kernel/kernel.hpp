// The form of a kernel.
//
// A kernel is a list of regions, tried in order on each element. A region has two templates over a
// lane type, whose arguments are the function's:
//
//   covers(args...)        a cheap mask of the lanes that its method is meant for
//   evaluate<G>(args...)   their values, as a V, an Estimate<V> or a PartlyDefined<V>
//
// `evaluate` declines a lane by returning NaN; the lane then goes to the next region, and at last
// to the careful path. It also sees lanes that are not covered, whose results are dropped, so it
// must end promptly on any input. NaN, limits and arguments outside the domain need no region: they
// are the kernel's edges (edges.hpp).
//
// A region may also have:
//
//   sort_by      the index of a whole-number argument that sets how long its loops run. Lanes are
//                grouped by it, so that none waits long for its neighbours.
//   table<G>()   a host function that gives a Table of doubles, built on first use. `evaluate` then
//                takes a pointer to them, or to their copy on a device, before its arguments.
//   Parameters   a std::index_sequence of some arguments, with `prepare<G>(parameters...)` for the
//                work that depends on those alone. Its result goes to `evaluate` before the
//                arguments, and is used again for as long as the parameters stay the same. With a
//                table, both take that first.
//
// WithF32 gives a kernel an f32 region, which goes first at Grade::f32 for the elements whose
// arguments are float32 numbers. Its lanes are floats, and it may rely on a fused multiply-add. It
// has no grade, its table is a small one, and it is within 1 ULP on every lane that it covers.
#pragma once

#include <cstddef>
#include <utility>

#include "math/kernel/edges.hpp"
#include "math/lanes/lanes.hpp"

namespace ndfn::math {

struct Table {
  const void* data = nullptr;
  std::size_t bytes = 0;
};

template <class Doubles>
__attribute__((always_inline)) inline Table table_of(const Doubles& doubles) {
  return {doubles.data(), doubles.size() * sizeof(double)};
}

template <std::size_t Arity, class... Region>
struct Kernel {
  static constexpr std::size_t arity = Arity;
};

// See complex_kernel.hpp.
template <std::size_t Arity, class... Region>
struct ComplexKernel {
  static constexpr std::size_t arity = Arity;
};

template <class Region, class K>
struct WithF32 : K {
  using F32 = Region;
};

// A kernel that is right on every lane, as `Operation::evaluate(args...)`. Its NaN is a result, and
// it needs no careful path.
template <std::size_t Arity, class Operation>
struct TotalKernel {
  static constexpr std::size_t arity = Arity;
};

// The kernel that runs stretches of total kernels (stretch.hpp), which are numbered in this order.
template <class... Operations>
struct StretchKernel {
  static constexpr std::size_t arity = 0;
};

// What a region returns when its error is absolute, as it is where the function crosses zero. That
// serves float64, which is judged against the local amplitude. A float32 result is within 1 ULP
// even beside a zero, so it is declined where the value's size is under `floor`.
template <Lanes V>
struct Estimate {
  V value;
  V floor;
};

// The floor of a value with this absolute error: above it, the error is under half a float32 ULP.
NDFN_LANE constexpr double floor_of(double error) {
  return error * 0x1p25;
}

// What a region returns when only its method can tell where the function has no value.
template <Lanes V>
struct PartlyDefined {
  Estimate<V> estimate;
  Mask<V> undefined;
};

template <Lanes V>
struct Outcome {
  V value;
  Mask<V> accepted;
};

template <Grade G, Lanes V>
NDFN_LANE Outcome<V> judge(V value, bool /*for_float32*/) {
  return {value, is_number(value)};
}

template <Grade G, Lanes V>
NDFN_LANE Outcome<V> judge(Estimate<V> estimate, bool for_float32) {
  const V floor = G == Grade::single ? estimate.floor : estimate.floor * (for_float32 ? 1.0 : 0.0);
  return {estimate.value, abs(estimate.value) >= floor};
}

template <Grade G, Lanes V>
NDFN_LANE Outcome<V> judge(PartlyDefined<V> result, bool for_float32) {
  const Outcome<V> defined = judge<G>(result.estimate, for_float32);
  return {select(result.undefined, V(not_a_number), defined.value),
          defined.accepted | result.undefined};
}

// A region with `is_full_only` has no single grade, and gives float32 the full one.
template <class Region, Grade G>
inline constexpr bool has_grade = G == Grade::full || !requires {
  Region::is_full_only;
};

template <class Region>
concept HasTable = requires {
  Region::template table<Grade::full>();
};

template <class Region, Grade G>
__attribute__((always_inline)) inline Table host_table() {
  if constexpr (HasTable<Region> && has_grade<Region, G>) {
    return Region::template table<G>();
  } else {
    return {};
  }
}

template <class Region>
concept HasParameters = requires {
  typename Region::Parameters;
};

template <std::size_t Index, class First, class... Rest>
NDFN_LANE First argument_at([[maybe_unused]] First first, [[maybe_unused]] Rest... rest) {
  if constexpr (Index == 0) {
    return first;
  } else {
    return argument_at<Index - 1>(rest...);
  }
}

template <class Region, Grade G, std::size_t... P, class... Args>
NDFN_LANE auto prepare_region([[maybe_unused]] const void* table,
                              std::index_sequence<P...> /*parameters*/, Args... args) {
  if constexpr (HasTable<Region>) {
    return Region::template prepare<G>(static_cast<const double*>(table),
                                       argument_at<P>(args...)...);
  } else {
    return Region::template prepare<G>(argument_at<P>(args...)...);
  }
}

// For a region with parameters, the first of `args` is what it prepared.
template <class Region, Grade G, class... Args>
NDFN_LANE auto evaluate_prepared([[maybe_unused]] const void* table, const Args&... args) {
  if constexpr (HasTable<Region>) {
    return Region::template evaluate<G>(static_cast<const double*>(table), args...);
  } else {
    return Region::template evaluate<G>(args...);
  }
}

template <class Region, Grade G, class... Args>
NDFN_LANE auto evaluate_region(const void* table, Args... args) {
  if constexpr (HasParameters<Region>) {
    return evaluate_prepared<Region, G>(
        table, prepare_region<Region, G>(table, typename Region::Parameters{}, args...), args...);
  } else if constexpr (HasTable<Region>) {
    return Region::template evaluate<G>(static_cast<const double*>(table), args...);
  } else {
    return Region::template evaluate<G>(args...);
  }
}

template <class Region, Grade G, Lanes V, class... Rest>
NDFN_LANE Outcome<V> attempt(const void* table, bool for_float32, V first, Rest... rest) {
  // These are not const, since GCC then copies them through the stack.
  auto covered = Region::covers(first, rest...);
  auto outcome = judge<G>(evaluate_region<Region, G>(table, first, rest...), for_float32);
  return {outcome.value, covered & outcome.accepted};
}

template <class K>
concept HasF32 = requires {
  typename K::F32;
};

template <class K>
__attribute__((always_inline)) inline Table f32_host_table() {
  if constexpr (requires { K::F32::table(); }) {
    return K::F32::table();
  } else {
    return {};
  }
}

template <class Region, Lanes V, class... Rest>
NDFN_LANE Outcome<V> attempt_f32([[maybe_unused]] const void* table, V first, Rest... rest) {
  if constexpr (requires { Region::table(); }) {
    return {Region::evaluate(static_cast<const float*>(table), first, rest...),
            Region::covers(first, rest...)};
  } else {
    return {Region::evaluate(first, rest...), Region::covers(first, rest...)};
  }
}

}  // namespace ndfn::math
