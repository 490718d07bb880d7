#include "job/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <deque>

#include "base/options.hpp"
#include "job/computation.hpp"
#include "job/non_finite.hpp"
#include "job/operands/named_axes.hpp"
#include "job/plan/gradient.hpp"
#include "job/plan/plan.hpp"
#include "job/plan/typing.hpp"
#include "job/resolve.hpp"
#include "job/result.hpp"
#include "job/shared_outputs.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// The keys in ndfn_inputs are part of the stored format, so no front end has a say in them. They
// look like flags, which cmake/layers.cmake refuses here, so their mark is kept apart.
void add_provenance(const Request& request, const Resolved& job, const Recipe& recipe,
                    const std::string& step, io::Result& result) {
  const std::string option_mark = "--";
  std::vector<io::Scalar> inputs;
  for (const Operand& operand : job.operands) {
    if (!operand.is_of_option) inputs.emplace_back(operand.name + "=" + operand.text);
  }
  const auto add_option = [&](const std::string& key, const std::optional<std::string>& text) {
    if (text) inputs.emplace_back(option_mark + key + "=" + *text);
  };
  add_option("where", request.where);
  if (recipe.fill) add_option("fill", request.fill.value_or("nan"));
  if (request.raw) inputs.emplace_back(option_mark + "raw");
  for (const std::string& name : request.unchecked) add_option("ignore-coords", name);
  add_option("deriv", request.deriv);
  add_option("upstream", request.upstream);
  result.attributes.push_back({"ndfn_formula", {job.spelling}, true});
  result.attributes.push_back({"ndfn_inputs", inputs});
  if (!step.empty()) result.attributes.push_back({"ndfn_step", {step}, true});
}

// The chunks of the first operand that has them and the result's shape.
Dims grain_of(std::span<const Operand> operands, const Dims& shape) {
  for (const Operand& operand : operands) {
    const Storage& storage = operand.source->storage();
    if (storage.shape() == shape && !storage.chunks.empty()) return storage.chunks;
  }
  return {};
}

DType stored_type(const Request& request, const Plan& plan, const formula::Node& value,
                  const io::Destination& destination) {
  const DType dtype =
      request.dtype.value_or(value.type.is_test ? condition_type(destination) : plan.dtype);
  if (request.where && !request.fill && value.reduce() == nullptr && !is_floating(dtype)) {
    throw Error(fmt::format("a masked {} result needs {}, since it cannot hold NaN", name_of(dtype),
                            Option::fill));
  }
  return dtype;
}

std::vector<io::Result> plan_results(const Request& request, const Resolved& job,
                                     const Recipe& recipe, const Plan& plan, io::Grid grid) {
  Dims shape = plan.shape;
  if (recipe.shaped_like) {
    const Operand& model = job.operands[*recipe.shaped_like];
    shape = model.own_axes ? model.own_axes->shape : model.source->shape();
    grid = model.grid;
  }
  const Order order = order_of_results(job.destinations, request.order, plan.order);
  const Dims grain = grain_of(job.operands, shape);
  std::vector<io::Result> results;
  const formula::NodeIds& values = recipe.graph.roots.values;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const DType dtype = stored_type(request, plan, recipe.graph[values[i]], job.destinations[i]);
    io::Result& result = results.emplace_back(
        result_at(job.destinations[i], {dtype, shape, order}, request.storage, grain));
    if (!holds_metadata(result.destination)) continue;
    place_on_grid(result, grid, grain);
    add_provenance(request, job, recipe, job.steps[i], result);
  }
  return results;
}

// Their sinks come later. A reduction skips missing elements, and so has none.
std::vector<Output> plan_outputs(const Request& request, const Resolved& job, const Recipe& recipe,
                                 std::span<io::Result> results) {
  const bool may_have_missing =
      std::any_of(job.operands.begin(), job.operands.end(),
                  [](const Operand& operand) { return operand.has_missing; });
  const auto floats = [](const io::Result& result) { return is_floating(result.array.dtype); };
  if (request.fill && !request.where && std::all_of(results.begin(), results.end(), floats)) {
    throw Error(
        fmt::format("{} has no effect on a floating result without {}; missing elements stay NaN",
                    Option::fill, Option::where));
  }
  const std::optional<double> fill =
      request.fill ? job.operands[job.recipe.fill.value()].number : std::nullopt;
  std::vector<Output> planned;
  for (io::Result& result : results) {
    const formula::NodeId value = recipe.graph.roots.values[planned.size()];
    const bool is_reduced = recipe.graph[value].reduce() != nullptr;
    planned.push_back({result.destination.is_file() ? result.destination.label() : "the result",
                       nullptr,
                       declare_missing(result, may_have_missing && !is_reduced, fill,
                                       request.where.has_value())});
  }
  return planned;
}

std::vector<std::string> describe(const Resolved& job, std::span<const io::Result> results,
                                  const engine::Settings& settings) {
  std::vector<std::string> lines{"formula: " + job.spelling};
  for (const Operand& operand : job.operands) {
    lines.push_back(fmt::format("{} = {}: {} {}", operand.name, operand.text,
                                name_of(operand.source->dtype()),
                                to_string(operand.source->shape())));
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    const io::RawArray& array = results[i].array;
    lines.push_back(fmt::format(
        "{} -> {}: {} {} in {} order, {} bytes", job.steps[i].empty() ? "result" : job.steps[i],
        results[i].destination.label(), name_of(array.dtype), to_string(array.shape),
        static_cast<char>(array.order), array.bytes()));
  }
  lines.push_back(fmt::format(
      "{} kernels on {} threads",
      settings.device.is_cpu() ? std::string(name_of(settings.isa)) : to_string(settings.device),
      settings.threads));
  return lines;
}

// Has the storage that a result's sink will have, but for the size of its buffers.
class UncreatedSink final : public Sink {
 public:
  explicit UncreatedSink(const io::Result& result)
      : Sink({result.array.dtype, Layout::contiguous(result.array.shape, result.array.order),
              result.chunks, !result.destination.is_file()},
             result.array.order) {}

  void write(const Box& /*box*/, const std::byte* /*data*/) override {
    throw std::logic_error("a dry run cannot write");
  }
};

// For a dry run, which creates no result. Only the root rank has sinks.
std::vector<std::string> foreseen_stages(const Computation& computation,
                                         std::vector<Output> planned,
                                         std::span<const io::Result> results, bool has_sinks) {
  std::deque<UncreatedSink> sinks;
  for (std::size_t i = 0; has_sinks && i < results.size(); ++i)
    planned[i].sink = &sinks.emplace_back(results[i]);
  return computation.plan(planned, {}).lines();
}

// A remark is a warning or, under --strict, the reason to publish nothing.
void remark(const std::string& text, const Request& request, Report& report, const Log& log) {
  if (request.strict && !report.failed_check) {
    report.failed_check = text;
  } else {
    log.warn(text);
  }
}

void log_counts(const Request& request, Report& report, const Log& log) {
  const engine::Counts& counts = report.counts;
  log.detail(fmt::format("{} elements: {} masked, {} missing, {} on the careful path",
                         counts.elements, counts.masked, counts.missing, counts.careful));
  if (counts.new_nan + counts.new_inf > 0) remark(new_non_finite(counts), request, report, log);
}

void open_operands(const Request& request, std::span<Operand> operands, const Log& log) {
  const std::int64_t share =
      request.settings.memory / 2 / std::max<std::int64_t>(std::ssize(operands), 1);
  for (Operand& operand : operands) {
    if (request.settings.ranks != nullptr && reads_a_pipe(operand.text))
      throw Error(operand.label() + ": several ranks cannot read one pipe; save it to a file");
    operand = opened(std::move(operand), log, {share, request.raw});
  }
}

Report carry_out(const Request& request, const Log& log, const Gate& gate) {
  Resolved job = resolve(request, log);
  check_storage_options(request.storage, job.destinations);
  SharedOutputs shared_outputs(job.destinations, request.output_options, request.settings.ranks);
  io::Outputs* outputs = shared_outputs.own();
  open_operands(request, job.operands, log);

  const io::Grid grid = match_named_axes(job.recipe, job.operands, request.unchecked);
  const Plan plan = plan_of(job.recipe, job.operands);
  Recipe recipe = typed(job.recipe, job.operands, request.settings.isa);
  if (job.upstream)
    recipe = as_gradient(std::move(recipe), *job.upstream, job.operands, plan.shape);
  Report report;
  report.results = plan_results(request, job, recipe, plan, grid);
  std::vector<Output> planned = plan_outputs(request, job, recipe, report.results);
  std::vector<DType> stored;
  for (const io::Result& result : report.results) stored.push_back(result.array.dtype);
  const Computation computation(std::move(recipe), job.operands, plan.shape, stored,
                                request.settings);
  if (outputs != nullptr) io::Outputs::check_space(report.results);
  for (const std::string& text : ambiguities(job.recipe, job.operands, plan.shape))
    remark(text, request, report, log);

  report.plan = describe(job, report.results, request.settings);
  if (report.failed_check) return report;
  if (request.dry_run) {
    for (std::string& line :
         foreseen_stages(computation, planned, report.results, outputs != nullptr))
      report.plan.push_back(std::move(line));
    return report;
  }
  for (const std::string& line : report.plan) log.detail(line);
  shared_outputs.wait_for_all();  // since a file cannot be opened while it grows
  read_unchanged(job.operands, [&] {
    const auto sinks = outputs != nullptr ? outputs->create(report.results) : std::vector<Sink*>{};
    for (std::size_t i = 0; i < sinks.size(); ++i) planned[i].sink = sinks[i];
    Stages stages = computation.plan(planned, log);
    for (std::string& line : stages.lines()) log.detail(report.plan.emplace_back(std::move(line)));
    report.counts = std::move(stages).run();
  });
  shared_outputs.wait_for_all();
  if (outputs != nullptr) outputs->finish();
  log_counts(request, report, log);
  if (report.failed_check || outputs == nullptr) return report;
  outputs->prepare();
  gate([&] { outputs->publish(); });
  return report;
}

}  // namespace

bool prints_arrays(const Request& request) {
  const auto is_pipe = [](const std::string& text) { return text == "-" || text.ends_with("=-"); };
  return !request.dry_run && (request.outputs.empty() ||
                              std::any_of(request.outputs.begin(), request.outputs.end(), is_pipe));
}

Report run(const Request& request, const Log& log, const Gate& gate) {
  const auto start = std::chrono::steady_clock::now();
  engine::Ranks* ranks = request.settings.ranks;
  Report report;
  const auto work = [&] { report = carry_out(request, log, gate); };
  ranks != nullptr ? ranks->together(work) : work();
  for (io::Result& result : report.results) result.grid = {};  // which keeps the inputs open
  report.effort = {ranks != nullptr ? ranks->size() : 1, request.settings.threads,
                   std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
  return report;
}

}  // namespace ndfn::job
