#include "math/families/fallback/writing.hpp"
#include "math/families/incomplete/careful_second.hpp"
#include "math/families/incomplete/law_rules.hpp"

namespace ndfn::math {
namespace incomplete::second {
namespace {

using namespace fallback;

// Six deviations and 6 above the mean, so many levels of Legendre's fraction are within 1e-13.
constexpr int legendre_levels = 16;

// r1 = (a - 1) / (x - a + 3 + 2 (a - 2) / (x - a + 5 + ...)), and its derivative dr1 in a. The
// hazard of the upper tail is (x - a + 1 + r1) / x (DLMF 8.9.2).
std::string legendre_fraction() {
  std::string text = fmt::format("r{0} = 0; dr{0} = 0;", legendre_levels + 1);
  for (int m = legendre_levels; m > 0; --m) {
    text += fmt::format(
        "u{0} = 1/(x - a + {2} + r{1}); r{0} = {0}*(a - {0})*u{0};"
        "dr{0} = ({0} + r{0}*(1 - dr{1}))*u{0};",
        m, m + 1, 2 * m + 1);
  }
  return text;
}

// With h the derivative of the logarithm L in x, L_xx = h (slope - h) and L_xa = h (score - L_a).
// Those cancel far in the tail. Where h underflows it is the density, which is taken in two halves.
template <Side S>
void add_log_tail(SecondRules& all, std::string_view name, const Law& law) {
  constexpr bool is_upper = S == Side::upper;
  const std::string steps = fmt::format(
      "h = {0}_in_x(a, x); faint = abs(h) < 1e-290; half = exp(((a - 1)*log(x) - x - "
      "gammaln(a))/2);"
      "far = x - a > 6*sqrt(a) + 6; {1}",
      name, is_upper ? legendre_fraction() : "");
  const auto rule = [&](std::string_view factor, std::string_view by_fraction) {
    const std::string near =
        fmt::format("where(faint, {}half*factor*half, h*factor)", is_upper ? "-" : "");
    return fmt::format("{}factor = {};{}", steps, factor,
                       is_upper ? fmt::format("where(far, {}, {})", by_fraction, near) : near);
  };
  const std::string usual = law.usual + " and (a < 512 or not faint) and ";
  const std::string unless_far = is_upper ? "(far or " : "(";
  all.push_back({name, "x x", rule(law.slope + " - h", "h*r1/x"),
                 usual + unless_far + "512*abs(factor) > abs(h))",
                 careful_part<of_log_gamma_tail, S, Part::in_variable>});
  all.push_back(
      {name, "a x",
       rule(fmt::format("{} - {}_in_a(a, x)", law.parameters[0].score, name), "(1 - dr1)/x"),
       usual + unless_far + "a > 1/64 and 4096*abs(factor) > abs(log(x)) + abs(digamma(a)))",
       careful_part<of_log_gamma_tail, S, Part::in_parameter>});
}

SecondRules rules() {
  using enum Side;
  const Law gamma_law{"x",
                      "((a - 1) - x)/x",
                      {{"a", "log(x) - digamma(a)"}},
                      "1e-30 < a < 1e4 and 1e-60 < x < 1e60"};
  const Law beta_law{
      "x",
      "((a - 1)*(1 - x) - (b - 1)*x)/(x*(1 - x))",
      {{"a", "log(x) - betaln_derivative(a, b)"}, {"b", "log1p(-x) - betaln_derivative(b, a)"}},
      "1e-30 < a < 1e4 and 1e-30 < b < 1e4 and 1e-60 < x < 1"};
  constexpr std::string_view vanished = "x > 2*a + 1200";
  // The rounding of x is 2^-53 / (1 - x) of its complement.
  constexpr std::string_view resolved = "x < 1 - 1/4096";
  SecondRules all;
  add_tail<of_gamma_tail, lower>(all, "gammainc", "gammainc", gamma_law, vanished);
  add_tail<of_gamma_tail, upper>(all, "gammaincc", "gammainc", gamma_law, vanished);
  add_quantile<of_gamma_quantile, lower>(all, "gammaincinv", gamma_law);
  add_quantile<of_gamma_quantile, upper>(all, "gammainccinv", gamma_law);
  add_log_tail<lower>(all, "log_gammainc", gamma_law);
  add_log_tail<upper>(all, "log_gammaincc", gamma_law);
  add_tail<of_beta_tail, lower>(all, "betainc", "betainc", beta_law);
  add_tail<of_beta_tail, upper>(all, "betaincc", "betainc", beta_law);
  add_quantile<of_beta_quantile, lower>(all, "betaincinv", beta_law, resolved);
  add_quantile<of_beta_quantile, upper>(all, "betainccinv", beta_law, resolved);
  return all;
}

}  // namespace
}  // namespace incomplete::second

SecondRules incomplete_second_rules() {
  return incomplete::second::rules();
}

}  // namespace ndfn::math
