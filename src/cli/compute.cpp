// ndfn eval FORMULA NAME=OPERAND..., and its shorthand ndfn FUNCTION OPERAND...
#include <algorithm>
#include <chrono>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/description.hpp"
#include "cli/json.hpp"
#include "cli/values.hpp"
#include "engine/run.hpp"
#include "formula/lexer.hpp"
#include "job/request.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

constexpr std::string_view operand_forms =
    "A number, x.npy, run.h5:/x, run.h5:/@k, linspace(0,1,9), any with an index such as [::2], or "
    "-";

constexpr std::string_view formula_help = R"(Applies a formula to each element, in one pass.

A formula has Python's operators, where(c, a, b), pi, e, inf, nan, named steps, and the
functions that 'ndfn functions' lists.

  ndfn eval '(2*j1(k*r)/(k*r))**2' r=r.npy k=2.5 -o psf.npy
  ndfn eval 't = k*r; a = j0(t); b = y0(t)' k=2 r=r.npy -o a=out.h5:/a -o b=out.h5:/b
  ndfn eval 'a*exp(-x/tau)' a=3 tau=2 x=x.npy --deriv tau --upstream residual.npy
)";

constexpr std::int64_t most_threads = 4096;
constexpr std::int64_t largest_block = std::int64_t{1} << 30;

// The options that need converting before they join the request.
struct ComputeOptions {
  std::optional<std::string> dtype, order, compress, chunks, threads, block, memory;
  bool json = false;
  bool quiet = false;
  bool verbose = false;
};

void declare(Parser& parser, job::Request& request, ComputeOptions& options) {
  parser.repeated_option(
      "-o,--output", "[STEP=]SPEC", request.outputs,
      "y.npy, out.npz[:name], out.h5[:/name], or - for NPY on standard output; default: print");
  parser.flag("--overwrite", request.output_options.overwrite, "Allow replacing the named array");
  parser.option("--where", "COND", request.where,
                "Compute only where this formula or operand holds");
  parser.option("--fill", "OPERAND", request.fill, "What the other elements get; default: NaN");
  parser.option("--deriv", "NAME", request.deriv, "The derivative with respect to that operand");
  parser.option("--upstream", "OPERAND", request.upstream,
                "With --deriv: weight by this, and sum into NAME's shape");
  parser.option("--dtype", "TYPE", options.dtype, "How the result is stored, by NumPy's name");
  parser.option("--order", "C|F", options.order, "The layout of an NPY or NPZ result");
  parser.option("--compress", "gzip|zstd[:L]", options.compress,
                "For HDF5; NPZ takes gzip. Default level: 1");
  parser.option("--chunks", "A,B,...", options.chunks, "The chunks of an HDF5 result");
  parser.flag("--checksum", request.storage.checksum,
              "Store a Fletcher-32 checksum with each chunk");
  parser.repeated_option("--attr", "KEY=VALUE", request.storage.attributes,
                         "An attribute on an HDF5 result");
  parser.flag("--raw", request.raw, "No netCDF unpacking, and no missing values");
  parser.flag("--sync", request.output_options.sync, "Also flush a new file to disk");
  parser.option("--threads", "N", options.threads, "Default: one for each CPU of this job");
  parser.option("--block", "N", options.block, "Elements that a kernel takes at a time");
  parser.option("--memory", "SIZE", options.memory, "The bound on buffers; default: 64M");
  parser.flag("--strict", request.strict, "Fail on new NaN or infinity, or an ambiguous broadcast");
  parser.flag("--dry-run", request.dry_run, "Print the plan, and compute nothing");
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
  set(request.storage.compression, "--compress", options.compress, parse_compression);
  set(request.storage.chunks, "--chunks", options.chunks, parse_chunks);
  set(settings.memory, "--memory", options.memory, parse_size);
  set(settings.threads, "--threads", options.threads,
      [](std::string_view text) { return static_cast<int>(parse_count(text, most_threads)); });
  set(settings.block, "--block", options.block, [](std::string_view text) {
    return static_cast<std::size_t>(parse_count(text, largest_block));
  });
}

Json output_json(const io::Result& result) {
  io::ArrayInfo output;
  output.name = result.destination.name;
  output.type = name_of(result.array.dtype);
  output.element_size = size_of(result.array.dtype);
  output.shape = result.array.shape;
  output.order = result.array.order;
  return array_json(result.destination.path, output);
}

Json report_json(const job::Report& report, const engine::Settings& settings, double seconds) {
  Json outputs = Json::array();
  for (const io::Result& result : report.results) {
    if (!report.failed_check) outputs.push_back(output_json(result));
  }
  const engine::Counts& counts = report.counts;
  return {
      {"outputs", outputs},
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

formula::Text read_formula(const std::string& path) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  return with_context(path, [&] {
    std::string content =
        io::File::open(path)->read_text(byte_order_mark.size() + formula::longest_formula + 1);
    if (content.starts_with(byte_order_mark)) content.erase(0, byte_order_mark.size());
    if (content.find('\0') != std::string::npos)
      throw Error("it is UTF-16 or binary; save the formula as UTF-8");
    return formula::Text{content, path};
  });
}

int execute(job::Request& request, const ComputeOptions& options) {
  convert(options, request);
  const job::Log log = make_log(options.verbose ? Verbosity::verbose
                                : options.quiet ? Verbosity::quiet
                                                : Verbosity::normal);

  const auto start = std::chrono::steady_clock::now();
  const job::Report report = job::run(request, log);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (report.failed_check) log_error("--strict: " + *report.failed_check);
  if (options.json) {
    Json json = report_json(report, request.settings, elapsed.count());
    if (request.dry_run) json["dry_run"] = true;
    const auto is_file = [](const io::Result& result) { return result.destination.is_file(); };
    const bool output_is_free =
        request.dry_run || std::all_of(report.results.begin(), report.results.end(), is_file);
    with_context("the work is done, but not the report",
                 [&] { (output_is_free ? print : print_aside)(line_of(json)); });
  } else if (request.dry_run) {
    for (const std::string& line : report.plan) print(printable(line) + "\n");
  }
  return report.failed_check ? exit_check_failed : exit_done;
}

}  // namespace

int eval_command(Arguments arguments) {
  job::Request request;
  ComputeOptions options;
  std::optional<std::string> file;
  Parser parser("eval", std::string(formula_help));
  parser.positionals("FORMULA NAME=OPERAND", request.operands, std::string(operand_forms));
  parser.option("-f,--file", "FILE", file,
                "Read the formula from a file, which may have # comments");
  declare(parser, request, options);
  if (!parser.parse(arguments, true)) return exit_done;
  if (file) {
    request.formula = read_formula(*file);
  } else {
    if (request.operands.empty()) throw Error("eval needs a formula; see 'ndfn eval --help'");
    request.formula = {request.operands.front()};
    request.operands.erase(request.operands.begin());
  }
  return execute(request, options);
}

int compute_command(const math::Function& function, Arguments arguments) {
  job::Request request;
  request.function = &function;
  ComputeOptions options;
  Parser parser(std::string(function.name), description_of(function));
  parser.positionals("OPERAND", request.operands, std::string(operand_forms));
  declare(parser, request, options);
  return parser.parse(arguments) ? execute(request, options) : exit_done;
}

}  // namespace ndfn::cli
