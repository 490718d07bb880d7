// HDF5, with netCDF-4 and MATLAB 7.3: the functions of its row in the table.
#pragma once

#include "io/output_file.hpp"

namespace ndfn::io::hdf5 {

bool recognises(const InputFile& input);

std::vector<ArrayInfo> list(const InputFile& input);

std::optional<std::vector<Attribute>> global_attributes(const InputFile& input);
OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields);

// Of a group or a dataset.
SourcePtr open_attribute(const InputFile& input, const std::string& object,
                         const std::string& name);

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options);

// An absolute path with single slashes.
std::string stored_name(std::string typed);

// Whether dimension scales or netCDF keep their own records under this name.
bool reserves_attribute(std::string_view name);

// HDF5 opens the sources of virtual datasets and the targets of external links by itself, and its
// locks would then be set against ours on an output. So this turns them off, and ndfn takes the
// same ones where they are due.
void take_over_locking();

}  // namespace ndfn::io::hdf5
