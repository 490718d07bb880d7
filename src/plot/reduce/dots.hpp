// Reduces an array to dots, where its horizontal positions are in no order.
#pragma once

#include "plot/reduce/line.hpp"

namespace ndfn::plot {

// The pair is x and y, of one shape. Elements that share one of about `columns` squared cells are
// one dot. `unplaced` becomes the number of elements whose x is not on its scale.
Line dots_of(const job::Inspection& inspection, std::span<const job::Operand, 2> pair,
             const Scale& across, const Scale& values, int columns, std::int64_t& unplaced);

}  // namespace ndfn::plot
