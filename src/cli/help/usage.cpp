#include "cli/help/usage.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/help/description.hpp"
#include "job/syntax/names.hpp"

namespace ndfn::cli {
namespace {

constexpr std::size_t line_width = 80;
constexpr std::size_t option_width = 28;

constexpr std::string_view overview_examples = R"(ndfn yn 3 1.5
ndfn yn 3 x.npy -o y.npy
ndfn yn run.h5:/n run.h5:/x --where run.h5:/valid -o out.h5:/y
ndfn eval 'jinc(k*r)**2' r=grid.h5:/r k=grid.h5:/@k -o psf.h5:/airy
ndfn erf '{}:/z' -o 'out/{stem}.npy' --each runs/*.h5
ndfn plot psf.h5:/airy --log)";

std::string examples_part(std::string_view examples) {
  std::string text = "\nExamples:\n";
  for (const std::string_view line : job::split(examples, '\n'))
    text += fmt::format("  {}\n", line);
  return text;
}

std::string option_line(const OptionHelp& option) {
  const std::string_view letter = option.short_name();
  return paragraph(fmt::format("  {:>3} {} {}", letter.empty() ? "" : std::string(letter) + ",",
                               option.long_name(), option.value),
                   option.help, option_width);
}

}  // namespace

std::string paragraph(std::string_view topic, std::string_view text, std::size_t indent) {
  const std::string margin(indent, ' ');
  const bool topic_fits = topic.empty() || topic.size() < indent;
  std::string lines = topic_fits ? "" : std::string(topic) + "\n";
  std::string line = topic_fits ? fmt::format("{:<{}}", topic, indent) : margin;
  for (const std::string_view word : job::split(text, ' ')) {
    if (line.size() > indent && line.size() + 1 + word.size() > line_width)
      lines += std::exchange(line, margin) + "\n";
    line.append(line.size() > indent ? " " : "").append(word);
  }
  return lines + line + "\n";
}

std::string overview() {
  std::string text = fmt::format("ndfn: {}\n\nUsage:\n", tagline);
  for (const Command* command : commands()) {
    text += fmt::format("  ndfn {:<30}{}\n", fmt::format("{} {}", command->name, command->operands),
                        command->summary);
  }
  return text + examples_part(overview_examples) +
         "\n'ndfn help COMMAND' lists a command's options. 'ndfn --version' gives the version.\n";
}

std::string usage_of(const Command& command, std::string_view name,
                     std::span<const OptionHelp> options) {
  const math::Function* function = math::find_function(name);
  std::string text = function != nullptr ? description_of(*function) + "\n" : "";
  text += fmt::format("Usage: ndfn {} {} [OPTIONS]\n\n{}", name, command.operands,
                      paragraph("", command.details, 0));
  if (command.operands.find("OPERAND") != std::string_view::npos)
    text += "\n" + paragraph("", operand_forms, 0);
  text += "\nOptions:\n";
  for (const OptionHelp& option : options) text += option_line(option);
  return text + examples_part(command.examples);
}

}  // namespace ndfn::cli
