// Works out from the start of a table how it is written, and where its rows begin.
#pragma once

#include <optional>
#include <span>

#include "io/text/cells.hpp"

namespace ndfn::io::text {

struct Outline {
  Dialect dialect;
  std::size_t width = 0;
  std::vector<std::string> names{};  // one for each column, or none without a header
  std::vector<bool> is_numeric{};    // as far as the start shows
  std::size_t body = 0;              // the offset of the first row's line
  std::int64_t body_line = 1;
  std::int64_t decimal_comma_line = 0;  // the first that shows one in any column, or 0
  bool may_start_with_labels =
      false;  // whether its first row is 0, 1, 2 and so on, above fractions

  // Letter case counts only between names that differ by nothing else. Throws if it is not there.
  [[nodiscard]] std::size_t column_named(const std::string& name) const;
};

// Whether so much of a table has enough rows for that.
bool shows_outline(std::string_view start);

// `start` ends with a whole line. A name that is wanted helps to tell the header from other lines.
Outline outline_of(std::string_view start, const std::optional<std::string>& wanted);

}  // namespace ndfn::io::text
