// Zarr 2 and 3, read from a folder or a zip archive and written to a folder: the functions of its
// row in the table.
#pragma once

#include "io/output_file.hpp"

namespace ndfn::io::zarr {

bool recognises(const InputFile& input);
std::vector<ArrayInfo> list(const InputFile& input);
std::optional<std::vector<Attribute>> global_attributes(const InputFile& input);
OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields);
SourcePtr open_attribute(const InputFile& input, const std::string& object,
                         const std::string& name);

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options);
std::string stored_name(std::string typed);
bool reserves_attribute(std::string_view name);

}  // namespace ndfn::io::zarr
