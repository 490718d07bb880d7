// An operand of a command, opened.
#pragma once

#include <optional>
#include <string>

#include "io/array_info.hpp"
#include "job/log.hpp"
#include "tensor/tile.hpp"

namespace ndfn::job {

struct Operand {
  std::string name;                // a name in the formula, or an option such as --where
  std::string text;                // as typed
  SourcePtr source{};              // sliced, but not yet broadcast
  std::optional<double> number{};  // of a number, or an attribute that holds one
  bool sets_type = true;           // numbers, attributes and generated values do not
  bool placed_by_hand = false;     // whether its index has a None

  static Operand of_number(std::string name, std::string text, double value);

  // How messages refer to it.
  [[nodiscard]] std::string label() const;
};

// Whether the text is an operand other than a number, as far as its beginning shows.
bool is_array_operand(std::string_view text);

Operand open_operand(std::string name, std::string text, const Log& log,
                     const io::OpenOptions& options = {});

}  // namespace ndfn::job
