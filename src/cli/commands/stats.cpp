// ndfn stats OPERAND
#include <fmt/core.h>

#include <utility>

#include "base/utf8.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/file_list.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/values.hpp"
#include "io/print/text_sink.hpp"
#include "job/summary.hpp"
#include "job/syntax/placeholders.hpp"

namespace ndfn::cli {
namespace {

struct Figure {
  std::string key;
  std::string text;
  Json json;
};

std::vector<Figure> figures_of(const job::Summary& summary, int digits) {
  std::vector<Figure> figures;
  const auto add = [&](const std::string& key, long double value, DType dtype) {
    const bool rounds = digits > 0 && is_floating(dtype) && std::isfinite(value);
    figures.push_back({key,
                       rounds ? fmt::format("{:.{}g}", static_cast<double>(value), digits)
                              : io::element_text(value, dtype),
                       json_of(value, dtype)});
  };
  if (summary.part) figures.push_back({"part", std::string(*summary.part), *summary.part});
  const engine::Statistics& statistics = summary.statistics;
  const engine::Moments& finite = statistics.finite;
  add("count", statistics.count(), DType::int64);
  add("missing", statistics.missing, DType::int64);
  add("nan", statistics.nan, DType::int64);
  add("inf", statistics.inf, DType::int64);
  add("min", finite.count > 0 ? finite.min : NAN, summary.dtype);
  add("max", finite.count > 0 ? finite.max : NAN, summary.dtype);
  add("mean", statistics.mean(), DType::float64);
  add("std", finite.deviation(), DType::float64);
  add("sum", statistics.sum(), DType::float64);
  return figures;
}

// So that no spreadsheet takes a file's name for a formula.
std::string cell_for_file(const std::string& file) {
  return printable(file.find_first_of("=+-@#\"") == 0 ? "./" + file : file);
}

class StatsCommand {
 public:
  explicit StatsCommand(Parser& parser) {
    parser.flag("--json", json_, "Print one object for programs, or one a line for each file");
    parser.option(
        {"--where", "COND", "Only where this holds; names are those of the operand's file, or x"},
        pattern_.where);
    parser.option(part_option, part_, parse_part);
    parser.option(digits_option, digits_, parse_digits);
    file_list_.declare(parser);
    CommonOptions common;
    common.declare(parser);
    pattern_.operands = parser.parse_operands(1);
    inspection_ = common.apply();
  }

  int execute() {
    const auto files = file_list_.files();
    if (!files) {
      job::refuse_placeholders(pattern_);
      const std::vector<Figure> figures = figures_for(pattern_);
      std::string lines;
      for (const Figure& figure : figures)
        lines += fmt::format("{:<9}{}\n", figure.key, figure.text);
      print(json_ ? line_of(with_figures(Json::object(), figures)) : lines);
      return exit_done;
    }
    job::require_placeholders(pattern_);
    int status = exit_done;
    for (const std::string& file : *files) {
      try {
        print_row(file, figures_for(job::request_for(pattern_, file)));
      } catch (const Error& error) {
        log_error(error.what());
        if (json_) print(line_of({{"input", file}, {"error", error.what()}}));
        status = exit_error;
        if (!file_list_.keeps_going()) break;
      }
    }
    return status;
  }

 private:
  [[nodiscard]] std::vector<Figure> figures_for(const job::Request& request) const {
    return figures_of(job::summary_of(inspection_, request.operands[0], request.where, part_),
                      digits_);
  }

  static Json with_figures(Json object, std::span<const Figure> figures) {
    for (const Figure& figure : figures) object[figure.key] = figure.json;
    return object;
  }

  // All rows have the same columns, so a part is named only in JSON.
  void print_row(const std::string& file, std::span<const Figure> figures) {
    if (json_) return print(line_of(with_figures({{"input", file}}, figures)));
    std::string header = "file";
    std::string row = cell_for_file(file);
    for (const Figure& figure : figures) {
      if (figure.key == "part") continue;
      header += "\t" + figure.key;
      row += "\t" + figure.text;
    }
    print((std::exchange(has_header_, true) ? "" : header + "\n") + row + "\n");
  }

  job::Request pattern_;  // which has only the operand and the condition
  FileListOptions file_list_;
  job::Inspection inspection_;
  std::optional<ComplexPart> part_;
  int digits_ = 0;
  bool json_ = false;
  bool has_header_ = false;
};

int print_statistics(Parser& parser) {
  return StatsCommand(parser).execute();
}

}  // namespace

const Command stats_command{
    "stats",
    "OPERAND",
    "Count and summarise the values",
    "Counts all elements, and those that are missing, NaN and infinite. Gives the least, greatest, "
    "mean and sum of the finite values, and their standard deviation with ddof 0. Of complex "
    "values it takes the modulus, or another part.",
    "ndfn stats era.nc:/tp --where 'tp > 0' --sel time=2020\n"
    "ndfn stats '{}:/x' --each runs/*.h5\n"
    "ndfn erf x.npy -o - | ndfn stats - --json",
    print_statistics};

}  // namespace ndfn::cli
