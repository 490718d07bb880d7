#pragma once

namespace ndfn::math {

// What a careful path is asked for: a function's value, or one of its derivatives. The variable is
// the last argument. The parameters are the real orders or shapes that come before it.
enum class Part { value, in_variable, in_parameter, in_second_parameter };

constexpr bool is_in_a_parameter(Part part) {
  return part == Part::in_parameter || part == Part::in_second_parameter;
}

}  // namespace ndfn::math
