// Text tables, with commas, semicolons, tabs or blanks between their cells: the functions of their
// row in the table of formats.
#pragma once

#include "io/output_file.hpp"

namespace ndfn::io::text {

bool recognises(const InputFile& input);
std::vector<ArrayInfo> list(const InputFile& input);
// Without a name, it is the whole table.
OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields);

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options);
std::string stored_name(std::string typed);

}  // namespace ndfn::io::text
