// ndfn diff A B
#include <fmt/core.h>

#include <array>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/values.hpp"
#include "io/print/text_sink.hpp"
#include "job/operands/named_axes.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

using Pair = std::array<job::Operand, 2>;

struct Verdict {
  bool is_equal;
  std::string text;
  Json details = {{"different", nullptr}, {"worst", nullptr}};
};

void add_worst(const Pair& pair, const engine::Comparison& comparison,
               const engine::Mismatch& worst, Verdict& verdict) {
  const long double distance = std::abs(worst.value - worst.reference);
  const bool is_finite = std::isfinite(distance);
  const double absolute = is_finite ? distance : INFINITY;
  const double relative = is_finite ? distance / std::abs(worst.reference) : INFINITY;
  const double ulp = comparison.steps_between(worst.value, worst.reference);
  const DType a = pair[0].source->dtype();
  const DType b = pair[1].source->dtype();
  verdict.text +=
      fmt::format("worst at {}: {} against {}", to_string(worst.position),
                  io::element_text(worst.value, a), io::element_text(worst.reference, b));
  verdict.text += is_finite ? fmt::format(" (absolute {:.3g}, relative {:.3g}, {:.3g} ULP)\n",
                                          absolute, relative, ulp)
                            : "\n";
  verdict.details["worst"] = {
      {"index", json_of(worst.position)}, {"a", json_of(worst.value, a)},
      {"b", json_of(worst.reference, b)}, {"absolute", json_of(absolute)},
      {"relative", json_of(relative)},    {"ulp", json_of(ulp)},
  };
}

Verdict compare(const job::Inspection& inspection, const Pair& pair,
                const engine::Tolerance& tolerance) {
  const Dims& shape = pair[0].source->shape();
  if (const Dims& other = pair[1].source->shape(); shape != other) {
    return {false,
            fmt::format("the shapes differ: {} against {}\n", to_string(shape), to_string(other))};
  }
  const engine::Comparison comparison = inspection.comparison_of(pair, tolerance);
  const std::int64_t count = comparison.beyond_tolerance();
  Verdict verdict{count == 0,
                  fmt::format("{} of {} elements differ{}{}\n", count, element_count(shape),
                              count == 1 ? "s" : "",
                              tolerance.is_exact() ? "" : " by more than the tolerance")};
  verdict.details["different"] = count;
  if (const auto& worst = comparison.worst()) add_worst(pair, comparison, *worst, verdict);
  return verdict;
}

int print_differences(Parser& parser) {
  std::optional<double> absolute;
  std::optional<double> relative;
  std::optional<double> ulp;
  bool json = false;
  parser.option({"--atol", "X", "Allow this distance"}, absolute, parse_tolerance);
  parser.option({"--rtol", "X", "Allow this times the size of B's element, besides"}, relative,
                parse_tolerance);
  parser.option({"--ulp", "X", "Instead, allow so many steps of the coarser floating type"}, ulp,
                parse_tolerance);
  parser.flag("--json", json, "Print one object for programs");
  job::Unchecked unchecked;
  parser.repeated_option(ignore_coords_option, unchecked);
  CommonOptions common;
  common.declare(parser);
  const std::vector<std::string> texts = parser.parse_operands(2);
  if (ulp && (absolute || relative)) throw Error("--ulp cannot go with --atol or --rtol");
  if (job::reads_standard_input(texts[0]) && job::reads_standard_input(texts[1]))
    throw Error("standard input ('-') can be only one of the operands");
  const job::Inspection inspection = common.apply();
  std::vector<job::Operand> both = inspection.open(texts);
  Pair pair{std::move(both[0]), std::move(both[1])};

  const Json shapes =
      Json::array({json_of(pair[0].source->shape()), json_of(pair[1].source->shape())});
  const auto conflict = job::match_for_comparison(pair, unchecked, inspection.log);
  Verdict verdict = compare(inspection, pair, {absolute.value_or(0), relative.value_or(0), ulp});
  if (conflict) {
    verdict.is_equal = false;
    verdict.text.insert(0, printable(*conflict) + "\n");
    verdict.details["coordinates"] = *conflict;
  }
  if (json) {
    Json report{{"equal", verdict.is_equal}, {"shapes", shapes}};
    report.update(verdict.details);
    print(line_of(report));
  } else if (verdict.is_equal ? common.is_verbose() : !common.is_quiet()) {
    print(verdict.text);
  }
  return verdict.is_equal ? exit_done : exit_check_failed;
}

}  // namespace

const Command diff_command{
    "diff",
    "OPERAND OPERAND",
    "Compare two arrays",
    "Compares the values of A, the first operand, with those of B, whatever their types and "
    "formats, and complex ones by the modulus of their difference. Named axes are matched, and NaN "
    "equals NaN. If the shapes, the coordinates or any "
    "elements differ, it shows the worst and exits with 1. With -q it shows nothing, and with -v "
    "also the worst within the tolerance.",
    "ndfn diff new.h5:/y old.npy --rtol 1e-12\nndfn diff single.npy double.npy --ulp 1",
    print_differences};

}  // namespace ndfn::cli
