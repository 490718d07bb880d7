#include "job/computation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/ranks/ranks.hpp"
#include "engine/run.hpp"
#include "engine/scan.hpp"
#include "formula/passes/derivative.hpp"
#include "formula/passes/fold.hpp"
#include "io/remote_sink.hpp"
#include "job/operands/spool.hpp"
#include "job/plan/hoist.hpp"
#include "job/plan/missing_outputs.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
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

// Whether its chunks are other than consecutive runs of the array.
bool has_patchwork_chunks(const Output& target) {
  if (target.sink == nullptr) return false;
  const Storage& storage = target.sink->storage();
  return !storage.chunks.empty() &&
         !Layout{storage.chunks, storage.layout.strides}.is_contiguous(Order::c);
}

// A missing element adds nothing to a gradient.
engine::MissingValue missing_value_for(const Output& target, DType dtype, bool is_gradient) {
  ElementBytes element{};
  if (is_gradient) return {element, false};
  if (target.missing.element || !is_floating(dtype)) return target.missing;
  const double nan = std::numeric_limits<double>::quiet_NaN();
  store_as(&nan, 1, dtype, element.data());
  return {element, false};
}

// Gives the other ranks remote sinks for the root rank's sinks, and returns those.
std::vector<std::unique_ptr<Sink>> share_sinks(engine::Task& task, engine::Ranks* ranks) {
  if (ranks == nullptr) return {};
  Message descriptions;
  for (const engine::Output& output : task.outputs) {
    if (ranks->is_root()) io::describe(*output.sink, descriptions);
  }
  MessageReader described = ranks->from_root(descriptions);
  std::vector<std::unique_ptr<Sink>> remote_sinks;
  for (engine::Output& output : task.outputs) {
    if (!ranks->is_root())
      output.sink = remote_sinks.emplace_back(io::remote_sink_for(described)).get();
  }
  return remote_sinks;
}

}  // namespace

Computation::Computation(Recipe recipe, std::vector<Operand> operands, const Dims& shape,
                         std::span<const DType> stored, const engine::Settings& settings)
    : recipe_(std::move(recipe)),
      operands_(std::move(operands)),
      shape_(shape),
      stored_(stored.begin(), stored.end()),
      settings_(settings) {
  if (recipe_.upstream) {
    recipe_.fill = operands_.size();
    operands_.push_back(Operand::of_number("--fill", "0", 0));
  }
  mark_operands_in_use();
  for (const NodeId& value : recipe_.values) {
    causes_.push_back(recipe_.graph.inputs_of({&value, 1}));
    if (recipe_.upstream) causes_.back().push_back(*recipe_.upstream);
  }
  const NodeIds written = recipe_.roots();
  for (const NodeId value : recipe_.values) {
    if (recipe_.variable && recipe_.graph[value].is_condition)
      throw Error("a condition has no derivative");
  }

  std::vector<bool> can_be_missing;
  for (const Operand& operand : operands_) can_be_missing.push_back(operand.has_missing);
  missing_ = find_missing_outputs(recipe_, can_be_missing);
  undifferentiated_ = recipe_.values;
  if (recipe_.variable) differentiate(*recipe_.variable);
  step_in_result_type(stored);
  choose_grades(stored);
  origins_.graph = recipe_.graph;
  origins_.isa = settings_.isa;
  std::vector<std::optional<double>> numbers;
  for (const Operand& operand : operands_) numbers.push_back(operand.number);
  formula::fold_constants(recipe_.graph, numbers, settings_.isa);
  formula::require_whole_numbers(recipe_.graph, written);
}

// A missing element of a plain mask counts as false, and one of a fill is stored as NaN. Any other
// may leave results missing.
void Computation::mark_operands_in_use() {
  in_use_.resize(operands_.size());
  std::vector<std::size_t> computed_from = recipe_.arguments();
  if (recipe_.upstream) computed_from.push_back(*recipe_.upstream);
  if (const auto& condition = recipe_.condition; condition && recipe_.graph[*condition].is_call()) {
    for (const std::size_t i : recipe_.graph.inputs_of({&*condition, 1}))
      computed_from.push_back(i);
  }
  for (const std::size_t i : computed_from) in_use_[i] = true;
  for (std::size_t i = 0; i < operands_.size(); ++i) operands_[i].has_missing &= in_use_[i];
  for (const std::size_t i : recipe_.companions()) in_use_[i] = true;
}

void Computation::differentiate(std::size_t variable) {
  formula::Graph& graph = recipe_.graph;
  recipe_.values = formula::derivatives(graph, recipe_.values, graph.input(variable),
                                        &origins_.derivative_origins);
  for (NodeId& value : recipe_.values) {
    if (recipe_.upstream) value = graph.call("*", {graph.input(*recipe_.upstream), value});
  }
}

// A function such as nextafter has a hidden entry for each narrower type.
void Computation::step_in_result_type(std::span<const DType> stored) {
  const auto type = std::find_if(stored.begin(), stored.end(), is_floating);
  for (NodeId id = 0; type != stored.end() && id < recipe_.graph.size(); ++id) {
    formula::Node& node = recipe_.graph.edit(id);
    if (!node.is_call()) continue;
    const std::string name = fmt::format("{}:{}", node.function->name, name_of(*type));
    if (const math::Function* narrower = math::find_any_function(name)) node.function = narrower;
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
    if (stored[i] == DType::float32 && !is_read[value]) value = graph.for_float32(value);
  }
}

std::vector<engine::Input> Computation::fitted_inputs(Order order, bool in_any_order) const {
  const std::int64_t share =
      settings_.memory / (4 * std::max<std::int64_t>(std::ssize(operands_), 1));
  std::vector<engine::Input> inputs;
  for (std::size_t i = 0; i < operands_.size(); ++i) {
    const SourcePtr source = in_use_[i] ? operands_[i].source : number_source(0);
    const std::string label = operands_[i].label();
    const auto fit = [&] {
      return fitted(in_any_order ? seekable(source) : source, shape_, order, share);
    };
    inputs.push_back({label, with_context(label, fit), operands_[i].has_missing});
  }
  return inputs;
}

engine::Counts Computation::run(const std::vector<Output>& targets, const Log& log) && {
  const Operand* variable = recipe_.upstream ? &operands_[recipe_.variable.value()] : nullptr;
  const Dims stored_shape = variable != nullptr ? variable->source->shape() : shape_;
  const std::optional<AxisMap> own_axes = variable != nullptr ? variable->own_axes : std::nullopt;
  const bool summed = stored_shape != shape_;
  const bool in_any_order =
      summed || std::any_of(targets.begin(), targets.end(), has_patchwork_chunks);

  // A sink that cannot take the tiles as they come gets a copy of the whole result afterwards.
  std::vector<std::pair<const Output*, Scratch>> detours;
  engine::Task task{shape_, {}, {}, {}, {}, recipe_.fill};
  for (std::size_t i = 0; i < targets.size(); ++i) {
    Sink* sink = targets[i].sink;
    if (sink != nullptr && (own_axes || (in_any_order && sink->storage().sequential) ||
                            (summed && !sink->storage().chunks.empty()))) {
      detours.emplace_back(&targets[i],
                           Scratch::anywhere({stored_[i], stored_shape, sink->order()}));
      sink = detours.back().second.sink.get();
    }
    task.outputs.push_back(
        {targets[i].label, sink, causes_[i],
         missing_value_for(targets[i], stored_[i], variable != nullptr),
         [this, i](std::span<const double> causes) { return explain(i, causes); }});
  }
  const engine::Counts counts = run_task(std::move(task), in_any_order, log);
  for (const auto& detour : detours) {
    const SourcePtr whole =
        own_axes ? mapped_source(detour.second.source, *own_axes) : detour.second.source;
    with_context(detour.first->label,
                 [&] { engine::copy(*whole, *detour.first->sink, settings_); });
  }
  return counts;
}

std::string Computation::explain(std::size_t output, std::span<const double> causes) const {
  std::map<std::size_t, double> inputs;
  for (std::size_t i = 0; i < causes.size(); ++i) inputs[causes_[output][i]] = causes[i];
  return origins_.explain(undifferentiated_[output], recipe_.values[output], inputs);
}

engine::Counts Computation::run_task(engine::Task task, bool in_any_order, const Log& log) {
  if (element_count(shape_) == 0) {  // Sums of no terms may still be due.
    for (const engine::Output& output : task.outputs) {
      if (output.sink == nullptr) continue;
      const Storage& storage = output.sink->storage();
      constexpr std::uint64_t zero = 0;
      const auto zeros =
          memory_source(storage.dtype, reinterpret_cast<const std::byte*>(&zero), {}, nullptr);
      with_context(output.label, [&] {
        engine::copy(*broadcast_source(zeros, storage.shape()), *output.sink, settings_);
      });
    }
    return {};
  }
  const auto remote_sinks = share_sinks(task, settings_.ranks);
  task.inputs = fitted_inputs(task.order(), in_any_order || settings_.ranks != nullptr);
  engine::Settings alone = settings_;
  alone.ranks = nullptr;
  const Hoisted hoisted = hoist(recipe_.graph, recipe_.roots(), task.inputs, shape_, alone);
  settings_.memory -= hoisted.bytes;

  task.program = program();
  if (recipe_.condition) task.condition = formula::compile(recipe_.graph, {&*recipe_.condition, 1});
  if (!missing_.empty()) task.missing = formula::compile(recipe_.graph, missing_);
  for (const engine::Output& output : task.outputs)
    warn_of_large_chunk(output.label, output.sink->storage(), settings_, log);
  spool_misfits(
      task.inputs, task.order(), [&] { return engine::plan_tiles(task, settings_); }, settings_,
      log);
  log_task(task, hoisted, settings_, log);
  engine::Counts counts = engine::run(task, settings_);
  counts.careful += hoisted.careful;
  return counts;
}

}  // namespace ndfn::job
