// An operand of a command, opened.
#pragma once

#include <optional>
#include <string>

#include "job/log.hpp"
#include "tensor/tile.hpp"

namespace ndfn::job {

struct Operand {
  std::string name;  // an argument's name, or an option such as --where
  std::string text;  // as typed
  SourcePtr source;  // sliced, but not yet broadcast
  std::optional<double> number;

  // How messages refer to it.
  [[nodiscard]] std::string label() const;
};

// Whether the operand is spelled as standard input.
bool reads_standard_input(std::string_view text);

Operand open_operand(std::string name, std::string text, const Log& log);

}  // namespace ndfn::job
