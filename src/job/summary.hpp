// The statistics of an operand, or of those of its elements where a condition holds.
#pragma once

#include "job/inspect.hpp"

namespace ndfn::job {

struct Summary {
  engine::Statistics statistics;
  DType dtype;                           // of the values, or of their part
  std::optional<std::string_view> part;  // of complex ones
};

// In the condition the operand has its name in its file, or else is x. Any other name is that of an
// array beside it.
Summary summary_of(const Inspection& inspection, const std::string& operand,
                   const std::optional<std::string>& condition, std::optional<ComplexPart> part);

}  // namespace ndfn::job
