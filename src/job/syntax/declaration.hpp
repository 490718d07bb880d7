// What stands before the '=' of an operand: NAME, NAME: or NAME:AXIS,AXIS,...
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ndfn::job {

struct Declaration {
  std::string name;
  std::vector<std::string> axes{};  // the names for the operand's axes, if it gives any
  bool is_axis = false;             // whether the operand lies on an axis of its own

  // Empty if the text is none.
  static std::optional<Declaration> parse(std::string_view text);

  [[nodiscard]] std::string spelling() const;
};

}  // namespace ndfn::job
