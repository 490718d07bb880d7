// The arrays of a file, as messages list them and as an operand without a name chooses one.
#pragma once

#include "io/array_info.hpp"

namespace ndfn::io {

// With a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special);

// In single quotes, for bash or zsh.
std::string shell_quoted(std::string_view text);

// The first few, with commas.
std::string short_list(const std::vector<std::string>& entries);

// The same for names of arrays or attributes, spelled as in an operand.
std::string listing(std::vector<std::string> names);

// What "the file holds": the arrays that may be operands, whole or by a field.
std::string holdings(const std::vector<ArrayInfo>& arrays);

// "; did you mean '/x'?", or "". A name's groups may be mistyped, or left out.
std::string nearest_name(std::string_view typed, const std::vector<std::string>& names);
std::string nearest_array(std::string_view typed, const std::vector<ArrayInfo>& arrays);

// The name of the only numeric array, or of the only one with fields if the path names any.
std::string only_array(const std::vector<ArrayInfo>& arrays, FieldPath fields);

}  // namespace ndfn::io
