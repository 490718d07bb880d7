#include "job/plan/main_pass.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/ranks/ranks.hpp"
#include "engine/run.hpp"
#include "engine/scan.hpp"
#include "io/remote_sink.hpp"
#include "job/operands/spool.hpp"
#include "job/plan/hoist.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

// A sink that cannot take the tiles as they come gets a copy of the whole result afterwards.
struct Detour {
  std::string label;
  Sink* sink;
  TemporaryPtr temporary;
};

// Whether its chunks are other than consecutive runs of the array.
bool has_patchwork_chunks(const engine::Output& output) {
  if (output.sink == nullptr) return false;
  const Storage& storage = output.sink->storage();
  return !storage.chunks.empty() &&
         !Layout{storage.chunks, storage.layout.strides}.is_contiguous(Order::c);
}

// Whether the tiles must be other than consecutive runs of the array.
bool needs_any_order(const engine::Task& task, const engine::Settings& settings) {
  if (const auto& reduction = task.outputs[0].reduction)
    return reduction->is_in_order() || !engine::has_room_for_all_accumulators(task, settings);
  return std::any_of(task.outputs.begin(), task.outputs.end(), has_patchwork_chunks);
}

// Gives the other ranks remote sinks for the root rank's sinks, and returns those.
std::vector<std::shared_ptr<Sink>> share_sinks(engine::Task& task, engine::Ranks* ranks) {
  if (ranks == nullptr) return {};
  Message descriptions;
  for (const engine::Output& output : task.outputs) {
    if (ranks->is_root()) io::describe(*output.sink, descriptions);
  }
  MessageReader described = ranks->from_root(descriptions);
  std::vector<std::shared_ptr<Sink>> remote_sinks;
  for (engine::Output& output : task.outputs) {
    if (!ranks->is_root())
      output.sink = remote_sinks.emplace_back(io::remote_sink_for(described)).get();
  }
  return remote_sinks;
}

void log_task(const engine::Task& task, std::size_t hoisted, const engine::Settings& settings,
              const Log& log) {
  const engine::Tiling tiling = engine::plan_tiles(task, settings);
  log.detail(fmt::format("steps for each element: {}, on {} registers; hoisted values: {}",
                         task.program.steps.size(), task.program.register_count, hoisted));
  log.detail(fmt::format("{} tiles of {}, in blocks of {}", tiling.tile_count(),
                         to_string(tiling.tile_shape()), engine::block_size(task, settings)));
}

class StagePlanner {
 public:
  StagePlanner(MainPass pass, engine::Settings settings, const Log& log, Stages& stages)
      : pass_(std::move(pass)),
        task_{pass_.shape, {},         {}, std::move(pass_.outputs),
              {},          pass_.fill, {}, pass_.order_of_terms},
        settings_(std::move(settings)),
        log_(log),
        in_any_order_(needs_any_order(task_, settings_)),
        stages_(stages) {}

  void plan() && {
    take_detours();
    element_count(task_.shape) == 0 ? add_empty_pass() : add_pass();
    for (const Detour& detour : detours_) add_return(detour);
  }

 private:
  void take_detours() {
    for (engine::Output& output : task_.outputs) {
      places_.push_back(output.label);
      if (output.sink == nullptr || !needs_detour(output.sink->storage())) continue;
      const TemporaryPtr temporary =
          Temporary::anywhere({output.sink->storage().dtype, pass_.shape, output.sink->order()});
      pass_.temporaries.push_back(temporary);
      detours_.push_back({output.label, output.sink, temporary});
      output.sink = &temporary->sink();
      places_.back() = temporary->description();
    }
  }

  [[nodiscard]] bool needs_detour(const Storage& sink) const {
    return pass_.output_axes || (in_any_order_ && sink.sequential);
  }

  // Reductions of no terms may still be due, which the root rank writes alone.
  void add_empty_pass() {
    const std::string text = description();
    std::erase_if(task_.outputs,
                  [](const engine::Output& output) { return output.sink == nullptr; });
    stages_.add(text, [task = task_, temporaries = pass_.temporaries, settings = settings_] {
      for (const TemporaryPtr& temporary : temporaries) temporary->create();
      return engine::run(task, settings);
    });
  }

  void add_pass() {
    auto remote_sinks = share_sinks(task_, settings_.ranks);
    fit_inputs();
    const auto hoisting = Hoisting::plan(pass_.graph, task_, settings_, stages_);
    settings_.memory -= hoisting->bytes();
    for (const engine::Output& output : task_.outputs)
      warn_of_large_chunk(output.label, output.sink->storage(), settings_, log_);
    spool_misfits(
        task_.inputs, task_.order(), [this] { return engine::plan_tiles(task_, settings_); },
        settings_, stages_, log_);
    const std::string text = description();
    stages_.add(text, [task = std::move(task_), remote_sinks = std::move(remote_sinks), hoisting,
                       temporaries = pass_.temporaries, settings = settings_,
                       is_copy = pass_.is_copy, &log = log_]() mutable {
      for (const TemporaryPtr& temporary : temporaries) temporary->create();
      hoisting->restore_failed_calls(task);
      log_task(task, hoisting->value_count(), settings, log);
      engine::Counts counts = engine::run(task, settings);
      if (is_copy) counts.elements = counts.masked = counts.missing = 0;
      return counts;
    });
  }

  void fit_inputs() {
    const std::int64_t share =
        settings_.memory / (4 * std::max<std::int64_t>(std::ssize(pass_.inputs), 1));
    for (engine::Input& input : pass_.inputs) {
      if (in_any_order_ || settings_.ranks != nullptr) spool_if_piped(input, stages_);
      fit(input, task_.shape, task_.order(), share, stages_);
    }
    task_.inputs = std::move(pass_.inputs);
  }

  void add_return(const Detour& detour) {
    stages_.add(fmt::format("copy {} from {}", detour.label, detour.temporary->description()),
                [detour, axes = pass_.output_axes, settings = settings_] {
                  const SourcePtr whole =
                      axes ? mapped_source(detour.temporary, *axes) : detour.temporary;
                  with_context(detour.label, [&] { engine::copy(*whole, *detour.sink, settings); });
                  return engine::Counts{};
                });
  }

  [[nodiscard]] std::string description() const {
    const std::string shape = to_string(task_.shape);
    const std::string places = fmt::format("{}", fmt::join(places_, " and "));
    if (pass_.is_copy) return fmt::format("copy the reduced values of {} to {}", shape, places);
    if (!task_.accumulates())
      return fmt::format("compute the formula over {} into {}", shape, places);
    const Extent results =
        Extent(task_.shape).without(task_.outputs[0].reduction.value().dropped_axes());
    return fmt::format("compute terms over {}, reduced to {}, into {}", shape,
                       to_string(results.shape()), places);
  }

  MainPass pass_;
  engine::Task task_;
  engine::Settings settings_;
  const Log& log_;
  bool in_any_order_;
  std::vector<Detour> detours_;
  std::vector<std::string> places_;  // where the pass puts each output
  Stages& stages_;
};

}  // namespace

void MainPass::fill_with(double number) {
  fill = inputs.size();
  inputs.push_back({"the fill", number_source(number)});
}

void plan_stages(MainPass pass, engine::Settings settings, const Log& log, Stages& stages) {
  StagePlanner(std::move(pass), std::move(settings), log, stages).plan();
}

}  // namespace ndfn::job
