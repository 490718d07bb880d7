#include "job/computation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/run.hpp"
#include "formula/derivative.hpp"
#include "formula/fold.hpp"
#include "job/hoist.hpp"
#include "job/spool.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

using formula::NodeId;
using formula::NodeIds;

void log_task(const engine::Task& task, const Hoisted& hoisted, const engine::Settings& settings,
              const Log& log) {
  const engine::Tiling tiling = engine::plan_tiles(task, settings);
  log.detail(fmt::format("{} steps on {} registers for each element, and {} hoisted",
                         task.program.steps.size(), task.program.register_count, hoisted.values));
  log.detail(fmt::format("{} tiles of {}, in blocks of {}", tiling.tile_count(),
                         to_string(tiling.tile_shape()), engine::block_size(task, settings)));
}

}  // namespace

Computation::Computation(Recipe recipe, std::vector<Operand> operands, const Dims& shape,
                         std::span<const DType> stored, const engine::Settings& settings)
    : recipe_(std::move(recipe)),
      operands_(std::move(operands)),
      shape_(shape),
      settings_(settings) {
  if (recipe_.upstream) {
    recipe_.fill = operands_.size();
    operands_.push_back(Operand::of_number("--fill", "0", 0));
  }
  in_use_.resize(operands_.size());
  for (const std::size_t i : recipe_.arguments()) in_use_[i] = true;
  for (const std::size_t i : recipe_.companions()) in_use_[i] = true;
  for (const NodeId& value : recipe_.values) {
    causes_.push_back(recipe_.graph.inputs_of({&value, 1}));
    if (recipe_.upstream) causes_.back().push_back(*recipe_.upstream);
  }
  NodeIds written = recipe_.values;
  if (recipe_.condition) written.push_back(*recipe_.condition);

  if (recipe_.variable) differentiate(*recipe_.variable);
  choose_grades(stored);
  std::vector<std::optional<double>> numbers;
  for (const Operand& operand : operands_) numbers.push_back(operand.number);
  formula::fold_constants(recipe_.graph, numbers, settings_.target);
  formula::require_whole_numbers(recipe_.graph, written);
}

void Computation::differentiate(std::size_t variable) {
  formula::Graph& graph = recipe_.graph;
  for (const NodeId value : recipe_.values) {
    if (graph[value].is_condition) throw Error("a condition has no derivative");
  }
  recipe_.values = formula::derivatives(graph, recipe_.values, graph.input(variable));
  for (NodeId& value : recipe_.values) {
    if (recipe_.upstream) value = graph.call("*", {graph.input(*recipe_.upstream), value});
  }
}

// A call needs only float32's accuracy if it is stored that way and nothing else reads it. The mask
// is a program of its own, so it has no say, and cannot change an element's bits.
void Computation::choose_grades(std::span<const DType> stored) {
  formula::Graph& graph = recipe_.graph;
  const std::vector<bool> reached = graph.reached_from(recipe_.values);
  std::vector<bool> is_read(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    for (const NodeId argument : graph[id].arguments)
      is_read[argument] = is_read[argument] || reached[id];
  }
  for (std::size_t i = 0; i < stored.size(); ++i) {
    NodeId& value = recipe_.values[i];
    if (stored[i] == DType::float32 && !is_read[value]) value = graph.in_single_grade(value);
  }
}

std::vector<engine::Input> Computation::fitted_inputs(Order order, bool summed) const {
  const std::int64_t share =
      settings_.memory / (4 * std::max<std::int64_t>(std::ssize(operands_), 1));
  std::vector<engine::Input> inputs;
  for (std::size_t i = 0; i < operands_.size(); ++i) {
    const SourcePtr source = in_use_[i] ? operands_[i].source : number_source(0);
    const std::string label = operands_[i].label();
    inputs.push_back({label, with_context(label, [&] {
                        return fitted(summed ? seekable(source) : source, shape_, order, share);
                      })});
  }
  return inputs;
}

engine::Counts Computation::run(const std::vector<Target>& targets, const Log& log) && {
  engine::Task task{shape_, {}, {}, {}, {}, recipe_.fill};
  for (std::size_t i = 0; i < targets.size(); ++i) {
    task.outputs.push_back({targets[i].label, targets[i].sink, causes_[i]});
  }
  const auto piped = std::find_if(task.outputs.begin(), task.outputs.end(), [](const auto& output) {
    return output.sink->storage().sequential;
  });
  if (!task.is_summed() || piped == task.outputs.end()) return run_task(std::move(task), log);

  // Sums are completed in no fixed order, so a pipe gets them afterwards.
  Sink& pipe = *piped->sink;
  const Scratch sums =
      Scratch::anywhere({pipe.storage().dtype, pipe.storage().shape(), pipe.order()});
  piped->sink = sums.sink.get();
  const engine::Counts counts = run_task(std::move(task), log);
  engine::copy(*sums.source, pipe, settings_);
  return counts;
}

engine::Counts Computation::run_task(engine::Task task, const Log& log) {
  if (element_count(shape_) == 0) {  // Sums of no terms may still be due.
    for (const engine::Output& output : task.outputs) {
      const Storage& storage = output.sink->storage();
      constexpr std::uint64_t zero = 0;
      const auto zeros =
          memory_source(storage.dtype, reinterpret_cast<const std::byte*>(&zero), {}, nullptr);
      engine::copy(*broadcast_source(zeros, storage.shape()), *output.sink, settings_);
    }
    return {};
  }
  task.inputs = fitted_inputs(task.order(), task.is_summed());
  NodeIds roots = recipe_.values;
  if (recipe_.condition) roots.push_back(*recipe_.condition);
  const Hoisted hoisted = hoist(recipe_.graph, roots, task.inputs, shape_, settings_);
  settings_.memory -= hoisted.bytes;

  task.program = formula::compile(recipe_.graph, recipe_.values);
  if (recipe_.condition) task.condition = formula::compile(recipe_.graph, {&*recipe_.condition, 1});
  spool_misfits(task, settings_, log);
  log_task(task, hoisted, settings_, log);
  engine::Counts counts = engine::run(task, settings_);
  counts.careful += hoisted.careful;
  return counts;
}

}  // namespace ndfn::job
