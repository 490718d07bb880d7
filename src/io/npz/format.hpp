// NumPy's NPZ format, a zip archive of NPY files: the functions of its row in the table.
#pragma once

#include "io/output_file.hpp"

namespace ndfn::io::npz {

bool recognises(const InputFile& input);

std::vector<ArrayInfo> list(const InputFile& input);

// The name may leave out ".npy".
OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields);

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options);

// Without leading slashes, and without ".npy".
std::string stored_name(std::string typed);

}  // namespace ndfn::io::npz
