// A block's elements where they lie. Kernels convert as they load and store, so the common types
// need no pass of their own.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ndfn::math {

enum class Format { float32, float64, int32, repeated };

struct BlockInput {
  const void* data = nullptr;
  Format format = Format::float64;

  BlockInput() = default;
  BlockInput(const double* elements) : data(elements) {}
  BlockInput(const float* elements) : data(elements), format(Format::float32) {}
  BlockInput(const std::int32_t* elements) : data(elements), format(Format::int32) {}

  // One double that stands for every element.
  static BlockInput repeating(const double* number) {
    BlockInput input(number);
    input.format = Format::repeated;
    return input;
  }

  // Calls `action` with the elements as their own type. Not for a repeated number.
  template <class Action>
  auto visit(Action action) const {
    if (format == Format::float32) return action(static_cast<const float*>(data));
    if (format == Format::int32) return action(static_cast<const std::int32_t*>(data));
    return action(static_cast<const double*>(data));
  }

  double operator[](std::size_t i) const {
    if (format == Format::repeated) return *static_cast<const double*>(data);
    return visit([i](const auto* elements) { return static_cast<double>(elements[i]); });
  }
};

struct BlockOutput {
  void* data = nullptr;
  bool is_float32 = false;
  double* imaginary = nullptr;  // of a complex result, whose parts are always doubles

  BlockOutput() = default;
  BlockOutput(double* elements, double* imaginary_parts = nullptr)
      : data(elements), imaginary(imaginary_parts) {}
  BlockOutput(float* elements) : data(elements), is_float32(true) {}

  template <class Action>
  void visit(Action action) const {
    is_float32 ? action(static_cast<float*>(data)) : action(static_cast<double*>(data));
  }
};

}  // namespace ndfn::math
