// ndfn plot OPERAND...
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "cli/values.hpp"
#include "formula/syntax/number.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"
#include "plot/chart/series.hpp"
#include "plot/picture/layout.hpp"
#include "plot/picture/picture_file.hpp"
#include "plot/terminal/screen.hpp"

namespace ndfn::cli {
namespace {

// NaNs unless the text is two numbers with a comma between.
std::array<double, 2> parse_pair(std::string_view text) {
  const auto parts = job::split(text, ',');
  if (parts.size() != 2) return {NAN, NAN};
  const auto number = [](std::string_view part) {
    return formula::parse_number(job::trimmed(part)).value_or(NAN);
  };
  return {number(parts[0]), number(parts[1])};
}

std::array<double, 2> parse_range(std::string_view text) {
  const auto [low, high] = parse_pair(text);
  if (!std::isfinite(low) || !std::isfinite(high) || low >= high)
    throw Error(fmt::format("'{}' is not two finite numbers in rising order, such as -1,1", text));
  return {low, high};
}

plot::Size parse_plot_size(std::string_view text, plot::Size least, int most, const char* unit) {
  const auto [width, height] = parse_pair(text);
  const auto fits = [&](double n, int low) { return n >= low && n <= most && n == std::floor(n); };
  if (!fits(width, least.width) || !fits(height, least.height)) {
    throw Error(fmt::format("--size: '{}' is not a width and a height from {},{} to {},{} {}", text,
                            least.width, least.height, most, most, unit));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

plot::Size size_in_terminal(const std::optional<std::string>& size) {
  constexpr plot::Size least{30, 10};
  constexpr int most = 1000;
  if (size) return parse_plot_size(*size, least, most, "characters");
  // Two rows are left for the command and the next prompt.
  const auto [columns, rows] = screen_size(STDOUT_FILENO);
  return {std::clamp(columns, least.width, most),
          std::clamp(std::min(rows - 2, columns / 2), least.height, most)};
}

plot::Palette terminal_palette() {
  if (!uses_colour(STDOUT_FILENO)) return plot::Palette::none;
  const char* variable = std::getenv("COLORTERM");
  const std::string_view kind = variable != nullptr ? variable : "";
  return kind == "truecolor" || kind == "24bit" ? plot::Palette::full : plot::Palette::indexed;
}

double parse_centre(std::string_view text) {
  const double centre = formula::parse_number(text).value_or(NAN);
  if (!std::isfinite(centre)) throw Error(fmt::format("'{}' is not a finite number", text));
  return centre;
}

void declare_scales(Parser& parser, plot::Request& request) {
  parser.flag("--log", request.log, "A logarithmic scale for the values");
  parser.flag("--logx", request.log_x, "A logarithmic horizontal axis");
  parser.option({"--range", "LO,HI", "The ends of the values' scale; default: those of the values"},
                request.range, parse_range);
  parser.option(
      {"--center", "VALUE", "The middle of that scale, from which a map's colours diverge"},
      request.centre, parse_centre);
  parser.option({"--xlabel", "TEXT", "Default: the axis's name and units"}, request.x_label);
  parser.option({"--ylabel", "TEXT", "The same for the vertical axis"}, request.y_label);
}

void check_scales(const plot::Request& request) {
  const auto& range = request.range;
  if (request.log && range && range->front() <= 0)
    throw Error("--range must be positive with --log");
  if (!request.centre) return;
  if (request.log && *request.centre <= 0) throw Error("--center must be positive with --log");
  if (range && (*request.centre < range->front() || *request.centre > range->back()))
    throw Error("--center must lie within --range");
}

int draw_plot(Parser& parser) {
  std::optional<std::string> output, title, size, x;
  bool overwrite = false;
  plot::Request request{};
  parser.option({"-o,--output", "FILE", "Write FILE.svg or FILE.png; default: the terminal"},
                output);
  parser.flag("--overwrite", overwrite, "Allow replacing that file");
  parser.flag("--lines", request.by_rows, "Draw each row of a matrix as a line");
  parser.option(
      {"--x", "OPERAND", "The horizontal positions; if they are in no order, dots are drawn"}, x);
  declare_scales(parser, request);
  parser.option({"--title", "TEXT", "Default: the operand"}, title);
  parser.option({"--size", "W,H", "Pixels up to 4096, or in the terminal characters up to 1000"},
                size);
  std::optional<ComplexPart> part;
  parser.option(part_option, part, parse_part);
  CommonOptions common;
  common.declare(parser);
  std::vector<std::string> texts = parser.parse();
  if (texts.empty()) throw Error("plot needs an operand; see 'ndfn plot --help'");
  check_scales(request);
  const plot::Size room =
      output ? parse_plot_size(size.value_or("1200,750"), {320, 200}, 4096, "pixels")
             : size_in_terminal(size);
  const job::Inspection inspection = common.apply();

  std::optional<plot::PictureFile> file;
  if (output) with_context(*output, [&] { file.emplace(*output, overwrite); });
  if (x) texts.push_back(*x);
  std::vector<job::Operand> operands = inspection.open(texts);
  if (x) {
    request.x = std::move(operands.back());
    operands.pop_back();
  }
  for (job::Operand& operand : operands) {
    if (const auto name = job::take_part(operand, part))
      operand.units = operand.units.empty() ? *name : fmt::format("{}, {}", *name, operand.units);
  }
  request.are_angles = part == ComplexPart::angle;
  const std::string subject = operands.size() == 1 ? texts[0] : plot::shared_file_of(operands);
  request.title = title.value_or(job::reads_standard_input(subject) ? "" : subject);
  // A character is two dots wide.
  const auto chart = plot::chart_of(inspection, operands, request, room.width * (output ? 1 : 2));
  if (file && output) {
    const plot::Figure figure = plot::figure_of(chart, room, !size);
    with_context(*output, [&] { file->publish(figure); });
  } else {
    print(plot::screen_text(chart, room, terminal_palette()));
  }
  return exit_done;
}

}  // namespace

const Command plot_command{
    "plot",
    "OPERAND...",
    "Draw lines or a heat map",
    "Draws a line for each operand of one axis, or a heat map for one of two, against the "
    "coordinates if there are any. "
    "Where elements share a pixel, a line shows their least and greatest, and a map their mean. "
    "Missing values, infinities and what --log cannot show are set apart, with a key.",
    "ndfn j0 'linspace(0,30,500)' -o - | ndfn plot -\n"
    "ndfn plot fit.csv:data fit.csv:model --x fit.csv:t\n"
    "ndfn plot 'era.nc:/tp[0]' --log -o rain.png",
    draw_plot};

}  // namespace ndfn::cli
