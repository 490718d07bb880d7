// netCDF-3, which is only read: the functions of its row in the table.
#pragma once

#include "io/format.hpp"

namespace ndfn::io::netcdf3 {

bool recognises(const InputFile& input);
std::vector<ArrayInfo> list(const InputFile& input);
std::optional<std::vector<Attribute>> global_attributes(const InputFile& input);
OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields);
SourcePtr open_attribute(const InputFile& input, const std::string& object,
                         const std::string& name);

}  // namespace ndfn::io::netcdf3
