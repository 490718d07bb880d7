// ndfn show OPERAND
#include <unistd.h>

#include "cli/commands/commands.hpp"
#include "cli/options.hpp"
#include "cli/values.hpp"
#include "io/print/text_sink.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

int show_values(Parser& parser) {
  bool all = false;
  parser.flag("--all", all, "Never abbreviate");
  int digits = 0;
  parser.option(digits_option, digits, parse_digits);
  CommonOptions common;
  common.declare(parser);
  const std::string text = parser.parse_operands(1)[0];
  job::Inspection inspection = common.apply(true);
  if (all && isatty(STDOUT_FILENO) != 0) inspection.settings.progress = engine::Settings{}.progress;
  job::Operand operand = inspection.open(text);

  const io::FilePtr out = io::File::duplicate(STDOUT_FILENO);
  const bool abbreviated = !all && out->is_terminal() && io::is_long(operand.source->shape());
  if (abbreviated) {
    operand.source =
        with_context(operand.label(), [&] { return io::visible_part(operand.source); });
  }
  const auto sink =
      io::text_sink(out, operand.source->dtype(), operand.source->shape(), abbreviated, digits);
  const auto print_tile = [&](const engine::ScannedTile& tile) {
    sink->write_in_turn(tile.box, tile.data[0], tile.in_turn);
  };
  inspection.scan({&operand, 1}, Order::c, print_tile, true, sink->storage().overhead.per_element);
  sink->finish();
  return exit_done;
}

}  // namespace

const Command show_command{
    "show",
    "OPERAND",
    "Print the values",
    "Prints the values with the shortest digits that read back exactly, a last-axis row a line. "
    "On a terminal, more than 1000 are abbreviated.",
    "ndfn show 'out.h5:/y[0, :10]'\nndfn show x.npy > x.txt",
    show_values};

}  // namespace ndfn::cli
