// Fits a result to its destination's format.
#pragma once

#include "io/output.hpp"

namespace ndfn::job {

// Whether the format has F order.
bool allows_f_order(const io::Destination& destination);

// With the ndfn_* attributes that describe the array. Throws if the format cannot hold it.
io::Result result_at(const io::Destination& destination, const io::RawArray& array);

}  // namespace ndfn::job
