// Runs a function on a block: its kernel's regions and edges, then the careful path.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/function.hpp"
#include "math/kernel/block_buffer.hpp"
#include "math/lanes/grade.hpp"
#include "math/runtime/f32_stage.hpp"
#include "math/runtime/subset.hpp"
#include "math/runtime/waiting.hpp"

namespace ndfn::math {

// What the careful path gives, real or complex, with the same bits for every NaN.
std::complex<double> careful_value(const Function& function, const double* args);

// One for each thread, since it owns the buffers into which scattered elements are packed.
class BlockEvaluator {
 public:
  BlockEvaluator(Isa isa, std::size_t largest_block);

  // The arguments and `out` have room for padded(count) elements, and do not overlap. A complex
  // argument takes two places in `args`.
  void evaluate(const Function& function, Grade grade, const BlockArguments& args, BlockOutput out,
                std::size_t count);

  // Elements that took the careful path so far.
  [[nodiscard]] std::int64_t careful_count() const { return careful_count_; }

 private:
  // Counts among a few of the block's elements.
  struct Sample {
    std::size_t size = 0;
    std::size_t covered = 0;  // by one region
    std::size_t edges = 0;    // of the others
    Settling settling = Settling::none;
  };

  void run_kernel(const CompiledKernel& kernel, Grade grade);
  void run_complex_kernel(const CompiledKernel& kernel);
  Sample sample(const CompiledKernel& kernel, const RegionLoops& region);
  [[nodiscard]] bool has_nan_at(std::size_t first, std::uint64_t places) const;
  void settle(const CompiledKernel& kernel);
  void run_region(const RegionLoops& region, RegionLoops::Evaluate* loop);
  void run_among_few(const RegionLoops& region, RegionLoops::Evaluate* loop);
  void run_in_place(RegionLoops::Evaluate* loop, Settling settling);
  void run_packed(const RegionLoops& region, RegionLoops::Evaluate* loop, const Subset& chosen);
  void run_careful(const Function& function);
  BlockOutput doubles_aside();
  BlockArguments pack(const Subset& subset);

  Isa isa_;
  std::int64_t careful_count_ = 0;

  // The call in progress.
  BlockArguments args_{};
  std::size_t arity_ = 0;
  BlockOutput out_;
  bool for_float32_ = false;

  F32Stage f32_;
  Waiting waiting_;
  Subset whole_, listed_, covered_, sorted_, declined_;
  // Whose arguments packed_args_ holds. While it is listed_, that is the same set as waiting_.
  const Subset* packed_subset_ = nullptr;
  std::vector<std::uint64_t> marks_;
  std::array<BlockBuffer, max_arity> packed_args_;
  BlockBuffer values_;  // with room for two parts
  std::vector<float, CacheLineAllocator<float>> float_values_;
};

}  // namespace ndfn::math
