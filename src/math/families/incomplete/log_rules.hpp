// The second derivatives of the logarithm L of a tail. With h its derivative in the variable, and
// the slope and scores of law_rules.hpp, L_xx = h (slope - h) and L_xa = h (score - L_a). Far in
// the tail those cancel, and a continued fraction for the hazard gives the difference.
#pragma once

#include "math/families/incomplete/law_rules.hpp"

namespace ndfn::math::incomplete::second {

// r1 = (s - 1) / (z - s + 3 + 2 (s - 2) / (z - s + 5 + ...)), and its derivative dr1 in s. The
// hazard of the upper tail is (z - s + 1 + r1) / z (DLMF 8.9.2).
inline std::string legendre_fraction() {
  constexpr int levels = 16;  // are within 1e-13, six deviations and 6 above the mean
  std::string text = fmt::format("r{0} = 0; dr{0} = 0;", levels + 1);
  for (int m = levels; m > 0; --m) {
    text += fmt::format(
        "u{0} = 1/(z - s + {2} + r{1}); r{0} = {0}*(s - {0})*u{0};"
        "dr{0} = ({0} + r{0}*(1 - dr{1}))*u{0};",
        m, m + 1, 2 * m + 1);
  }
  return text;
}

// The shape s and the place z are `scale` times the function's arguments. Where h underflows it is
// the density, which is taken in two halves.
template <auto F, Side S>
void add_log_gamma_tail(SecondRules& all, std::string_view name, const std::string& shape,
                        double scale) {
  constexpr bool is_upper = S == Side::upper;
  const std::string_view of_gamma = is_upper ? "log_gammaincc" : "log_gammainc";
  const std::string steps = fmt::format(
      "s = {1}*{2}; z = {1}*x; h = {0}_in_x(s, z); faint = abs(h) < 1e-290;"
      "half = {1}*exp(((s - 1)*log(z) - z - gammaln(s))/2); far = z - s > 6*sqrt(s) + 6; {3}",
      of_gamma, scale, shape, is_upper ? legendre_fraction() : "");
  const auto rule = [&](std::string_view factor, std::string_view by_fraction) {
    const std::string near = fmt::format("where(faint, {}half*factor*half, {}*h*factor)",
                                         is_upper ? "-" : "", scale * scale);
    return fmt::format(
        "{}factor = {};{}", steps, factor,
        is_upper ? fmt::format("where(far, {}*{}, {})", scale * scale, by_fraction, near) : near);
  };
  const std::string usual =
      fmt::format("1e-30 < s < 1e4 and 1e-60 < z < 1e60 and (s < 512 or not faint) and ({}",
                  is_upper ? "far or " : "");
  all.push_back({name, "x x", rule("((s - 1) - z)/z - h", "h*r1/z"),
                 usual + "512*abs(factor) > abs(h))", careful_part<F, S, Part::in_variable>});
  all.push_back({name, shape + " x",
                 rule(fmt::format("log(z) - digamma(s) - {}_in_a(s, z)", of_gamma), "(1 - dr1)/z"),
                 usual + "s > 1/64 and 4096*abs(factor) > abs(log(z)) + abs(digamma(s)))",
                 careful_part<F, S, Part::in_parameter>});
}

// A tail as the beta distribution's lower one, with the shapes A and B, at X = 1 - Y.
struct LowerBeta {
  std::string steps;        // which define those four
  std::string hazard;       // H, in log(X / Y), from h
  std::string far_value;    // L_xx from H and G, where H = A Y - B X + X + G
  std::string log_density;  // of the function's own variable
  std::string where = "1";  // the function is that tail
};

// G, by the fraction of kernel_ratio.hpp.
inline std::string beta_fraction() {
  constexpr int levels = 18;  // are within 1e-13, six deviations and 8 from the mean
  std::string text = fmt::format("e{} = 0;", levels);
  for (int m = levels; m > 0; --m) {
    text += fmt::format(
        "e{1} = {0}*(B - {0})*X/((A + {2})*({0} + (A + {0})/(A + {3})*"
        "(gap + 1 + {0}*(1 + Y) + (A + B + {0})*X*e{0}/(1 + e{0}))));",
        m, m - 1, 2 * m - 1, 2 * m + 1);
  }
  return text + "G = ((B - 1) + A*(A + B)*e0/(1 + e0))*X/(A + 1);";
}

// There is a rule for the variable alone.
template <auto F, Side S>
void add_log_tail(SecondRules& all, std::string_view name, const Law& law, const LowerBeta& beta) {
  const std::string& x = law.variable;
  const std::string arguments = law.arguments_with(x);
  const std::string steps =
      fmt::format("h = {}_in_{}({}); faint = abs(h) < 1e-290; half = exp(({})/2);", name, x,
                  arguments, beta.log_density);
  const std::string product =
      fmt::format("where(faint, {}half*factor*half, h*factor)", S == Side::upper ? "-" : "");
  std::string usual = fallback::moderate({x});
  std::string small = "1";
  for (const Law::Parameter& parameter : law.parameters) {
    usual += fmt::format(" and 1e-30 < {} < 1e4", parameter.name);
    small += fmt::format(" and {} < 512", parameter.name);
  }
  usual += fmt::format(" and (not faint or half < 1e-170 or {})", small);
  all.push_back(
      {name, x + " " + x,
       fmt::format("{}{}; gap = A*Y - B*X; far = {} and gap > 6*sqrt((A + B)*X*Y) + 8; {} H = {};"
                   "factor = {} - h; where(far, {}, {})",
                   steps, beta.steps, beta.where, beta_fraction(), beta.hazard, law.slope,
                   beta.far_value, product),
       usual + " and (far or 1024*abs(factor) > abs(h))", careful_part<F, S, Part::in_variable>});
}

}  // namespace ndfn::math::incomplete::second
