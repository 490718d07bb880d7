// Chooses what is drawn: the long axes of an operand, or the lines that operands give.
#pragma once

#include "job/operands/operand.hpp"

namespace ndfn::plot {

// One or two, rising. Throws if the array has more than that without its axes of length 1.
std::vector<std::size_t> axes_to_draw(const job::Operand& operand);

// The operand with only this part of one axis.
job::Operand part_along(job::Operand operand, std::size_t axis, const Index& index);

// The operand with the values of `x`, which has one axis, as the coordinates of one of its own.
job::Operand placed_at(job::Operand operand, std::size_t axis, const job::Operand& x);

// The same values, along only the long axis that it must have. They can be read again.
job::Operand as_vector(job::Operand operand);

struct Series {
  job::Operand operand;  // of one axis
  std::string name;
};

// One for each operand, or with `by_rows` for each of its rows.
std::vector<Series> series_of(std::span<const job::Operand> operands, bool by_rows);

// The start of their texts that names one file, or nothing.
std::string shared_file_of(std::span<const job::Operand> operands);

}  // namespace ndfn::plot
