// The spelling of a selection by coordinate: NAME=VALUE, or NAME=FROM..TO with either end left
// open.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ndfn::job {

struct Selector {
  std::string text;
  std::string name;
  std::string from;
  std::optional<std::string> to{};  // of a range

  static Selector parse(std::string_view text);
  // From options, each of which may have several with commas between.
  static std::vector<Selector> parse_all(const std::vector<std::string>& texts);
};

}  // namespace ndfn::job
