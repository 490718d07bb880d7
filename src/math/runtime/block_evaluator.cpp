#include "math/runtime/block_evaluator.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "math/lanes/lanes.hpp"

namespace ndfn::math {
namespace {

// Whether so many lanes are covered that computing the others in vain costs less than packing.
// Regions of several arguments are mostly several times as costly. The fractions here and in
// is_few affect only the speed.
bool is_dense(std::size_t covered, std::size_t count, std::size_t arity) {
  return arity == 1 ? 3 * covered >= 2 * count : 10 * covered >= 9 * count;
}

// Packing so few lanes costs less than testing the coverage of all.
bool is_few(std::size_t waiting, std::size_t count) {
  return 3 * waiting < count;
}

BlockInput from_element(BlockInput input, std::size_t first) {
  if (input.data == nullptr || input.format == Format::repeated) return input;
  return input.visit([first](const auto* elements) { return BlockInput(elements + first); });
}

}  // namespace

std::complex<double> careful_value(const Function& function, const double* args) {
  const std::complex<double> value =
      function.careful != nullptr ? function.careful(args) : function.careful_complex(args);
  const auto plain = [](double part) { return std::isnan(part) ? not_a_number : part; };
  return {plain(value.real()), plain(value.imag())};
}

BlockEvaluator::BlockEvaluator(Isa isa, std::size_t largest_block)
    : isa_(isa),
      f32_(largest_block),
      waiting_(largest_block),
      whole_(0),
      listed_(largest_block),
      covered_(largest_block),
      sorted_(largest_block),
      declined_(largest_block),
      marks_(mask_words(largest_block)),
      values_(2 * padded(largest_block)),
      float_values_(padded(largest_block)) {
  for (auto& packed : packed_args_) packed.resize(padded(largest_block));
}

void BlockEvaluator::evaluate(const Function& function, Grade grade, const BlockArguments& args,
                              BlockOutput out, std::size_t count) {
  args_ = args;
  arity_ = function.arity();
  out_ = out;
  for_float32_ = grade != Grade::full && out.imaginary == nullptr;
  whole_.assign_whole(count);
  waiting_.assign_whole(count);
  packed_subset_ = nullptr;

  if (const auto compiled = function.kernel[static_cast<std::size_t>(isa_)]) {
    const CompiledKernel kernel = compiled();
    if (kernel.total != nullptr) return kernel.total(args.data(), count, out);
    out.imaginary != nullptr ? run_complex_kernel(kernel) : run_kernel(kernel, grade);
  }
  if (waiting_.size() > 0) run_careful(function);
}

// Where a sample has edges, the first loop settles them, or else a pass before the regions, which
// then need not see them. A loop stores into all of the result only while every element waits.
void BlockEvaluator::run_kernel(const CompiledKernel& kernel, Grade grade) {
  const std::span regions(kernel.regions, kernel.region_count);
  const RegionLoops& first = regions[0];
  const Sample some = sample(kernel, first);
  Settling settled = Settling::none;
  if (grade == Grade::f32 && kernel.f32 != nullptr) {
    const Settling settling =
        F32Stage::sees_every_value(args_, arity_) ? some.settling : Settling::none;
    if (f32_.run(kernel.f32, args_, arity_, settling, out_, whole_.size(), marks_.data())) {
      waiting_.remove(marks_.data());
      settled = settling;
    }
    if (waiting_.size() == 0) return;
  }

  RegionLoops::Evaluate* first_loop = for_float32_ ? first.single : first.full;
  const bool sorts = first.sort_by >= 0 && whole_.has_mixed(args_[first.sort_by]);
  const bool runs_first = waiting_.is_whole() && first_loop != nullptr && !sorts &&
                          some.covered > some.edges &&
                          is_dense(some.covered + some.edges, some.size, arity_);
  if (runs_first) {
    run_in_place(first_loop, some.settling);
    settled = some.settling;
  } else if (settled != some.settling) {
    settle(kernel);
    settled = Settling::all;
  }

  // A float32 lane that lies too near a zero for the short polynomials gets the long ones.
  if (for_float32_) {
    for (const RegionLoops& region : regions.subspan(runs_first ? 1 : 0))
      run_region(region, region.single);
  }
  for (const RegionLoops& region : regions.subspan(runs_first && !for_float32_ ? 1 : 0))
    run_region(region, region.full);
  if (settled != Settling::all) settle(kernel);
}

void BlockEvaluator::run_complex_kernel(const CompiledKernel& kernel) {
  for (const RegionLoops& region : std::span(kernel.regions, kernel.region_count))
    run_region(region, region.full);
  settle(kernel);
}

// It takes the first and the last whole word, which differ most in sorted data.
BlockEvaluator::Sample BlockEvaluator::sample(const CompiledKernel& kernel,
                                              const RegionLoops& region) {
  const std::size_t words = whole_.size() / block_padding;
  Sample some;
  if (words < 4) return some;
  for (const std::size_t word : {std::size_t{0}, words - 1}) {
    BlockArguments args = args_;
    for (BlockInput& input : args) input = from_element(input, word * block_padding);
    std::uint64_t covered = 0;
    std::uint64_t edges = 0;
    region.cover(args.data(), block_padding, &covered);
    if (~covered != 0) kernel.settle(args.data(), block_padding, values_.data(), &edges);
    some.size += block_padding;
    some.covered += static_cast<std::size_t>(std::popcount(covered));
    edges &= ~covered;
    some.edges += static_cast<std::size_t>(std::popcount(edges));
    if (edges == 0 || some.settling == Settling::all) continue;
    const bool is_nan_enough = !kernel.takes_nan && has_nan_at(word * block_padding, edges);
    some.settling = is_nan_enough ? Settling::nan : Settling::all;
  }
  return some;
}

// Whether an argument is NaN at each of the first few places that are marked in a word.
bool BlockEvaluator::has_nan_at(std::size_t first, std::uint64_t places) const {
  for (int left = 4; left > 0 && places != 0; --left, places &= places - 1) {
    const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(places));
    const auto is_nan = [i](const BlockInput& input) { return std::isnan(input[i]); };
    if (std::none_of(args_.begin(), args_.begin() + arity_, is_nan)) return false;
  }
  return true;
}

void BlockEvaluator::settle(const CompiledKernel& kernel) {
  if (waiting_.size() == 0) return;
  kernel.settle(args_.data(), whole_.size(), out_, marks_.data());
  waiting_.remove(marks_.data());
  packed_subset_ = nullptr;
}

// Which lanes are packed affects only the speed: the loop tests coverage again for itself.
void BlockEvaluator::run_region(const RegionLoops& region, RegionLoops::Evaluate* loop) {
  const std::size_t count = whole_.size();
  if (waiting_.size() == 0 || loop == nullptr) return;
  if (is_few(waiting_.size(), count)) return run_among_few(region, loop);

  const bool sorts = region.sort_by >= 0 && whole_.has_mixed(args_[region.sort_by]);
  region.cover(args_.data(), count, marks_.data());
  const std::size_t covered = waiting_.keep_members(marks_.data());
  if (covered == 0) return;
  if (!sorts && is_dense(covered, count, arity_)) return run_in_place(loop, Settling::none);
  covered_.assign_marked(whole_, marks_.data(), true);
  waiting_.remove(marks_.data());
  run_packed(region, loop, covered_);
}

void BlockEvaluator::run_among_few(const RegionLoops& region, RegionLoops::Evaluate* loop) {
  if (packed_subset_ != &listed_) listed_.assign_marked(whole_, waiting_.marks(), true);
  region.cover(pack(listed_).data(), listed_.size(), marks_.data());
  const std::size_t covered = count_marked(marks_.data(), listed_.size());
  if (covered == 0) return;
  if (is_dense(covered, listed_.size(), arity_)) {
    waiting_.clear();
    return run_packed(region, loop, listed_);
  }
  covered_.assign_marked(listed_, marks_.data(), true);
  waiting_.remove(covered_);
  run_packed(region, loop, covered_);
}

void BlockEvaluator::run_in_place(RegionLoops::Evaluate* loop, Settling settling) {
  const BlockOutput aside = out_.is_float32 ? BlockOutput(float_values_.data()) : doubles_aside();
  loop(args_.data(), whole_.size(), for_float32_, settling, waiting_.is_whole() ? out_ : aside,
       marks_.data());
  if (!waiting_.is_whole()) {
    waiting_.copy_members(aside, out_);
    if (out_.imaginary != nullptr) waiting_.copy_members(aside.imaginary, out_.imaginary);
  }
  waiting_.remove(marks_.data());
}

// The chosen elements have left waiting_, to which those that are declined return.
void BlockEvaluator::run_packed(const RegionLoops& region, RegionLoops::Evaluate* loop,
                                const Subset& chosen) {
  const bool sort = region.sort_by >= 0 && chosen.has_mixed(args_[region.sort_by]);
  if (sort) sorted_.assign_sorted(chosen, args_[region.sort_by]);
  const Subset& subset = sort ? sorted_ : chosen;

  const BlockOutput aside = doubles_aside();
  loop(pack(subset).data(), subset.size(), for_float32_, Settling::none, aside, marks_.data());
  subset.scatter(values_.data(), out_);
  if (out_.imaginary != nullptr) subset.scatter(aside.imaginary, out_.imaginary);
  declined_.assign_marked(subset, marks_.data(), false);
  waiting_.add(declined_);
  packed_subset_ = nullptr;
}

void BlockEvaluator::run_careful(const Function& function) {
  listed_.assign_marked(whole_, waiting_.marks(), true);
  std::array<double, max_arity> element{};
  for (std::size_t i = 0; i < listed_.size(); ++i) {
    const std::uint32_t position = listed_[i];
    for (std::size_t a = 0; a < arity_; ++a) element[a] = args_[a][position];
    const std::complex<double> value = careful_value(function, element.data());
    out_.visit([&]<class T>(T* out) { out[position] = static_cast<T>(value.real()); });
    if (out_.imaginary != nullptr) out_.imaginary[position] = value.imag();
  }
  careful_count_ += static_cast<std::int64_t>(listed_.size());
}

BlockOutput BlockEvaluator::doubles_aside() {
  return {values_.data(), values_.data() + values_.size() / 2};
}

BlockArguments BlockEvaluator::pack(const Subset& subset) {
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
