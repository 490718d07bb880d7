// The arguments of what runs on a device. Their pointers are into its memory.
#pragma once

#include <cstdint>

#include "math/kernel/block_kernel.hpp"
#include "math/kernel/stretch.hpp"
#include "ndfn/dims.hpp"
#include "ndfn/dtype.hpp"

namespace ndfn::device {

struct Queue {
  int ordinal;
  void* stream;
};

// Consecutive elements of a type that steps read as it is, or else one number for all.
struct Column {
  const void* data = nullptr;
  DType dtype = DType::float64;
  double number = 0;

  static Column of(double value) { return {nullptr, DType::float64, value}; }
  static bool takes(DType type) {
    return type == DType::float64 || type == DType::float32 || type == DType::int32 ||
           type == DType::boolean;
  }
};

// The elements of any array, from the `first` in C order on.
struct Strided {
  void* origin;  // the element at (0, 0, ...)
  DType dtype;
  Dims shape;
  Dims strides;
  std::int64_t first = 0;
};

// What threads count. The type is that of CUDA's atomics.
struct Tally {
  unsigned long long masked, new_nan, new_inf;
  unsigned long long inexact;  // integers that float64 would alter
  unsigned long long misfits;  // values that the output's type cannot hold
};

// How the elements of a job's output are counted.
struct Counting {
  Tally* tally = nullptr;
  const Column* causes = nullptr;  // which must all be finite for a NaN or an infinity to be new
  std::uint32_t cause_count = 0;
};

// Consecutive float64 or float32 elements that a step writes: a register, or the job's output.
struct Target {
  void* data;
  bool is_float32 = false;
  Counting counting{};          // without a tally for a register
  double* imaginary = nullptr;  // of a complex result, which always goes to registers
};

// Everywhere, an element is left alone where `mask` is zero or NaN.

// One call of a function. It lists the positions that its kernel declines, in any order.
struct Step {
  Column arguments[math::max_arity];
  Column mask;
  Target out;
  std::uint32_t* declined;
  std::uint32_t* declined_count;
};

struct StretchWork {
  math::Stretch stretch;
  Column inputs[math::Stretch::max_inputs];
  double* outputs[math::Stretch::max_values];
  Column mask;
};
static_assert(sizeof(StretchWork) <= 4000, "the arguments of a launch may take 4 KiB");

struct Gather {
  Strided from;
  Column mask;
  double* out;
  Tally* tally;  // null where an integer need not stay exact
};

struct ToDouble {
  Column from;
  double* out;
};

// `values` gets the arguments of each declined element in turn, and brings back its result.
struct ListDeclined {
  Step step;
  std::uint32_t arity;
  double* values;
};

struct PlaceDeclined {
  Step step;
  const double* values;  // with a real and an imaginary part for each
};

struct Store {
  Column from;
  Column mask;
  Strided to;
  Counting counting;
  Column imaginary{};  // for a complex array
};

}  // namespace ndfn::device
