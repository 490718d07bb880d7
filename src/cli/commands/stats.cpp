// ndfn stats OPERAND
#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/values.hpp"
#include "io/print/text_sink.hpp"

namespace ndfn::cli {
namespace {

int print_statistics(Parser& parser) {
  bool json = false;
  parser.flag("--json", json, "Print one object for programs");
  std::optional<ComplexPart> part;
  parser.option(part_option, part, parse_part);
  CommonOptions common;
  common.declare(parser);
  const std::string text = parser.parse_operands(1)[0];
  const job::Inspection inspection = common.apply();
  job::Operand operand = inspection.open(text);
  const auto part_name = job::take_part(operand, part);
  const engine::Statistics statistics = inspection.statistics_of(operand);

  Json report = Json::object();
  std::string lines;
  const auto add = [&](const std::string& key, long double value, DType dtype) {
    report[key] = json_of(value, dtype);
    lines += fmt::format("{:<9}{}\n", key, io::element_text(value, dtype));
  };
  if (part_name) {
    report["part"] = *part_name;
    lines += fmt::format("{:<9}{}\n", "part", *part_name);
  }
  const engine::Moments& finite = statistics.finite;
  add("count", statistics.count(), DType::int64);
  add("missing", statistics.missing, DType::int64);
  add("nan", statistics.nan, DType::int64);
  add("inf", statistics.inf, DType::int64);
  add("min", finite.count > 0 ? finite.min : NAN, operand.source->dtype());
  add("max", finite.count > 0 ? finite.max : NAN, operand.source->dtype());
  add("mean", statistics.mean(), DType::float64);
  add("std", finite.deviation(), DType::float64);
  print(json ? line_of(report) : lines);
  return exit_done;
}

}  // namespace

const Command stats_command{
    "stats",
    "OPERAND",
    "Count and summarise the values",
    "Counts all elements, and those that are missing, NaN and infinite. Gives the least, greatest "
    "and mean of the finite values, and their standard deviation with ddof 0. Of complex values it "
    "takes the modulus, or another part.",
    "ndfn stats era.nc:/tp\nndfn erf x.npy -o - | ndfn stats - --json",
    print_statistics};

}  // namespace ndfn::cli
