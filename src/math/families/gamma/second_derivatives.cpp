// A quotient F of gamma functions has F'' = F (D^2 + D'), where D is a sum of digammas. The
// formulas take positive arguments at which the trigammas in D' cancel by under 2^12.
#include "math/families/fallback/writing.hpp"
#include "math/families/gamma/careful_second.hpp"

namespace ndfn::math {
namespace gamma::second {
namespace {

using namespace fallback;

SecondRules of_one_variable() {
  // The shift keeps gamma from underflowing before its derivative does.
  const std::string gamma_rule =
      "far = x < -160; psi = digamma(x);"
      "shifted = gamma(where(far, x + 16, x))*(psi*psi + polygamma(1, x));"
      "shifted/poch(where(far, x, 1), where(far, 16, 0))";
  // From 2^53 on, n + 2 may not be a float64 number.
  const std::string polygamma_rule =
      "p = polygamma(n, x); huge = where(x > 0, p*(n/x)*(n/x), p);"
      "where(isnan(p), nan, where(n < 2**53 - 1, polygamma(n + 2, x), huge))";
  // Under 1/2, 1 / Gamma(x) is Gamma(z) sin(pi x) / pi, with z = 1 - x.
  const std::string rgamma_rule =
      "left = x < 0.5; z = where(left, 1 - x, x); g = gamma(z); psi = digamma(z);"
      "t = polygamma(1, z); reflected = (psi*psi + t - pi*pi)*sinpi(x)/pi - 2*psi*cospi(x);"
      "where(left, g*reflected, (psi*psi - t)/g)";
  return {
      {"gamma", "x x", gamma_rule},
      {"rgamma", "x x", rgamma_rule, "abs(x) < 160", path<rgamma_in_x_x>},
      {"gammaln", "x x", "where(x < 0 and x == rint(x), nan, polygamma(1, x))"},
      {"gammasgn", "x x", "where(isnan(gammasgn(x)), nan, 0)"},
      {"digamma", "x x", "polygamma(2, x)"},
      {"polygamma", "x x", polygamma_rule},
  };
}

SecondRules of_beta() {
  const std::string usual = "1e-30 < a < 1e30 and 1e-30 < b < 1e30";
  const std::string with_value = usual + " and 1e-200 < f";
  SecondRules all{
      {"beta", "a b",
       "f = beta(a, b); f*(betaln_derivative(a, b)*betaln_derivative(b, a) - polygamma(1, a + b))",
       with_value + " and min(a, b) > 1/32 and a + b > 0.5", path<beta_in_a_b>},
      {"betaln", "a b", "-polygamma(1, a + b)", usual, path<betaln_in_a_b>},
  };
  for (const auto& [a, b] : {std::pair("a", "b"), std::pair("b", "a")}) {
    const std::string pair = fmt::format("{0} {0}", a);
    const std::string difference = fmt::format("(polygamma(1, {}) - polygamma(1, a + b))", a);
    const std::string apart = fmt::format(" and {} < 1024*{}", a, b);
    all.push_back({"beta",
                   pair,
                   fmt::format("f = beta(a, b); d = betaln_derivative({}, {}); f*(d*d + {})", a, b,
                               difference),
                   with_value + apart,
                   path<beta_in_a_a>,
                   {a, b}});
    all.push_back({"betaln", pair, difference, usual + apart, path<betaln_in_a_a>, {a, b}});
  }
  return all;
}

SecondRules of_poch_and_binom() {
  const std::string rising =
      "f = poch(x, m); d = -betaln_derivative(x, m); psi = digamma(x + m); t = polygamma(1, x + "
      "m);";
  const std::string of_rising = "1/16 < x < 1e30 and m > 1e-30 and f < 1e200";
  const std::string choice =
      "f = binom(n, k); w = n - k + 1; in_n = -betaln_derivative(w, k);"
      "in_k = digamma(w) - digamma(k + 1); t = polygamma(1, w);";
  const std::string of_choice = "k > 1e-30 and w > 1/16 and n < 1e30 and f < 1e200";
  return {
      {"poch", "x x", rising + "f*(d*d + (t - polygamma(1, x)))",
       of_rising + " and x < 256 and x < 4096*m and abs(m - 1) > 1/1024", path<poch_in_x_x>},
      {"poch", "x m", rising + "f*(psi*d + t)", of_rising, path<poch_in_x_m>},
      {"poch", "m m", rising + "f*(psi*psi + t)", of_rising, path<poch_in_m_m>},
      {"binom", "n n", choice + "f*(in_n*in_n + (polygamma(1, n + 1) - t))",
       of_choice + " and n < 256 and w < 4096*k and abs(k - 1) > 1/1024", path<binom_in_n_n>},
      {"binom", "n k", choice + "f*(in_n*in_k + t)", of_choice, path<binom_in_n_k>},
      {"binom", "k k", choice + "f*(in_k*in_k - polygamma(1, k + 1) - t)", of_choice,
       path<binom_in_k_k>},
  };
}

SecondRules rules() {
  SecondRules all = of_one_variable();
  all.push_back(
      {"factorial", "n n",
       "z = where(n < 0, 1, n) + 1; psi = digamma(z); factorial(n)*(psi*psi + polygamma(1, z))"});
  append(all, of_beta());
  append(all, of_poch_and_binom());
  return all;
}

}  // namespace
}  // namespace gamma::second

SecondRules gamma_second_rules() {
  return gamma::second::rules();
}

}  // namespace ndfn::math
