// The spelling of array operands, such as run.h5:/group/x[0, ::2].
#pragma once

#include "job/names.hpp"
#include "ndfn/index.hpp"

namespace ndfn::job {

struct ArraySpec {
  std::string path;
  std::optional<std::string> name;
  std::vector<Indices> subscripts;
  std::optional<std::string> attribute{};  // of the named group or dataset, or else of the root
};

// Whether it is spelled as standard input, or begins with the name of an existing file.
bool reads_standard_input(std::string_view text);
bool names_a_file(std::string_view text);

// The longest prefix that names an existing file is the file.
ArraySpec parse_array_spec(std::string_view text, const FileTest& exists = file_exists);

// Any number of bracketed indices.
std::vector<Indices> parse_subscripts(std::string_view text);

}  // namespace ndfn::job
