#pragma once

#include "math/function.hpp"

namespace ndfn::math {

inline std::string_view second_derivative_of(const Function& /*function*/, std::size_t /*a*/,
                                             std::size_t /*b*/) {
  return "";
}

}  // namespace ndfn::math
