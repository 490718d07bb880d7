// ndfn eval FORMULA NAME=OPERAND..., and its shorthand ndfn FUNCTION OPERAND...
#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/file_list.hpp"
#include "cli/options.hpp"
#include "cli/process.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "cli/values.hpp"
#include "formula/syntax/lexer.hpp"
#include "io/publish/recovery.hpp"
#include "job/batch/batch_plan.hpp"
#include "job/syntax/placeholders.hpp"

namespace ndfn::cli {
namespace {

constexpr std::int64_t largest_block = std::int64_t{1} << 30;

void declare_request(Parser& parser, job::Request& request) {
  parser.repeated_option({"-o,--output", "[STEP=]SPEC",
                          "y.npy, out.npz, .h5, .nc or .zarr with [:NAME], .csv, .tsv, .txt, or - "
                          "for NPY; default: print"},
                         request.outputs);
  parser.flag("--overwrite", request.output_options.overwrite, "Allow replacing the named array");
  parser.option({"--from", "FILE", "Take names that nothing else defines from this file"},
                request.from);
  parser.option({"--where", "COND", "Compute only where this formula or operand holds"},
                request.where);
  parser.option({"--fill", "OPERAND", "What the other elements get; default: NaN"}, request.fill);
  parser.option({"--deriv", "NAME", "The derivative with respect to that operand"}, request.deriv);
  parser.option({"--upstream", "OPERAND", "With --deriv: weights, for a sum in NAME's shape"},
                request.upstream);
  parser.option({"--dtype", "TYPE", "How the result is stored, by NumPy's name",
                 "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 "
                 "complex64 complex128"},
                request.dtype, parse_dtype);
  parser.option({"--pack", "TYPE:S,O", "Store integers, with that scale and offset"},
                request.storage.packing, parse_packing);
  parser.option(digits_option, request.output_options.digits, parse_digits);
  parser.option({"--zarr-format", "2|3", "The version of a new Zarr store; default: 3", "2 3"},
                request.output_options.zarr_version, parse_zarr_version);
  parser.option({"--order", "C|F", "The layout of an NPY or NPZ result", "C F"}, request.order,
                parse_order);
  parser.option(
      {"--compress", "CODEC[:L]", "gzip, or for HDF5 and Zarr zstd; default level: 1", "gzip zstd"},
      request.storage.compression, parse_compression);
  parser.option({"--chunks", "A,B", "The chunks of an HDF5 or Zarr result"}, request.storage.chunks,
                parse_chunks);
  parser.flag("--checksum", request.storage.checksum, "Store a checksum with each chunk");
  parser.repeated_option({"--attr", "[STEP:]KEY=VALUE", "An attribute on an HDF5 or Zarr result"},
                         request.storage.attributes);
  parser.repeated_option(ignore_coords_option, request.unchecked);
  parser.flag("--sync", request.output_options.sync, "Also flush a new file to disk");
  parser.flag("--strict", request.strict, "Fail on new NaN or inf, or an ambiguous broadcast");
  parser.flag("--dry-run", request.dry_run, "Print the plan, and compute nothing");
}

class ComputeCommand {
 public:
  explicit ComputeCommand(Parser& parser) {
    declare_request(parser, request());
    file_list_.declare(parser);
    parser.flag("--skip-existing", batch_.skip_existing, "Do nothing where the array is there");
    parser.flag("--update", request().updates, "Redo only results that are absent or out of date");
    parser.flag("--json", json_, "Print a report for programs");
    parser.option({"--device", "cpu|cuda[:N]", "Where the kernels run; default: cpu", "cpu cuda"},
                  device_, parse_device);
    parser.option({"--block", "N", "Elements that a kernel takes at a time"}, block_,
                  [](std::string_view text) { return parse_count(text, largest_block); });
    common_.declare(parser);
  }

  job::Request& request() { return batch_.pattern; }

  int execute() {
    const job::Inspection common = common_.apply(job::prints_arrays(request()));
    io::repair_policy().changes_files = !request().dry_run;
    request().raw = common.raw;
    request().settings = common.settings;
    request().settings.block = block_;
    with_context("--device", [&] { require_device(device_); });
    if (engine::Ranks* ranks = ranks_of_process()) {
      request().output_options.is_relayed = true;
      if (ranks->size() > 1) request().settings.ranks = ranks;
    }
    request().settings.device = device_;
    // It takes two for one's copies to overlap the other's kernels.
    if (!device_.is_cpu()) request().settings.threads = std::max(common.settings.threads, 2);
    request().selections = common.selections;
    if (request().dtype && request().storage.packing)
      throw Error("--pack gives the type already; leave out --dtype");
    if (request().updates && batch_.skip_existing)
      throw Error("give either --update or --skip-existing");
    request().output_options.overwrite |= request().updates;
    if (auto files = file_list_.files()) {
      batch_.files = std::move(*files);
      batch_.keep_going = file_list_.keeps_going();
      return run_each(common.log);
    }
    job::refuse_placeholders(request());
    job::Outcome outcome;
    if (!(batch_.skip_existing || request().updates) || !job::is_done(request()))
      outcome.report = job::run(request(), common.log);
    return report_outcome(outcome, request(), json_, common.log);
  }

 private:
  int run_each(const job::Log& log) {
    int status = exit_done;
    std::size_t ended = 0;
    std::size_t failed = 0;
    const auto tell = [&](const job::Outcome& outcome) {
      status = std::max(status, report_outcome(outcome, request(), json_, log));
      ++ended;
      failed += outcome.has_failed() ? 1 : 0;
    };
    ProgressBar bar("files");
    // Unlike a pass's, this bar would stay while values are printed.
    const bool has_bar = common_.shows_progress(false) && !job::prints_arrays(request());
    job::run(batch_, {log, tell, [&](double done, double total) {
                        if (has_bar) bar.update(done, total);
                      }});
    const std::size_t files = batch_.files.size();
    if (ended < files) {
      log.warn(fmt::format("stopped with {} of {} files left; --keep-going goes on past a failure",
                           files - ended, files));
    } else if (failed > 1) {
      log.warn(fmt::format("{} of {} files failed", failed, files));
    }
    return status;
  }

  job::Batch batch_;
  FileListOptions file_list_;
  CommonOptions common_;
  std::optional<std::size_t> block_;
  Device device_;
  bool json_ = false;
};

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

int apply_formula(Parser& parser) {
  std::optional<std::string> file;
  parser.option({"-f,--file", "FILE", "Read the formula from a file, with # for comments"}, file);
  ComputeCommand command(parser);
  job::Request& request = command.request();
  request.operands = parser.parse(true);
  if (file) {
    request.formula = read_formula(*file);
    request.formula_file = *file;
  } else {
    if (request.operands.empty()) throw Error("eval needs a formula; see 'ndfn eval --help'");
    request.formula = {request.operands.front()};
    request.operands.erase(request.operands.begin());
  }
  return command.execute();
}

int apply_function(Parser& parser) {
  ComputeCommand command(parser);
  command.request().operands = parser.parse();
  command.request().function = math::find_function(parser.command());
  return command.execute();
}

}  // namespace

const Command function_command{
    "FUNCTION",
    "OPERAND...",
    "Apply a function to each element",
    "Applies the function to each element. The operands broadcast, and take the names of its "
    "arguments in --where and --deriv.",
    R"(ndfn yn 3 x.npy -o y.npy
ndfn yn run.h5:/n run.h5:/x --where 'x > 0' -o out.h5:/y
ndfn log_ndtr '{}:/z' -o 'out/{stem}.h5:/logp' --each runs/*.h5)",
    apply_function};

const Command eval_command{
    "eval",
    "FORMULA NAME=OPERAND...",
    "Apply a formula, with sums and derivatives",
    "A formula has Python's operators, where(c, a, b), pi, e, inf, nan, named steps, deriv(f, x), "
    "and the functions and reductions that 'ndfn functions' lists. It may end in a list. "
    "n:=OPERAND makes an axis of its own, and t:time,lat=OPERAND names an operand's axes.",
    R"(ndfn eval 'jinc(k*r)**2' r=r.npy k=2.5 -o psf.npy
ndfn eval 'f = sum(jn(n, k)/n, n); f, deriv(f, k)' n:='arange(1,50)' k=2
ndfn eval 'a = t - mean(t, time), s = std(t, time)' --from era.nc -o out.nc)",
    apply_formula};

}  // namespace ndfn::cli
