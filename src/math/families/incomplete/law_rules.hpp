// The second derivatives of a distribution's tails F and quantiles x. They follow from the first
// ones, and from the derivatives of the logarithm of the density: its slope in x, and its score in
// a parameter a.
//
//   F_xx = F_x slope        x_pp = -x_p^2 slope
//   F_xa = F_x score        x_pa = -x_p (score + slope x_a)
#pragma once

#include <array>

#include "math/families/fallback/writing.hpp"
#include "math/families/incomplete/entries.hpp"

namespace ndfn::math::incomplete::second {

struct Law {
  struct Parameter {
    std::string name;
    std::string score;
  };

  std::string variable;
  std::string slope;
  std::vector<Parameter> parameters;
  std::string usual;  // where the slope and the scores keep their digits

  std::string arguments_with(std::string_view last) const {
    std::string text;
    for (const Parameter& parameter : parameters) text += parameter.name + ", ";
    return text.append(last);
  }
};

template <auto F, Side S>
inline constexpr std::array<CarefulPath, 2> in_parameters{
    careful_part<F, S, Part::in_parameter>, careful_part<F, S, Part::in_second_parameter>};

// `lower` names the lower tail. Where `vanished` holds, the derivatives are far under any double.
template <auto F, Side S>
void add_tail(SecondRules& all, std::string_view name, std::string_view lower, const Law& law,
              std::string_view vanished = "") {
  const std::string density = fmt::format("d = {}{}_in_{}({});", S == Side::lower ? "" : "-", lower,
                                          law.variable, law.arguments_with(law.variable));
  const std::string trusted = fmt::format("{} and (1e-290 < abs(d) < 1e200{}{})", law.usual,
                                          vanished.empty() ? "" : " or ", vanished);
  all.push_back({name, law.variable + " " + law.variable, density + "d*(" + law.slope + ")",
                 trusted, careful_part<F, S, Part::in_variable>});
  for (std::size_t i = 0; i < law.parameters.size(); ++i) {
    const auto& [parameter, score] = law.parameters[i];
    all.push_back({name, fmt::format("{} {}", parameter, law.variable),
                   fmt::format("{}d*({})", density, score), trusted, in_parameters<F, S>[i]});
  }
}

// `resolved` says where the rounded quantile is close enough to give the slope. A mixed
// derivative is trusted while it cancels by under 2^10.
template <auto F, Side S>
void add_quantile(SecondRules& all, std::string_view name, const Law& law,
                  std::string_view resolved = "p > 0") {
  const std::string arguments = law.arguments_with("p");
  const std::string steps = fmt::format("{0} = {1}({2}); d = {1}_in_p({2}); slope = {3};",
                                        law.variable, name, arguments, law.slope);
  const std::string trusted =
      fmt::format("{} and {} and {}", law.usual, resolved, fallback::sized({"d"}, 1e-100, 1e100));
  all.push_back(
      {name, "p p", steps + "-slope*d*d", trusted, careful_part<F, S, Part::in_variable>});
  for (std::size_t i = 0; i < law.parameters.size(); ++i) {
    const auto& [parameter, score] = law.parameters[i];
    all.push_back({name, parameter + " p",
                   fmt::format("{}score = {}; -d*(score + slope*{}_in_{}({}))", steps, score, name,
                               parameter, arguments),
                   trusted + " and 1024*abs(estimate) > abs(d*score)", in_parameters<F, S>[i]});
  }
}

}  // namespace ndfn::math::incomplete::second
