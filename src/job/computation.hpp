// From a recipe and open operands to sinks. Commands and the library both take this path.
#pragma once

#include "job/operands/operand.hpp"
#include "job/plan/pass.hpp"
#include "job/plan/stages.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

struct Output {
  std::string label;
  Sink* sink;
  engine::MissingValue missing{};  // by default NaN, where the type has it
  std::optional<engine::Packing> packing{};
};

class Computation {
 public:
  // Takes a typed recipe through the remaining passes, and throws for what is wrong there. It reads
  // no array. `stored` has each output's type.
  Computation(const Recipe& recipe, std::span<const Operand> operands,
              std::span<const DType> stored, engine::Settings settings);

  // The sinks have the shapes of the recipe's extents. The caller finishes them. With several
  // ranks, all call this, and only the root rank has sinks. The sinks and the log must outlive the
  // stages.
  [[nodiscard]] Stages plan(const std::vector<Output>& outputs, const Log& log) const;

  engine::Counts run(const std::vector<Output>& outputs, const Log& log) const {
    return plan(outputs, log).run();
  }

  // Whether some element of that output may be missing.
  [[nodiscard]] bool may_be_missing(std::size_t output) const;

  // For a back end that has the arrays already, and one value without reductions. The mask is not
  // part of it.
  [[nodiscard]] formula::Program program() const;
  [[nodiscard]] std::vector<std::size_t> causes() const;

 private:
  struct Reducing {
    Pass pass;
    formula::NodeIds reductions;
  };

  struct Storing {
    Pass pass;
    std::vector<std::size_t> outputs;
  };

  void cut_into_passes(const Recipe& recipe);
  [[nodiscard]] std::vector<engine::Input> inputs_for_all_passes(Stages& stages) const;
  [[nodiscard]] engine::MissingValue missing_value_for(const Output& output, DType dtype) const;

  engine::Settings settings_;
  std::vector<DType> stored_;
  std::vector<engine::Input> operands_;
  std::optional<std::size_t> fill_;
  bool is_gradient_;
  std::optional<AxisMap> output_axes_;
  formula::Graph graph_;  // lowered, but not yet cut or folded
  std::vector<Reducing> reducing_;
  std::vector<Storing> storing_;
};

}  // namespace ndfn::job
