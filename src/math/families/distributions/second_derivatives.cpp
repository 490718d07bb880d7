// The identities are those of incomplete/law_rules.hpp, and the cases those of careful.cpp.
#include "math/families/distributions/careful.hpp"
#include "math/families/distributions/careful_kolmogorov.hpp"
#include "math/families/fallback/writing.hpp"
#include "math/families/incomplete/careful_second.hpp"
#include "math/families/incomplete/log_rules.hpp"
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

LongDouble of_log_chi_square_tail(Side side, Part part, LongDouble df, LongDouble x) {
  return of_log_gamma_tail(side, part, df / 2, x / 2) / 4;
}

LongDouble of_log_fisher_tail(Side /*side*/, Part /*part*/, LongDouble dfn, LongDouble dfd,
                              LongDouble x) {
  return of_log_upper_ratio_tail(dfn / 2, dfd / 2, x);
}

// Below t = -1 it follows from the F distribution at t^2.
LongDouble of_log_student_tail(Side side, Part part, LongDouble df, LongDouble t) {
  const LongDouble h = log_student_tail(side, part, df, t);
  if (std::isnan(h)) return h;
  if (std::isinf(t)) return t < 0 && std::isinf(df) ? -1 : 0;
  if (t < -1) return 4 * t * t * of_log_upper_ratio_tail(0.5L, df / 2, t * t) + h / t;
  return h * (student_slope(df, t) - h);
}

// The first parameter is the rate, and the second the shape.
LongDouble of_gamma_rate_tail(Side side, Part part, LongDouble rate, LongDouble shape,
                              LongDouble x) {
  const LongDouble d = gamma_rate_tail(side, Part::in_variable, rate, shape, x);
  if (std::isnan(d)) return d;
  if (rate * x == 0) {
    if (part == Part::in_parameter)
      return incomplete::gamma_tail(side, Part::in_variable, shape, 0);
    if (rate == 0) return 0;
    return part == Part::in_variable ? of_gamma_tail(side, part, shape, 0) * rate * rate
                                     : of_gamma_tail(side, Part::in_parameter, shape, 0);
  }
  if (d == 0) return 0;
  const auto at = incomplete::gamma_point_of_product(shape, rate, x);
  if (part == Part::in_second_parameter) return d * gamma_score(at);
  const quad::Real slope = (shape - static_cast<quad::Real>(rate) * x) - 1;
  return part == Part::in_parameter ? d * at.lambda / rate : d * static_cast<LongDouble>(slope) / x;
}

LongDouble of_negative_binomial_tail(Side side, Part part, LongDouble k, LongDouble n,
                                     LongDouble p) {
  const LongDouble d = negative_binomial_tail(side, part, k, n, p);
  if (std::isnan(d)) return d;
  if (p == 0 || p == 1) return of_beta_tail(side, part, n, k + 1, p);
  const quad::Real chance = p;
  const quad::Real slope = (((n - k * chance) - n * chance) + chance) - 1;
  return d * static_cast<LongDouble>(n == 1 ? -k * chance : slope) / (p * (1 - p));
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
  add_log_gamma_tail<of_log_chi_square_tail, upper>(all, "log_chdtrc", "df", 0.5);
  add_log_tail<of_log_student_tail, lower>(
      all, "log_stdtr", student,
      {"A = df/2; B = 0.5; X = df/(df + t*t); Y = t*t/(df + t*t)", "-h*t/2",
       "-2*H*(2*G + (X - Y))/(t*t)", "-(df + 1)/2*log1p(t*t/df) - log(df)/2 - betaln(df/2, 0.5)",
       "t < 0"});
  add_log_tail<of_log_fisher_tail, upper>(
      all, "log_fdtrc", fisher,
      {"A = dfd/2; B = dfn/2; X = dfd/(dfd + dfn*x); Y = dfn*x/(dfd + dfn*x)", "-h*x",
       "-H*(G - Y)/(x*x)",
       "-(dfn*log1p(dfd/(dfn*x)) + dfd*log1p(dfn*x/dfd))/2 - log(x) - betaln(dfn/2, dfd/2)"});
  return all;
}

// The function is symmetric in a and x.
template <Side S>
void add_gamma_rate(SecondRules& all, std::string_view name) {
  const std::string trusted =
      "1e-30 < b < 1e4 and " + moderate({"a", "x"}) + " and 1e-290 < abs(d) < 1e200";
  for (const auto& [x, a] : {std::pair("x", "a"), std::pair("a", "x")}) {
    const std::string d =
        fmt::format("d = {}gdtr_in_x({}, b, {});", S == Side::lower ? "" : "-", a, x);
    const std::vector<std::string> arguments{a, "b", x};
    all.push_back({name, fmt::format("{0} {0}", x), fmt::format("{}d*(fma(-a, x, b - 1)/{})", d, x),
                   trusted, careful_part<of_gamma_rate_tail, S, Part::in_variable>, arguments});
    all.push_back({name, fmt::format("b {}", x), d + "d*(log(a*x) - digamma(b))", trusted,
                   careful_part<of_gamma_rate_tail, S, Part::in_second_parameter>, arguments});
    if (*x == 'x') {
      all.push_back({name, "a x", d + "d*(fma(-a, x, b)/a)", trusted,
                     careful_part<of_gamma_rate_tail, S, Part::in_parameter>});
    }
  }
}

// The series of careful_kolmogorov.hpp, term by term. The smaller tail is scale half^2 s0, and the
// upper one's derivatives have s1 and s2 in the place of s0.
SecondRules of_kolmogorov() {
  const std::string sums = fmt::format(
      "z = clip(y, 0.02, 30); low = z < {}; w = pi*pi/(8*z*z); v = 4*z*z;"
      "half = exp(where(low, -w/2, -z*z)); scale = where(low, sqrt(2*pi)/z, 2);"
      "e = exp(-8*w); q = half*half; q3 = q*q*q; q8 = q3*q3*q*q; q15 = q8*q3*q3*q; q24 = q8*q8*q8;"
      "s0 = where(low, 1 + e, 1 - q3 + q8 - q15 + q24);"
      "s1 = where(low, (1 - 2*w + (1 - 18*w)*e)/z, -4*z*(1 - 4*q3 + 9*q8 - 16*q15 + 25*q24));"
      "s2 = where(low, (w*(10 - 4*w) - 2 + (w*(90 - 324*w) - 2)*e)/(z*z), 4*(v - 1 - 4*(4*v - "
      "1)*q3 +"
      "9*(9*v - 1)*q8 - 16*(16*v - 1)*q15 + 25*(25*v - 1)*q24));",
      kolmogorov_seam);
  const std::string at_root = "y = kolmogi(p);" + sums + "d = s0/s1/where(low, 1 - p, abs(p));";
  return {
      {"kolmogorov", "y", sums + "scale*s1*half*half"},
      {"kolmogorov", "y y", sums + "scale*s2*half*half"},
      {"kolmogi", "p", at_root + "d"},
      {"kolmogi", "p p", at_root + "-s2/s1*d*d"},
  };
}

SecondRules rules() {
  using enum Side;
  constexpr Part twice = Part::in_variable;
  const std::string poisson = "pdtr_in_m(k, m); d*((k - m)/m)";
  const std::string of_poisson = "1e-60 < m < 1e60 and (abs(d) > 1e-290 or m > 2*k + 1200)";
  const std::string binomial = "_in_p(k, n, p); d*(fma(1 - n, p, k)/(p*(1 - p)))";
  const std::string of_binomial = "1e-60 < p < 1 and n < 2**53 and abs(d) > 1e-290";
  const std::string negative = "nbdtr_in_p(k, n, p); d*(fma(1 - n - k, p, n - 1)/(p*(1 - p)))";
  const std::string of_negative = "1e-60 < p < 1 and n + k < 2**53 and abs(d) > 1e-290";
  SecondRules all{
      {"nbdtr", "p p", "d = " + negative, of_negative,
       careful_part<of_negative_binomial_tail, lower, twice>},
      {"nbdtrc", "p p", "d = -" + negative, of_negative,
       careful_part<of_negative_binomial_tail, upper, twice>},
      {"pdtr", "m m", "d = " + poisson, of_poisson, careful_part<of_poisson_tail, lower, twice>},
      {"pdtrc", "m m", "d = -" + poisson, of_poisson, careful_part<of_poisson_tail, upper, twice>},
      {"bdtr", "p p", "d = bdtr" + binomial, of_binomial,
       careful_part<of_binomial_tail, lower, twice>},
      {"bdtrc", "p p", "d = bdtrc" + binomial, of_binomial,
       careful_part<of_binomial_tail, upper, twice>},
  };
  append(all, continuous_laws());
  append(all, of_kolmogorov());
  add_gamma_rate<lower>(all, "gdtr");
  add_gamma_rate<upper>(all, "gdtrc");
  return all;
}

}  // namespace
}  // namespace distributions::second

SecondRules distributions_second_rules() {
  return distributions::second::rules();
}

}  // namespace ndfn::math
