#include "math/block_evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {
namespace {

// With this share of lanes covered, computing the others in vain costs less than packing.
bool is_dense(std::size_t covered, std::size_t count) {
  return 3 * covered >= 2 * count;
}

BlockInput from_element(BlockInput input, std::size_t first) {
  if (input.data == nullptr || input.format == Format::repeated) return input;
  return input.visit([first](const auto* elements) { return BlockInput(elements + first); });
}

// Judged by the first and the last whole word, which differ most in sorted data.
bool seems_dense(const RegionLoops& region, const BlockArguments& args, std::size_t count) {
  if (count < 4 * block_padding) return false;
  BlockArguments last = args;
  for (BlockInput& input : last)
    input = from_element(input, (count / block_padding - 1) * block_padding);
  std::array<std::uint64_t, 2> marks{};
  region.cover(args.data(), block_padding, marks.data());
  region.cover(last.data(), block_padding, &marks[1]);
  return is_dense(count_marked(marks.data(), 2 * block_padding), 2 * block_padding);
}

}  // namespace

BlockEvaluator::BlockEvaluator(Target target, std::size_t largest_block)
    : target_(target),
      narrow_(largest_block),
      pending_(largest_block),
      covered_(largest_block),
      sorted_(largest_block),
      remaining_(largest_block),
      marks_(mask_words(largest_block)),
      packed_values_(padded(largest_block)) {
  for (auto& packed : packed_args_) packed.resize(padded(largest_block));
}

void BlockEvaluator::evaluate(const Function& function, Grade grade, const BlockArguments& args,
                              BlockOutput out, std::size_t count) {
  args_ = args;
  arity_ = function.arguments.size();
  out_ = out;
  for_float32_ = grade != Grade::full;
  pending_.assign_whole(count);
  packed_subset_ = nullptr;

  if (const auto compiled = function.kernel[static_cast<std::size_t>(target_)]) {
    const CompiledKernel kernel = compiled();
    if (kernel.total != nullptr) return kernel.total(args.data(), count, out);
    if (grade == Grade::narrow && kernel.narrow != nullptr) run_narrow(kernel.narrow);
    const std::span regions(kernel.regions, kernel.region_count);
    // A float32 lane that lies too near a zero for the short polynomials gets the long ones.
    if (for_float32_) {
      for (const RegionLoops& region : regions) run_region(region, region.single);
    }
    for (const RegionLoops& region : regions) run_region(region, region.full);
  }
  run_careful(function.careful);
}

void BlockEvaluator::run_narrow(CompiledKernel::Narrow* loop) {
  if (!narrow_.run(loop, args_, arity_, out_, pending_.size(), marks_.data())) return;
  remaining_.clear();
  remaining_.append_marked(pending_, marks_.data(), false);
  std::swap(pending_, remaining_);
}

// Which lanes are packed affects only the speed: the loop tests coverage again for itself.
void BlockEvaluator::run_region(const RegionLoops& region, RegionLoops::Evaluate* loop) {
  if (pending_.size() == 0 || loop == nullptr) return;
  const BlockArguments dense = pack(pending_);
  bool in_place = seems_dense(region, dense, pending_.size());
  if (!in_place) {
    region.cover(dense.data(), pending_.size(), marks_.data());
    const std::size_t covered = count_marked(marks_.data(), pending_.size());
    if (covered == 0) return;
    in_place = is_dense(covered, pending_.size());
  }

  remaining_.clear();
  if (in_place) {
    run_loop(region, loop, pending_);
  } else {
    covered_.clear();
    covered_.append_marked(pending_, marks_.data(), true);
    remaining_.append_marked(pending_, marks_.data(), false);
    run_loop(region, loop, covered_);
  }
  std::swap(pending_, remaining_);
  packed_subset_ = nullptr;
}

void BlockEvaluator::run_loop(const RegionLoops& region, RegionLoops::Evaluate* loop,
                              const Subset& chosen) {
  const bool sort = region.sort_by >= 0 && chosen.has_mixed(args_[region.sort_by]);
  if (sort) sorted_.assign_sorted(chosen, args_[region.sort_by]);
  const Subset& subset = sort ? sorted_ : chosen;

  const BlockOutput values = subset.is_whole() ? out_ : packed_values_.data();
  loop(pack(subset).data(), subset.size(), for_float32_, values, marks_.data());
  if (!subset.is_whole()) subset.scatter(packed_values_.data(), out_);
  remaining_.append_marked(subset, marks_.data(), false);
}

void BlockEvaluator::run_careful(CarefulPath careful) {
  std::array<double, max_arity> element{};
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    const std::uint32_t position = pending_[i];
    for (std::size_t a = 0; a < arity_; ++a) element[a] = args_[a][position];
    const double value = careful(element.data());
    out_.visit([&]<class T>(T* out) {
      out[position] = static_cast<T>(std::isnan(value) ? not_a_number : value);
    });
  }
  careful_count_ += static_cast<std::int64_t>(pending_.size());
}

BlockArguments BlockEvaluator::pack(const Subset& subset) {
  if (subset.is_whole()) return args_;
  BlockArguments packed = args_;
  for (std::size_t a = 0; a < arity_; ++a) {
    if (args_[a].format == Format::repeated) continue;
    if (packed_subset_ != &subset) subset.gather(args_[a], packed_args_[a].data());
    packed[a] = packed_args_[a].data();
  }
  packed_subset_ = &subset;
  return packed;
}

}  // namespace ndfn::math
