#include "job/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "job/computation.hpp"
#include "job/non_finite.hpp"
#include "job/operands/named_axes.hpp"
#include "job/plan/plan.hpp"
#include "job/plan/typing.hpp"
#include "job/resolve.hpp"
#include "job/result.hpp"
#include "job/shared_outputs.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

void add_provenance(const Request& request, const Resolved& job, const std::string& step,
                    io::Result& result) {
  std::vector<io::Scalar> inputs;
  for (const Operand& operand : job.operands) {
    if (!operand.name.starts_with("--")) inputs.emplace_back(operand.name + "=" + operand.text);
  }
  const auto add_option = [&](const std::string& name, const std::optional<std::string>& text) {
    if (text) inputs.emplace_back(name + "=" + *text);
  };
  add_option("--where", request.where);
  if (job.recipe.fill && !request.upstream) add_option("--fill", request.fill.value_or("nan"));
  if (request.raw) inputs.emplace_back("--raw");
  for (const std::string& name : request.unchecked) add_option("--ignore-coords", name);
  add_option("--deriv", request.deriv);
  add_option("--upstream", request.upstream);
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
      request.dtype.value_or(value.is_condition ? condition_type(destination) : plan.dtype);
  if (request.where && !request.fill && !request.upstream && !is_floating(dtype)) {
    throw Error(
        fmt::format("a masked {} result needs --fill, since it cannot hold NaN", name_of(dtype)));
  }
  return dtype;
}

// A gradient has the axes that its operand has in its file.
std::vector<io::Result> plan_results(const Request& request, const Resolved& job, const Plan& plan,
                                     io::Grid grid) {
  const Recipe& recipe = job.recipe;
  Dims shape = plan.shape;
  if (recipe.upstream) {
    const Operand& variable = job.operands[recipe.variable.value()];
    shape = variable.own_axes ? variable.own_axes->shape : variable.source->shape();
    grid = variable.grid;
  }
  const Order order = order_of_results(job.destinations, request.order, plan.order);
  const Dims grain = grain_of(job.operands, shape);
  std::vector<io::Result> results;
  for (std::size_t i = 0; i < recipe.values.size(); ++i) {
    const DType dtype =
        stored_type(request, plan, recipe.graph[recipe.values[i]], job.destinations[i]);
    io::Result& result = results.emplace_back(
        result_at(job.destinations[i], {dtype, shape, order}, request.storage, grain));
    if (!holds_metadata(result.destination)) continue;
    place_on_grid(result, grid, grain);
    add_provenance(request, job, job.steps[i], result);
  }
  return results;
}

// Their sinks come later.
std::vector<Output> plan_outputs(const Request& request, const Resolved& job,
                                 std::span<io::Result> results) {
  const bool may_have_missing =
      std::any_of(job.operands.begin(), job.operands.end(),
                  [](const Operand& operand) { return operand.has_missing; });
  const auto floats = [](const io::Result& result) { return is_floating(result.array.dtype); };
  if (request.fill && !request.where && std::all_of(results.begin(), results.end(), floats)) {
    throw Error(
        "--fill has no effect on a floating result without --where; missing elements stay NaN");
  }
  const std::optional<double> fill =
      request.fill ? job.operands[job.recipe.fill.value()].number : std::nullopt;
  std::vector<Output> targets;
  for (io::Result& result : results) {
    targets.push_back({result.destination.is_file() ? result.destination.label() : "the result",
                       nullptr,
                       declare_missing(result, may_have_missing && !request.upstream, fill,
                                       request.where.has_value())});
  }
  return targets;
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
    operand = open_operand(operand.name, operand.text, log, {share, request.raw});
  }
}

Report carry_out(const Request& request, const Log& log, const Gate& gate) {
  Resolved job = resolve(request, log);
  check_storage_options(request.storage, job.destinations);
  SharedOutputs shared_outputs(job.destinations, request.output_options, request.settings.ranks);
  io::Outputs* outputs = shared_outputs.own();
  open_operands(request, job.operands, log);
  apply_operand_types(job.recipe, job.operands);

  const io::Grid grid = match_named_axes(job.recipe, job.operands, request.unchecked);
  const Plan plan = plan_of(job.recipe, job.operands);
  Report report;
  report.results = plan_results(request, job, plan, grid);
  std::vector<Output> targets = plan_outputs(request, job, report.results);
  std::vector<DType> stored;
  for (const io::Result& result : report.results) stored.push_back(result.array.dtype);
  Computation computation(job.recipe, job.operands, plan.shape, stored, request.settings);
  if (outputs != nullptr) io::Outputs::check_space(report.results);
  for (const std::string& text : ambiguities(job.recipe, job.operands, plan.shape))
    remark(text, request, report, log);

  report.plan = describe(job, report.results, request.settings);
  if (request.dry_run || report.failed_check) return report;
  for (const std::string& line : report.plan) log.detail(line);
  shared_outputs.wait_for_all();  // since a file cannot be opened while it grows
  read_unchanged(job.operands, [&] {
    const auto sinks = outputs != nullptr ? outputs->create(report.results) : std::vector<Sink*>{};
    for (std::size_t i = 0; i < sinks.size(); ++i) targets[i].sink = sinks[i];
    report.counts = std::move(computation).run(targets, log);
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
