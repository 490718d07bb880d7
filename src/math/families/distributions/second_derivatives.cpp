// The identities are those of incomplete/law_rules.hpp, and the cases those of careful.cpp.
#include "math/families/distributions/careful.hpp"
#include "math/families/fallback/writing.hpp"
#include "math/families/incomplete/careful_second.hpp"
#include "math/families/incomplete/law_rules.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math {
namespace distributions::second {
namespace {

using namespace fallback;

using namespace incomplete::second;
using incomplete::careful_part;

LongDouble of_chi_square_tail(Side side, Part part, LongDouble df, LongDouble x) {
  return of_gamma_tail(side, part, df / 2, x / 2) / 4;
}

LongDouble of_chi_square_quantile(Side side, Part part, LongDouble df, LongDouble p) {
  return of_gamma_quantile(side, part, df / 2, p) * (part == Part::in_variable ? 2 : 1);
}

LongDouble of_fisher_tail(Side side, Part part, LongDouble dfn, LongDouble dfd, LongDouble x) {
  return of_ratio_tail(side, part, dfn / 2, dfd / 2, x) / (is_in_a_parameter(part) ? 2 : 1);
}

LongDouble of_fisher_quantile(Side side, Part part, LongDouble dfn, LongDouble dfd, LongDouble p) {
  return of_ratio_quantile(side, part, dfn / 2, dfd / 2, p) / (is_in_a_parameter(part) ? 2 : 1);
}

LongDouble student_slope(LongDouble df, LongDouble t) {
  const LongDouble finite = incomplete::finite_positive(df);
  return -(finite + 1) * t / (finite + t * t);
}

LongDouble student_score(LongDouble df, LongDouble t) {
  return ratio_score(Part::in_second_parameter, 0.5L, df / 2, t * t) / 2;
}

LongDouble of_student_tail(Side side, Part part, LongDouble df, LongDouble t) {
  const LongDouble d = student_tail(side, Part::in_variable, df, t);
  if (d == 0 || std::isnan(d)) return d;
  return d * (part == Part::in_variable ? student_slope(df, t) : student_score(df, t));
}

LongDouble of_student_quantile(Side side, Part part, LongDouble df, LongDouble p) {
  const LongDouble t = student_quantile(side, Part::value, df, p);
  if (!std::isfinite(t)) return part == Part::in_variable ? t : not_a_number;
  const LongDouble d = student_quantile(side, Part::in_variable, df, p);
  if (part == Part::in_variable) return -student_slope(df, t) * d * d;
  return -d * (student_score(df, t) + student_slope(df, t) * student_quantile(side, part, df, p));
}

LongDouble of_poisson_tail(Side side, Part part, LongDouble k, LongDouble m) {
  const LongDouble d = poisson_tail(side, part, k, m);
  if (std::isnan(d)) return d;
  if (m == 0) return of_gamma_tail(incomplete::opposite(side), part, k + 1, m);
  return d == 0 ? 0 : d * (k - m) / m;
}

LongDouble of_binomial_tail(Side side, Part part, LongDouble k, LongDouble n, LongDouble p) {
  const LongDouble d = binomial_tail(side, part, k, n, p);
  if (std::isnan(d) || k < 0 || k == n) return d;
  if (p == 0 || p == 1) return of_beta_tail(incomplete::opposite(side), part, k + 1, n - k, p);
  const quad::Real chance = p;
  return d * static_cast<LongDouble>((k - n * chance) + chance) / (p * (1 - p));
}

SecondRules continuous_laws() {
  using enum Side;
  const Law chi_square{"x",
                       "((df - 2) - x)/(2*x)",
                       {{"df", "(log(x/2) - digamma(df/2))/2"}},
                       "1e-30 < df < 2e4 and 1e-60 < x < 1e60"};
  // The terms of these scores cancel by about the number of degrees of freedom.
  const Law student{
      "t",
      "-(df + 1)*t/(df + t*t)",
      {{"df", "((t*t - 1)/(df + t*t) - log1p(t*t/df) - betaln_derivative(df/2, 0.5))/2"}},
      "1e-30 < df < 1e4 and (1e-60 < abs(t) < 1e60 or t == 0)"};
  const Law fisher{
      "x",
      "((dfn - 2)*dfd - (dfd + 2)*dfn*x)/(2*(dfd + dfn*x)*x)",
      {{"dfn",
        "(dfd*(1 - x)/(dfd + dfn*x) - log1p(dfd/(dfn*x)) - betaln_derivative(dfn/2, dfd/2))/2"},
       {"dfd",
        "(dfn*(x - 1)/(dfd + dfn*x) - log1p(dfn*x/dfd) - betaln_derivative(dfd/2, dfn/2))/2"}},
      "1e-30 < dfn < 2000 and 1e-30 < dfd < 2000 and 1e-60 < x < 1e60"};
  constexpr std::string_view vanished = "x > 2*df + 2400";
  SecondRules all;
  add_tail<of_chi_square_tail, lower>(all, "chdtr", "chdtr", chi_square, vanished);
  add_tail<of_chi_square_tail, upper>(all, "chdtrc", "chdtr", chi_square, vanished);
  add_quantile<of_chi_square_quantile, upper>(all, "chdtri", chi_square);
  add_tail<of_student_tail, lower>(all, "stdtr", "stdtr", student);
  add_quantile<of_student_quantile, lower>(all, "stdtrit", student);
  add_tail<of_fisher_tail, lower>(all, "fdtr", "fdtr", fisher);
  add_tail<of_fisher_tail, upper>(all, "fdtrc", "fdtr", fisher);
  add_quantile<of_fisher_quantile, lower>(all, "fdtri", fisher);
  return all;
}

SecondRules rules() {
  using enum Side;
  constexpr Part twice = Part::in_variable;
  const std::string poisson = "pdtr_in_m(k, m); d*((k - m)/m)";
  const std::string of_poisson = "1e-60 < m < 1e60 and (abs(d) > 1e-290 or m > 2*k + 1200)";
  const std::string binomial = "_in_p(k, n, p); d*(fma(1 - n, p, k)/(p*(1 - p)))";
  const std::string of_binomial = "1e-60 < p < 1 and n < 2**53 and abs(d) > 1e-290";
  SecondRules all{
      {"pdtr", "m m", "d = " + poisson, of_poisson, careful_part<of_poisson_tail, lower, twice>},
      {"pdtrc", "m m", "d = -" + poisson, of_poisson, careful_part<of_poisson_tail, upper, twice>},
      {"bdtr", "p p", "d = bdtr" + binomial, of_binomial,
       careful_part<of_binomial_tail, lower, twice>},
      {"bdtrc", "p p", "d = bdtrc" + binomial, of_binomial,
       careful_part<of_binomial_tail, upper, twice>},
  };
  append(all, continuous_laws());
  return all;
}

}  // namespace
}  // namespace distributions::second

SecondRules distributions_second_rules() {
  return distributions::second::rules();
}

}  // namespace ndfn::math
