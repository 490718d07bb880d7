// The stages that compute once the calls on broadcast operands, and the programs that remain.
#pragma once

#include "formula/passes/hoist.hpp"
#include "job/plan/stages.hpp"
#include "job/plan/temporary.hpp"

namespace ndfn::job {

// A stage that fails leaves its calls to the later ones, since the element at fault may be masked.
// If it is not, the main pass will say so.
class Hoisting {
 public:
  // Adds the stages, and gives the task an input for each value and its programs. The values are
  // held in memory, within half of what is allowed. The task's shape is not empty.
  static std::shared_ptr<const Hoisting> plan(std::shared_ptr<const formula::Graph> graph,
                                              engine::Task& task, engine::Settings settings,
                                              Stages& stages);

  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

  // These two are for after the stages have run.
  [[nodiscard]] std::size_t value_count() const { return computed_.size(); }
  void restore_failed_calls(engine::Task& task) const;

 private:
  // A stage's work. `inputs` are those of the main pass, as far as they are planned by then.
  struct Group {
    formula::Hoist hoist;
    std::vector<engine::Input> inputs;
    std::vector<TemporaryPtr> values{};
  };

  engine::Counts compute(const Group& group, const engine::Settings& settings);
  void compile_into(engine::Task& task, const formula::HeldNodes& held) const;

  std::shared_ptr<const formula::Graph> graph_;
  std::int64_t bytes_ = 0;
  formula::HeldNodes planned_;
  formula::HeldNodes computed_;
};

}  // namespace ndfn::job
