#include "job/plan/hoist.hpp"

#include <fmt/core.h>

#include "engine/run.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

void compile_roots(const formula::Graph& graph, engine::Task& task) {
  const formula::Roots& roots = graph.roots;
  task.program = formula::compile(graph, roots.values);
  if (roots.mask) task.condition = formula::compile(graph, {&*roots.mask, 1});
  if (!roots.missing.empty()) task.missing = formula::compile(graph, roots.missing);
}

}  // namespace

std::shared_ptr<const Hoisting> Hoisting::plan(std::shared_ptr<const formula::Graph> graph,
                                               engine::Task& task, engine::Settings settings,
                                               Stages& stages) {
  settings.ranks = nullptr;  // Each rank needs all the values.
  const formula::Hoists hoists = formula::choose_hoists(*graph, task.shape, settings.memory / 2);
  auto hoisting = std::make_shared<Hoisting>();
  hoisting->graph_ = std::move(graph);
  hoisting->bytes_ = hoists.bytes;
  for (const formula::Hoist& hoist : hoists.groups) {
    const io::RawArray array{DType::float64, hoist.shape};
    Group group{hoist, task.inputs};
    for (const formula::NodeId call : hoist.calls) {
      hoisting->planned_[call] = task.inputs.size();
      group.values.push_back(Temporary::in_memory(array));
      task.inputs.push_back({"", broadcast_source(group.values.back(), task.shape)});
    }
    const std::int64_t count = std::ssize(hoist.calls);
    stages.add(fmt::format("compute {} hoisted value{} over {} into memory ({} bytes)", count,
                           count == 1 ? "" : "s", to_string(hoist.shape), count * array.bytes()),
               [hoisting, group, settings] { return hoisting->compute(group, settings); });
  }
  hoisting->compile_into(task, hoisting->planned_);
  return hoisting;
}

void Hoisting::restore_failed_calls(engine::Task& task) const {
  if (computed_ != planned_) compile_into(task, computed_);
}

engine::Counts Hoisting::compute(const Group& group, const engine::Settings& settings) {
  const auto& [calls, shape] = group.hoist;
  formula::Graph graph = *graph_;
  graph.roots = {calls};
  engine::Task task{shape, {}, {}, {}};
  compile_roots(formula::with_held_as_inputs(graph, computed_), task);
  Indices part;
  for (const std::int64_t length : shape) part.emplace_back(Slice{0, length});
  for (formula::Load& load : task.program.inputs) {
    const engine::Input& input = group.inputs[load.input];
    task.inputs.push_back({input.label, sliced_source(input.source, part)});
    load.input = task.inputs.size() - 1;
  }
  for (const TemporaryPtr& value : group.values) {
    value->create();
    task.outputs.push_back({"", &value->sink(), {}});
  }
  engine::Counts counts;  // The main pass counts the elements and their new NaNs.
  try {
    counts.careful = engine::run(task, settings).careful;
  } catch (const Error&) {
    return counts;
  }
  for (const formula::NodeId call : calls) computed_[call] = planned_[call];
  return counts;
}

void Hoisting::compile_into(engine::Task& task, const formula::HeldNodes& held) const {
  if (held.empty()) return compile_roots(*graph_, task);
  compile_roots(formula::with_held_as_inputs(*graph_, held), task);
}

}  // namespace ndfn::job
