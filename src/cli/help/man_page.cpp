#include "cli/help/man_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/help/usage.hpp"
#include "job/syntax/names.hpp"
#include "math/function.hpp"
#include "ndfn/version.hpp"

namespace ndfn::cli {
namespace {

constexpr std::string_view closing_sections = R"(.SH ENVIRONMENT
.TP
.B NDFN_SIMD
The instruction set: baseline, AVX2, AVX\-512 or NEON. Default: the CPU's best.
.TP
.B NO_COLOR
If it is not empty, nothing is coloured.
.TP
.B OMP_NUM_THREADS
The default of \-\-threads.
.TP
.B HDF5_USE_FILE_LOCKING
FALSE lets ndfn read a file that a writer has locked.
.TP
.B TMPDIR
Where temporary copies of arrays go.
.SH EXIT STATUS
0 means done, 1 that a check failed (diff or \-\-strict), and 2 an error.
.SH SEE ALSO
.BR h5dump (1),
and the manual that is installed in
.IR share/doc/ndfn .
)";

// A line of text, which roff neither takes for a request nor typesets in a way that breaks pasting.
std::string roff_line(std::string_view text) {
  std::string line = "\\&";
  for (const char c : text) {
    switch (c) {
      case '\\': line += "\\e"; break;
      case '-': line += "\\-"; break;
      case '\'': line += "\\(aq"; break;
      case '^': line += "\\(ha"; break;
      case '~': line += "\\(ti"; break;
      default: line += c;
    }
  }
  return line + "\n";
}

std::string roff_entry(std::string_view term, std::string_view text) {
  return ".TP\n\\fB" + roff_line(term) + "\\fR" + roff_line(text);
}

std::string roff_options(std::span<const OptionHelp> options) {
  std::string text;
  for (const OptionHelp& option : options) {
    const std::string_view letter = option.short_name();
    text += roff_entry(fmt::format("{}{}{} {}", letter, letter.empty() ? "" : ", ",
                                   option.long_name(), option.value),
                       option.help);
  }
  return text;
}

std::string roff_command(const Command& command) {
  std::string text =
      fmt::format(".SS ndfn {} {}\n", command.name, command.operands) + roff_line(command.details);
  if (&command == &function_command) {
    text += "It takes the options of eval, but for \\-f.\n";
  } else {
    std::vector<OptionHelp> options = options_of(command);
    options.pop_back();  // --help
    text += roff_options(options);
  }
  text += ".PP\n.EX\n";
  for (const std::string_view line : job::split(command.examples, '\n')) text += roff_line(line);
  return text + ".EE\n";
}

}  // namespace

std::string man_page() {
  std::string page =
      fmt::format(".TH NDFN 1 \"\" \"ndfn {}\"\n.nh\n.ad l\n.SH NAME\nndfn \\- {}\n.SH SYNOPSIS\n",
                  version, tagline);
  for (const Command* command : commands())
    page += fmt::format(".B ndfn {}\n{} [OPTIONS]\n.br\n", command->name, command->operands);
  page +=
      ".B ndfn \\-\\-version\n.SH DESCRIPTION\nndfn streams arrays through special functions "
      "and formulas on all cores. A result appears whole or not at all.\n.PP\n" +
      roff_line(operand_forms) + ".SH COMMANDS\n";
  for (const Command* command : commands()) page += roff_command(*command);
  page += ".SH FUNCTIONS\n.B ndfn help\nFUNCTION says more of each.\n";
  for (const math::Family& family : math::families()) {
    page += fmt::format(".SS {}\n", family.name);
    for (const math::Function& function : family.functions)
      page += roff_entry(signature_of(function), function.definition);
  }
  return page.append(closing_sections);
}

}  // namespace ndfn::cli
