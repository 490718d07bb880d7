// Runs a kernel's f32 region on a block, whatever the formats of its arguments and result.
#pragma once

#include <array>
#include <vector>

#include "math/kernel/block_buffer.hpp"
#include "math/kernel/block_kernel.hpp"

namespace ndfn::math {

class F32Stage {
 public:
  explicit F32Stage(std::size_t largest_block) : capacity_(padded(largest_block)) {}

  // Marks the elements that it has computed, which are among those whose arguments are all floats
  // by value. It returns false, and marks nothing, if there is no such element.
  bool run(CompiledKernel::F32* loop, const BlockArguments& args, std::size_t arity,
           Settling settling, BlockOutput out, std::size_t count, std::uint64_t* accepted);

  // Whether `run` may settle edges. It turns a number that is no float into NaN, which is one.
  static bool sees_every_value(const BlockArguments& args, std::size_t arity);

 private:
  bool convert(std::size_t index, BlockInput from, std::size_t count);
  float* buffer(std::size_t index);

  std::size_t capacity_;
  std::array<std::vector<float, CacheLineAllocator<float>>, max_arity + 1> buffers_;
  // How many copies of a repeated number each argument's buffer begins with.
  std::array<std::size_t, max_arity> copies_{};
};

}  // namespace ndfn::math
