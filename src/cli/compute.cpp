// ndfn FUNCTION OPERAND...
#include <fmt/core.h>

#include <chrono>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/values.hpp"
#include "engine/run.hpp"
#include "job/request.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

constexpr std::int64_t most_threads = 4096;
constexpr std::int64_t largest_block = std::int64_t{1} << 30;

// The options that need converting before they join the request.
struct ComputeOptions {
  std::optional<std::string> dtype, order, threads, block, memory;
  bool json = false;
  bool quiet = false;
  bool verbose = false;
};

void declare(Parser& parser, job::Request& request, ComputeOptions& options) {
  parser.positionals("OPERAND", request.operands,
                     "A number, x.npy, run.h5:/x, either with an index such as [0,::2], or -");
  parser.option("-o,--output", "SPEC", request.output,
                "y.npy, out.h5[:/name], or - for NPY on standard output; default: print");
  parser.flag("--overwrite", request.overwrite, "Allow replacing the named array");
  parser.option("--where", "OPERAND", request.where, "Compute only where this is not 0 or NaN");
  parser.option("--fill", "OPERAND", request.fill, "What the other elements get; default: NaN");
  parser.option("--dtype", "TYPE", options.dtype, "How the result is stored, by NumPy's name");
  parser.option("--order", "C|F", options.order, "The layout of an NPY result");
  parser.option("--threads", "N", options.threads, "Default: one for each CPU of this job");
  parser.option("--block", "N", options.block, "Elements that a kernel takes at a time");
  parser.option("--memory", "SIZE", options.memory, "The bound on buffers; default: 64M");
  parser.flag("--json", options.json, "Print a report for programs");
  parser.flag("-q,--quiet", options.quiet, "No warnings");
  parser.flag("-v,--verbose", options.verbose, "Also log the plan and the counts");
}

void convert(const ComputeOptions& options, job::Request& request) {
  const auto set = [](auto& target, std::string_view name, const auto& text, auto parse) {
    if (text) target = with_context(name, [&] { return parse(*text); });
  };
  engine::Settings& settings = request.settings;
  settings.threads = engine::default_threads();
  settings.target = math::chosen_target();
  set(request.dtype, "--dtype", options.dtype, parse_dtype);
  set(request.order, "--order", options.order, parse_order);
  set(settings.memory, "--memory", options.memory, parse_size);
  set(settings.threads, "--threads", options.threads,
      [](std::string_view text) { return static_cast<int>(parse_count(text, most_threads)); });
  set(settings.block, "--block", options.block, [](std::string_view text) {
    return static_cast<std::size_t>(parse_count(text, largest_block));
  });
}

Json report_json(const job::Report& report, const engine::Settings& settings, double seconds) {
  io::ArrayInfo output;
  output.name = report.destination.name;
  output.type = name_of(report.result.dtype);
  output.element_size = size_of(report.result.dtype);
  output.shape = report.result.shape;
  output.order = report.result.order;
  const engine::Counts& counts = report.counts;
  return {
      {"outputs", Json::array({array_json(report.destination.path, output)})},
      {"counts",
       {{"elements", counts.elements},
        {"masked", counts.masked},
        {"missing", counts.missing},
        {"new_nan", counts.new_nan},
        {"new_inf", counts.new_inf}}},
      {"careful", counts.careful},
      {"device", "cpu"},
      {"simd", name_of(settings.target)},
      {"threads", settings.threads},
      {"seconds", seconds},
  };
}

}  // namespace

int compute_command(const math::Function& function, Arguments arguments) {
  job::Request request;
  request.function = &function;
  ComputeOptions options;
  Parser parser(std::string(function.name),
                fmt::format("{}: {}\nDomain: {}\nSpecial values: {}\n", job::signature_of(function),
                            function.definition, function.domain, function.special_values));
  declare(parser, request, options);
  if (!parser.parse(arguments)) return exit_done;
  convert(options, request);
  const job::Log log = make_log(options.verbose ? Verbosity::verbose
                                : options.quiet ? Verbosity::quiet
                                                : Verbosity::normal);

  const auto start = std::chrono::steady_clock::now();
  const job::Report report = job::run(request, log);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (options.json) {
    const Json json = report_json(report, request.settings, elapsed.count());
    with_context("the result is written, but not the report",
                 [&] { (report.destination.is_file() ? print : print_aside)(line_of(json)); });
  }
  return exit_done;
}

}  // namespace ndfn::cli
