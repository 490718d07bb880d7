// A derivative in a parameter from central differences, for a function whose methods are too many
// to be differentiated one by one. The differences of the eighth order are checked against those
// of the sixth and fourth, and against the rounding of the function. A derivative that they cannot
// give to 1e-9 goes to its careful path.
#pragma once

#include "math/families/fallback/writing.hpp"

namespace ndfn::math::fallback {

struct Differences {
  std::string call;  // with {} in the place of the parameter
  std::string parameter;
  // A twelfth of the distance over which the function changes by a factor of e, and under 1/64 of
  // that to a singularity. It is NaN where there is to be no attempt.
  std::string step;
  std::string size = "abs(up4) + abs(down4)";  // the function is within 2e-14 of this
  std::string earlier_steps{};
  std::string factor = "1";  // of the derivative, in the rule's result
  std::string usual = "1";   // a further condition
};

inline SecondRule by_differences(std::string_view function, const Differences& of,
                                 CarefulPath careful) {
  // The step is one that the parameter can take exactly.
  std::string text =
      fmt::format("{0} h = ({1} + {2}) - {1};", of.earlier_steps, of.parameter, of.step);
  for (int k = 1; k <= 4; ++k) {
    const auto moved = [&](char sign) {
      return fmt::format(fmt::runtime(of.call), fmt::format("{} {} {}*h", of.parameter, sign, k));
    };
    text += fmt::format("up{0} = {1}; down{0} = {2}; d{0} = up{0} - down{0};", k, moved('+'),
                        moved('-'));
  }
  text += fmt::format(
      "fourth = (8*d1 - d2)/12; sixth = (45*d1 - 9*d2 + d3)/60;"
      "eighth = (672*d1 - 168*d2 + 32*d3 - 3*d4)/840; ({})*(eighth/h)",
      of.factor);
  return {function, of.parameter, text,
          fmt::format("abs(eighth - sixth) < 1e-8*abs(eighth) and abs(sixth - fourth) < "
                      "1e-5*abs(eighth) and abs(eighth) > 4e-5*({}) and {} and {}",
                      of.size, sized({"eighth", "estimate"}, 1e-290, 1e290), of.usual),
          careful};
}

}  // namespace ndfn::math::fallback
