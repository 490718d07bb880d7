// From a recipe and open operands to sinks. Commands and the library both take this path.
#pragma once

#include "engine/task.hpp"
#include "formula/passes/origin.hpp"
#include "job/operands/operand.hpp"
#include "job/recipe.hpp"

namespace ndfn::job {

struct Output {
  std::string label;
  Sink* sink;
  engine::MissingValue missing{};  // by default NaN, where the type has it
};

class Computation {
 public:
  // Differentiates and folds, and throws for what is wrong there. It reads no array. `stored` has
  // each output's type, and `shape` is one to which all operands in use broadcast. The
  // recipe has been through apply_operand_types.
  Computation(Recipe recipe, std::vector<Operand> operands, const Dims& shape,
              std::span<const DType> stored, const engine::Settings& settings);

  // The sinks have that shape or, with an upstream, the variable's own. The caller finishes them.
  // With several ranks, only the root rank has any.
  engine::Counts run(const std::vector<Output>& targets, const Log& log) &&;

  // For a back end that has the arrays already. The mask is not part of it.
  [[nodiscard]] formula::Program program() const {
    return formula::compile(recipe_.graph, recipe_.values);
  }
  [[nodiscard]] const std::vector<std::size_t>& causes(std::size_t output) const {
    return causes_[output];
  }

 private:
  void mark_operands_in_use();
  void differentiate(std::size_t variable);
  void step_in_result_type(std::span<const DType> stored);
  void choose_grades(std::span<const DType> stored);
  [[nodiscard]] std::vector<engine::Input> fitted_inputs(Order order, bool in_any_order) const;
  [[nodiscard]] std::string explain(std::size_t output, std::span<const double> causes) const;
  engine::Counts run_task(engine::Task task, bool in_any_order, const Log& log);

  Recipe recipe_;
  std::vector<Operand> operands_;
  Dims shape_;
  std::vector<DType> stored_;
  engine::Settings settings_;
  std::vector<bool> in_use_;                      // of each operand
  std::vector<std::vector<std::size_t>> causes_;  // of each output
  formula::NodeIds missing_;  // where each output is, unless that is wherever any operand is
  formula::NodeIds undifferentiated_;  // each output's value
  formula::OriginFinder origins_;
};

}  // namespace ndfn::job
