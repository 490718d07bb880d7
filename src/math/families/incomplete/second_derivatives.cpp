#include "math/families/fallback/writing.hpp"
#include "math/families/incomplete/careful_second.hpp"
#include "math/families/incomplete/log_rules.hpp"

namespace ndfn::math {
namespace incomplete::second {
namespace {

using namespace fallback;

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
  add_log_gamma_tail<of_log_gamma_tail, lower>(all, "log_gammainc", "a", 1);
  add_log_gamma_tail<of_log_gamma_tail, upper>(all, "log_gammaincc", "a", 1);
  add_tail<of_beta_tail, lower>(all, "betainc", "betainc", beta_law);
  add_tail<of_beta_tail, upper>(all, "betaincc", "betainc", beta_law);
  const std::string log_density = "(a - 1)*log(x) + (b - 1)*log1p(-x) - betaln(a, b)";
  const std::string far_value = "-H*(G + Y)/(X*Y)**2";
  add_log_tail<of_log_beta_tail, lower>(
      all, "log_betainc", beta_law,
      {"A = a; B = b; X = x; Y = 1 - x", "h*X*Y", far_value, log_density});
  add_log_tail<of_log_beta_tail, upper>(
      all, "log_betaincc", beta_law,
      {"A = b; B = a; X = 1 - x; Y = x", "-h*X*Y", far_value, log_density});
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
