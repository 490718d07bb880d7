#include "job/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <deque>

#include "job/non_finite.hpp"
#include "job/operands/widths.hpp"
#include "job/plan/ambiguities.hpp"
#include "job/plan/gradient.hpp"
#include "job/plan/results.hpp"
#include "job/plan/typing.hpp"
#include "job/printed_list.hpp"
#include "job/shared_outputs.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

std::vector<std::string> describe(const Resolved& job, std::span<const io::Result> results,
                                  const engine::Settings& settings) {
  std::vector<std::string> lines{"formula: " + job.spelling};
  for (const Operand& operand : job.operands) {
    if (operand.name.empty()) continue;
    const std::string left =
        operand.is_axis ? operand.name + " :" : operand.declaration().spelling() + " ";
    lines.push_back(fmt::format("{}= {}: {} {}", left, operand.text,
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
  for (const Operand& operand : operands) {
    if (request.settings.ranks != nullptr && reads_a_pipe(operand.text))
      throw Error(operand.label() + ": several ranks cannot read one pipe; save it to a file");
  }
  open_all(operands, Selector::parse_all(request.selections), log,
           {share, request.raw, request.settings.threads});
}

// The fill and the upstream, unless they are operands of the formula too.
void place_options(Resolved& job, const formula::AxisNames& names, math::Isa isa) {
  for (const std::optional<std::size_t> index : {job.recipe.fill, job.upstream}) {
    if (!job.recipe.has_own_shapes || !index || !job.operands[*index].is_of_option) continue;
    Recipe unfilled = job.recipe;
    unfilled.fill.reset();
    place_on_result(job.operands[*index], typed(unfilled, job.operands, isa, names).extents[0]);
  }
}

Report carry_out(const Request& request, const Log& log, const Gate& gate) {
  Resolved job = resolve(request, log);
  check_storage_options(request.storage, job.destinations);
  if (request.output_options.zarr_version)
    require_capability(Option::zarr_format, io::Capability::versions, job.destinations);
  const auto is_text = [](const io::Destination& one) {
    return one.is_printed() || one.has(io::Capability::columns);
  };
  if (request.output_options.digits != 0 && std::ranges::none_of(job.destinations, is_text)) {
    throw Error(
        fmt::format("{} is for values that are printed, or written to a table", Option::digits));
  }
  // A list is printed once it is all there.
  const std::span<io::Destination> files(
      job.destinations.data(),
      job.prints_a_list() || request.receiver ? 0 : job.destinations.size());
  io::OutputOptions options = request.output_options;
  options.threads = request.settings.threads;
  options.waits = !request.dry_run;
  options.on_long_wait = [&log](const std::string& path) {
    log.warn("waiting for another run that writes " + path);
  };
  SharedOutputs shared_outputs(files, options, request.settings.ranks);
  io::Outputs* outputs = shared_outputs.own();
  open_operands(request, job.operands, log);

  const Frame frame = match_named_axes(job.recipe, job.operands, request.unchecked);
  const formula::AxisNames names = names_for_reductions(job.recipe, frame, job.operands);
  place_options(job, names, request.settings.isa);
  Recipe recipe = typed(job.recipe, job.operands, request.settings.isa, names);
  const std::vector<std::string> doubts = ambiguities(job.recipe, recipe, frame, job.operands);
  if (job.upstream)
    recipe = as_gradient(std::move(recipe), job.variable.value(), *job.upstream, job.operands);
  Report report;
  report.results = plan_results(request, job, recipe, frame);
  if (request.fill) fill_empty_reductions(recipe, job.operands);
  std::vector<DType> stored;
  for (const io::Result& result : report.results) stored.push_back(result.array.dtype);
  const Computation computation(recipe, job.operands, stored, request.settings);
  std::vector<Output> planned = plan_outputs(request, job, computation, report.results);
  std::optional<PrintedList> list;
  if (job.prints_a_list() && !request.receiver) list.emplace(report.results, job.places);
  if (outputs != nullptr) outputs->check(report.results);
  for (const std::string& text : doubts) remark(text, request, report, log);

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
    std::vector<Sink*> sinks;
    if (outputs != nullptr) sinks = list ? list->create() : outputs->create(report.results);
    if (request.receiver) sinks = request.receiver(report.results);
    for (std::size_t i = 0; i < sinks.size(); ++i) planned[i].sink = sinks[i];
    Stages stages = computation.plan(planned, log);
    for (std::string& line : stages.lines()) log.detail(report.plan.emplace_back(std::move(line)));
    report.counts = std::move(stages).run();
  });
  shared_outputs.wait_for_all();
  if (outputs != nullptr) list ? list->print(request.output_options) : outputs->finish();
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
