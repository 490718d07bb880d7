// NumPy's NPY format, which holds one array: the functions of its row in the table.
#pragma once

#include "io/output_file.hpp"

namespace ndfn::io::npy {

bool recognises(const InputFile& input);

std::vector<ArrayInfo> list(const InputFile& input);

// The next reader of standard input starts after the array.
OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields);

// A file, or standard output.
OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options);

}  // namespace ndfn::io::npy
