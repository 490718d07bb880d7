// The part of a formula that one pass over arrays computes.
#pragma once

#include "job/plan/main_pass.hpp"

namespace ndfn::job {

// Its inputs are the job's operands, and then the reduced values that it reads. They all lose the
// axes that its extent lacks.
class Pass {
 public:
  // `stored` has the type of each value, unless they are the terms of reductions.
  Pass(const formula::Graph& whole, const formula::Roots& roots, Extent extent,
       std::span<const DType> stored = {});

  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] const formula::Graph& folded() const { return *folded_; }
  [[nodiscard]] bool has_mask() const { return folded_->roots.mask.has_value(); }
  // Those that it may read, in rising order.
  [[nodiscard]] const std::vector<std::size_t>& operands() const { return operands_; }

  // Without outputs so far. `reduced` has an input for each reduction of the whole graph.
  [[nodiscard]] MainPass main_pass(std::span<const engine::Input> operands,
                                   const std::map<formula::NodeId, engine::Input>& reduced) const;
  [[nodiscard]] engine::Output output(std::size_t value, std::string label, Sink* sink) const;
  [[nodiscard]] engine::Input fitted(engine::Input input) const;

 private:
  Extent extent_;
  bool gives_terms_;
  formula::NodeIds reductions_;  // that it reads
  std::vector<std::size_t> operands_;
  std::vector<std::size_t> can_be_missing_;         // the inputs on which missing values depend
  std::shared_ptr<const formula::Graph> unfolded_;  // which explains new NaNs
  std::shared_ptr<const formula::Graph> folded_;    // in parts
};

}  // namespace ndfn::job
