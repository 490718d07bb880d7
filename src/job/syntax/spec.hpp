// The spelling of array operands, such as PATH:/group/x[0, ::2].
#pragma once

#include <span>

#include "job/syntax/names.hpp"
#include "job/syntax/selector.hpp"
#include "ndfn/dims.hpp"
#include "ndfn/index.hpp"

namespace ndfn::job {

// What the brackets after an array say. Indices and fields may come in any order.
struct Subscripts {
  struct Step {
    Indices indices;
    std::size_t fields_before;
    std::vector<Selector> selectors{};  // which apply after the indices
  };

  std::vector<Step> steps;
  std::vector<std::string> fields;

  [[nodiscard]] bool empty() const { return steps.empty() && fields.empty(); }
};

// What may follow the name of a file.
inline constexpr std::string_view file_ends = ":[@";

struct ArraySpec {
  std::string path;
  std::optional<std::string> name;
  Subscripts subscripts;
  std::optional<std::string> attribute{};  // of the named group or dataset, or else of the root
};

// Whether it is spelled as standard input, or begins with the name of an existing file.
bool reads_standard_input(std::string_view text);
bool names_a_file(std::string_view text);
// Standard input, or a named pipe.
bool reads_a_pipe(std::string_view text);

// The longest prefix that names an existing file is the file.
ArraySpec parse_array_spec(std::string_view text, const FileTest& exists = file_exists);

// Any number of bracketed indices and quoted names of fields.
Subscripts parse_subscripts(std::string_view text);

// The step's indices for the array that has all the fields applied, and by now has that shape. They
// leave alone the trailing axes that later fields added, `field_ranks` for each.
Indices indices_of(const Subscripts::Step& step, std::span<const std::size_t> field_ranks,
                   const Dims& shape);

}  // namespace ndfn::job
