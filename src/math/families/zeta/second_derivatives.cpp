// In s, the Euler-Maclaurin formula (DLMF 2.10.1) is differentiated term by term. With a = q + N,
//
//   zeta(s, q) = the sum of (q + k)^-s over k < N, plus a^-s (a / (s - 1) + 1/2 + (s / a) P(s))
//   P(s)       = the sum of (B_2k / (2k)!) (s + 1)_(2k - 2) / a^(2k - 2) over 1 <= k <= M
#include "math/families/fallback/writing.hpp"
#include "math/families/gamma/careful_methods.hpp"
#include "math/families/gamma/series.hpp"
#include "math/families/zeta/careful.hpp"
#include "math/families/zeta/careful_methods.hpp"
#include "math/precise/hyper_dual.hpp"

namespace ndfn::math {
namespace zeta::second {
namespace {

using namespace fallback;

// N and M. For s >= -1/2, what they leave out is under 1e-13 in the formula, and far less in the
// careful path.
constexpr int formula_terms = 9;
constexpr int formula_corrections = 7;
constexpr int careful_terms = 16;
constexpr int careful_corrections = 12;

LongDouble correction(int k) {
  return static_cast<LongDouble>(gamma::bernoulli_over_factorial[k - 1]);
}

HyperDual by_euler_maclaurin(const HyperDual& s, LongDouble q) {
  HyperDual sum = 0;
  for (int k = 0; k < careful_terms; ++k) {
    sum += exp(-s * (k == 1 ? std::log1p(q) : std::log(q + k)));
  }
  const LongDouble a = q + careful_terms;
  const HyperDual power = exp(-s * std::log(a));
  if (power.value == 0) return sum;
  HyperDual p = correction(careful_corrections);
  for (int k = careful_corrections - 1; k > 0; --k)
    p = correction(k) + p * (s + (2 * k - 1)) * (s + 2 * k) / (a * a);
  return sum + power * (a / (s - 1) + 0.5L + s / a * p);
}

// For s < -1/2 by the reflection (DLMF 25.4.2), with its growth set apart.
LongDouble riemann_in_s_s(LongDouble value) {
  if (value == 1 || std::isinf(value)) return value > 1 ? 0 : not_a_number;
  const HyperDual s(value, 1, 1);
  if (value >= -0.5L) return by_euler_maclaurin(s, 1).mixed;
  const LongDouble sine = sin_pi(value / 2);
  const LongDual psi = gamma::digamma(LongDual(1 - value, 1));
  const LongDouble log_two_pi = 2 * gamma::log_root_two_pi;
  const HyperDual factor =
      2 * s.through(sine, pi_l / 2 * cos_pi(value / 2), -pi_l * pi_l / 4 * sine) *
      by_euler_maclaurin(1 - s, 1) * exp(s.through(0, log_two_pi - psi.value, psi.derivative));
  return factor.mixed * std::exp(gamma::log_gamma(1 - value) + log_two_pi * (value - 1));
}

LongDouble hurwitz_in_s_s(LongDouble s, LongDouble q) {
  if (!(s >= 1 && q >= 0)) return not_a_number;
  if (s == 1 || q == 0 || -s * std::log(q) > 2000) return infinity;
  if (std::isinf(s) || std::isinf(q)) return 0;
  return by_euler_maclaurin({s, 1, 1}, q).mixed;
}

// The derivative in q is -s zeta(s + 1, q) (DLMF 25.11.17).
LongDouble hurwitz_in_s_q(LongDouble s, LongDouble q) {
  if (!(s >= 1 && q >= 0)) return not_a_number;
  if (q == 0 || -s * std::log(q) > 2000) return -infinity;
  if (std::isinf(s) || std::isinf(q)) return q == 1 ? -1 : 0;
  const HyperDual order(s, 1);
  return -(order * by_euler_maclaurin(order + 1, q)).first;
}

LongDouble hurwitz_in_q_q(double s, double q) {
  if (std::isnan(careful_hurwitz_zeta(s, q))) return not_a_number;
  if (gamma::is_pole(q)) return at_pole(q, is_odd(s));
  if (std::isinf(s) || std::isinf(q)) return q <= 1 ? infinity : 0;
  const auto [base, sum] = scaled_hurwitz(s + 2.0L, q, is_odd(s));
  return s * (s + 1.0L) * sum * inverse_power(base, s + 2.0L);
}

// p, dp and ddp are P and its derivatives, and w, dw and ddw those of the bracket.
std::string in_s_twice(std::string_view q) {
  std::string text = fmt::format(
      "t = min(s, 1e4); a = {} + {}; r = 1/(a*a); p{} = {}; dp{} = 0; ddp{} = 0;", q, formula_terms,
      formula_corrections, static_cast<double>(correction(formula_corrections)),
      formula_corrections, formula_corrections);
  for (int k = formula_corrections - 1; k > 0; --k) {
    text += fmt::format(
        "g{0} = (t + {2})*(t + {3}); dg{0} = 2*t + {4}; p{0} = {5} + r*p{1}*g{0};"
        "dp{0} = r*(dp{1}*g{0} + p{1}*dg{0}); ddp{0} = r*(ddp{1}*g{0} + 2*(dp{1}*dg{0} + p{1}));",
        k, k + 1, 2 * k - 1, 2 * k, 4 * k - 1, static_cast<double>(correction(k)));
  }
  text +=
      "u = 1/(t - 1); l = log(a); w = a*u + 0.5 + t*p1/a; dw = (p1 + t*dp1)/a - a*u*u;"
      "ddw = (2*dp1 + t*ddp1)/a + 2*a*u*u*u;";
  std::string sum = "exp(-t*l)*(l*(l*w - 2*dw) + ddw)";
  for (int k = formula_terms; k-- > 0;) {
    text += fmt::format("l{0} = log({1} + {0});", k, q);
    sum += fmt::format(" + l{0}*l{0}*exp(-t*l{0})", k);
  }
  return text + sum;
}

SecondRules rules() {
  const std::string usual = "1 < s < 256 and " + sized({"estimate"}, 1e-250, 1e250);
  return {
      {"zeta", "s s", in_s_twice("2"), "s >= -0.5 and s != 1", path<riemann_in_s_s>},
      {"hurwitz_zeta", "s s", in_s_twice("q"), usual + " and 0 < q < 1e100 and s*l < 600",
       path<hurwitz_in_s_s>},
      {"hurwitz_zeta", "s q",
       "hurwitz_zeta_q_derivative(s, q)/s - s*hurwitz_zeta_derivative(s + 1, q)",
       usual + " and q > 0", path<hurwitz_in_s_q>},
      {"hurwitz_zeta", "q q", "s*(s + 1)*hurwitz_zeta(s + 2, q)",
       usual + " and (q > 0 or s == rint(s))", path<hurwitz_in_q_q>},
  };
}

}  // namespace
}  // namespace zeta::second

SecondRules zeta_second_rules() {
  return zeta::second::rules();
}

}  // namespace ndfn::math
