#include "math/runtime/f32_stage.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/hot_loop.hpp"

namespace ndfn::math {
namespace {

// A number that no float equals becomes NaN, which no region covers. Returns whether any is left.
template <class T>
NDFN_HOT_LOOP bool to_exact_floats(const T* from, std::size_t count, float* to) {
  int any_exact = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto rounded = static_cast<float>(from[i]);
    const bool is_exact = static_cast<double>(rounded) == static_cast<double>(from[i]);
    to[i] = is_exact ? rounded : std::numeric_limits<float>::quiet_NaN();
    any_exact |= is_exact ? 1 : 0;
  }
  return any_exact != 0;
}

}  // namespace

bool F32Stage::run(CompiledKernel::F32* loop, const BlockArguments& args, std::size_t arity,
                   Settling settling, BlockOutput out, std::size_t count, std::uint64_t* accepted) {
  std::array<const float*, max_arity> columns{};
  for (std::size_t a = 0; a < arity; ++a) {
    const bool is_ready = args[a].format == Format::float32;
    if (!is_ready && !convert(a, args[a], count)) return false;
    columns[a] = is_ready ? static_cast<const float*>(args[a].data) : buffer(a);
  }
  float* values = out.is_float32 ? static_cast<float*>(out.data) : buffer(max_arity);
  loop(columns.data(), count, settling, values, accepted);
  if (!out.is_float32) std::copy_n(values, count, static_cast<double*>(out.data));
  return true;
}

// A repeated number that is no float keeps the loop from running at all.
bool F32Stage::sees_every_value(const BlockArguments& args, std::size_t arity) {
  return std::all_of(args.begin(), args.begin() + arity, [](BlockInput input) {
    return input.format == Format::float32 || input.format == Format::repeated;
  });
}

// Puts an argument into its buffer as floats, and returns whether any element is exact. A repeated
// number is usually there already, from the block before.
bool F32Stage::convert(std::size_t index, BlockInput from, std::size_t count) {
  float* const to = buffer(index);
  if (from.format != Format::repeated) {
    copies_[index] = 0;
    return from.visit([=](const auto* elements) { return to_exact_floats(elements, count, to); });
  }
  float number = 0;
  if (!to_exact_floats(static_cast<const double*>(from.data), 1, &number)) return false;
  const bool is_same = std::bit_cast<std::uint32_t>(number) == std::bit_cast<std::uint32_t>(*to);
  if (!is_same || copies_[index] < count) {
    std::fill_n(to, count, number);
    copies_[index] = count;
  }
  return true;
}

float* F32Stage::buffer(std::size_t index) {
  buffers_[index].resize(capacity_);
  return buffers_[index].data();
}

}  // namespace ndfn::math
