// From a recipe and open operands to sinks. Commands and the library both take this path.
#pragma once

#include "job/operands/operand.hpp"
#include "job/plan/stages.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

struct Output {
  std::string label;
  Sink* sink;
  engine::MissingValue missing{};  // by default NaN, where the type has it
};

class Computation {
 public:
  // Takes a typed recipe through the remaining passes, and throws for what is wrong there. It reads
  // no array. `stored` has each output's type, and `shape` is one to which all operands in use
  // broadcast.
  Computation(Recipe recipe, std::span<const Operand> operands, const Dims& shape,
              std::span<const DType> stored, engine::Settings settings);

  // The sinks have that shape, or the one that the recipe reduces it to. The caller finishes them.
  // With several ranks, all call this, and only the root rank has sinks. The sinks and the log must
  // outlive the stages.
  [[nodiscard]] Stages plan(const std::vector<Output>& outputs, const Log& log) const;

  engine::Counts run(const std::vector<Output>& outputs, const Log& log) const {
    return plan(outputs, log).run();
  }

  // For a back end that has the arrays already. The mask and any reduction are not part of it.
  [[nodiscard]] formula::Program program() const {
    return formula::compile(*folded_, folded_->terms());
  }
  [[nodiscard]] const std::vector<std::size_t>& causes(std::size_t output) const {
    return causes_[output];
  }

 private:
  [[nodiscard]] engine::Output output_for(std::size_t index, const Output& output) const;

  engine::Settings settings_;
  Dims shape_;
  std::vector<DType> stored_;
  std::vector<engine::Input> inputs_;  // one for each operand
  std::optional<std::size_t> fill_;
  Dims output_shape_;
  std::optional<AxisMap> output_axes_;
  std::vector<std::vector<std::size_t>> causes_;    // of each output
  std::shared_ptr<const formula::Graph> unfolded_;  // which explains new NaNs
  std::shared_ptr<const formula::Graph> folded_;
};

}  // namespace ndfn::job
