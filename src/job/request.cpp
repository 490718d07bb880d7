#include "job/request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "job/computation.hpp"
#include "job/plan.hpp"
#include "job/resolve.hpp"
#include "job/result.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// All outputs share the tiles, and so the order.
Order order_of_results(const Request& request, const Resolved& job, const Plan& plan) {
  const auto& destinations = job.destinations;
  if (destinations[0].kind == io::Destination::Kind::text) return Order::c;
  const bool allowed = std::all_of(destinations.begin(), destinations.end(), allows_f_order);
  return request.order.value_or(allowed ? plan.order : Order::c);
}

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
  if (request.where && !request.upstream) add_option("--fill", request.fill.value_or("nan"));
  add_option("--deriv", request.deriv);
  add_option("--upstream", request.upstream);
  result.attributes.push_back({"ndfn_formula", {job.spelling}, true});
  result.attributes.push_back({"ndfn_inputs", inputs});
  if (!step.empty()) result.attributes.push_back({"ndfn_step", {step}, true});
}

std::vector<io::Result> plan_results(const Request& request, const Resolved& job,
                                     const Plan& plan) {
  const Recipe& recipe = job.recipe;
  const Dims& shape =
      recipe.upstream ? job.operands[recipe.variable.value()].source->shape() : plan.shape;
  std::vector<io::Result> results;
  for (std::size_t i = 0; i < recipe.values.size(); ++i) {
    const DType dtype = request.dtype.value_or(
        recipe.graph[recipe.values[i]].is_condition ? DType::boolean : plan.dtype);
    if (request.where && !request.fill && !request.upstream && !is_floating(dtype)) {
      throw Error(
          fmt::format("a masked {} result needs --fill, since it cannot hold NaN", name_of(dtype)));
    }
    results.push_back(
        result_at(job.destinations[i], {dtype, shape, order_of_results(request, job, plan)}));
    add_provenance(request, job, job.steps[i], results.back());
  }
  return results;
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
  lines.push_back(
      fmt::format("{} kernels on {} threads", name_of(settings.target), settings.threads));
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

std::string new_non_finite(const engine::Counts& counts) {
  const Dims first = counts.first_new.value_or(Dims{});
  return fmt::format("finite inputs gave {} NaN and {} infinite results{}", counts.new_nan,
                     counts.new_inf, first.empty() ? "" : ", first at index " + to_string(first));
}

void write_results(Computation computation, const Request& request, Report& report,
                   const Log& log) {
  const auto sinks = io::create_sinks(report.results, request.overwrite);
  std::vector<Target> targets;
  for (std::size_t i = 0; i < sinks.size(); ++i) {
    targets.push_back(
        {sinks.size() == 1 ? "the result" : report.results[i].destination.label(), sinks[i].get()});
  }
  const engine::Counts& counts = report.counts = std::move(computation).run(targets, log);
  const bool has_new = counts.new_nan + counts.new_inf > 0;
  for (std::size_t i = 0; i < sinks.size(); ++i) {
    if (!(has_new && request.strict && report.results[i].destination.is_file())) sinks[i]->finish();
  }
  log.detail(fmt::format("{} elements: {} masked, {} on the careful path", counts.elements,
                         counts.masked, counts.careful));
  if (has_new) remark(new_non_finite(counts), request, report, log);
}

}  // namespace

Report run(const Request& request, const Log& log) {
  Resolved job = resolve(request, log);
  // Before the operands, since opening those can drain a pipe.
  io::check_destinations(job.destinations, request.overwrite);
  for (Operand& operand : job.operands) operand = open_operand(operand.name, operand.text, log);

  const Plan plan = plan_of(job.recipe, job.operands);
  Report report;
  report.results = plan_results(request, job, plan);
  std::vector<DType> stored;
  for (const io::Result& result : report.results) stored.push_back(result.array.dtype);
  Computation computation(job.recipe, job.operands, plan.shape, stored, request.settings);
  for (const std::string& text : ambiguities(job.recipe, job.operands, plan.shape))
    remark(text, request, report, log);

  report.plan = describe(job, report.results, request.settings);
  if (request.dry_run || report.failed_check) return report;
  for (const std::string& line : report.plan) log.detail(line);
  write_results(std::move(computation), request, report, log);
  return report;
}

}  // namespace ndfn::job
