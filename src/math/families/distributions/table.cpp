#include "math/families.hpp"
#include "math/families/distributions/careful.hpp"
#include "math/families/distributions/careful_kolmogorov.hpp"
#include "math/families/distributions/kernel_list.hpp"
#include "math/families/incomplete/entries.hpp"
#include "math/precise/long_double_path.hpp"

namespace ndfn::math {
namespace distributions {
namespace {

using incomplete::careful_part;
using incomplete::derivative_entry;
using enum Side;
using enum Part;

constexpr Argument freedom = parameter("df", 1, 40);
constexpr Argument upper_freedom = parameter("dfn", 1, 40);
constexpr Argument lower_freedom = parameter("dfd", 1, 40);
constexpr Argument chi_square_x{"x", 0, 80};
constexpr Argument student_t{"t", -8, 8};
constexpr Argument fisher_x{"x", 0, 8};
constexpr Argument probability{"p", 0, 1};
constexpr Argument events{"k", 0, 30, true};
constexpr Argument mean_events{"m", 0.1, 30};
constexpr Argument successes{"k", 0, 19, true};
constexpr Argument trials{"n", 20, 40, true};
constexpr Argument many_events{"k", 0, 40, true};
constexpr Argument last_success{"n", 1, 20, true};
constexpr Argument inner_chance{"p", 0.05, 0.95};
constexpr Argument level{"y", 0.001, 0.999};

std::vector<Argument> of_gamma_rate() {
  return {{"a", 0.5, 3}, parameter("b", 0.5, 20), {"x", 0.1, 20}};
}

std::vector<Argument> of_log_chi_square() {
  return {freedom, {"x", 0.1, 5000}};
}

std::vector<Argument> of_log_student() {
  return {parameter("df", 1, 5000), {"t", -80, 5}};
}

std::vector<Argument> of_log_fisher() {
  return {parameter("dfn", 1, 20), parameter("dfd", 10, 5000), {"x", 0.1, 2000}};
}

constexpr std::string_view chi_square_domain = "df >= 0 and x >= 0, not both 0 or both inf.";
constexpr std::string_view fisher_domain = "dfn > 0 and dfd > 0, either may be inf; x >= 0.";
constexpr std::string_view fisher_amplitude =
    "For the derivative in dfn or dfd, with d that argument: x times the density, times "
    "sqrt(1 + min(dfn, dfd)) / (d (1 + d)).";
constexpr std::string_view poisson_domain = "Whole k >= 0, and m >= 0.";
constexpr std::string_view negative_binomial_domain = "Whole k >= 0 and n >= 1, and 0 <= p <= 1.";
constexpr std::string_view fractional_count =
    "SciPy rounds a fractional k down; here it gives NaN.";

std::vector<Function> continuous_laws() {
  return {
      {.name = "chdtr",
       .arguments = {freedom, chi_square_x},
       .definition = "Chi-square distribution function, gammainc(df / 2, x / 2).",
       .domain = chi_square_domain,
       .special_values = "0 at x = 0 or df = inf; 1 at x = inf or df = 0.",
       .derivatives = {"chdtr_in_df(df, x)", "chdtr_in_x(df, x)"},
       .kernel = Kernels::of<Chdtr>(),
       .careful = careful_part<chi_square_tail, lower>},
      {.name = "chdtrc",
       .arguments = {freedom, chi_square_x},
       .definition = "Chi-square survival function, 1 - chdtr(df, x): the p-value of a chi2 test.",
       .domain = chi_square_domain,
       .special_values = "1 at x = 0 or df = inf; 0 at x = inf or df = 0.",
       .derivatives = {"-chdtr_in_df(df, x)", "-chdtr_in_x(df, x)"},
       .kernel = Kernels::of<Chdtrc>(),
       .careful = careful_part<chi_square_tail, upper>},
      {.name = "chdtri",
       .arguments = {freedom, probability},
       .definition = "Inverse of chdtrc in x: the upper quantile, which is the critical value of a "
                     "chi2 or chi-square test.",
       .domain = "df >= 0 and 0 <= p <= 1.",
       .special_values =
           "inf at p = 0 and 0 at p = 1; between them, 0 at df = 0 and inf at df = inf.",
       .derivatives = {"chdtri_in_df(df, p)", "chdtri_in_p(df, p)"},
       .kernel = Kernels::of<Chdtri>(),
       .careful = careful_part<chi_square_quantile, upper>},
      {.name = "stdtr",
       .arguments = {freedom, student_t},
       .definition = "Student's t distribution function, with df degrees of freedom. At -|t|, the "
                     "one-sided p-value of a t test.",
       .domain = "df > 0, and any t.",
       .special_values = "0 at t = -inf, 1/2 at 0 and 1 at inf; ndtr(t) at df = inf.",
       .derivatives = {"stdtr_in_df(df, t)", "stdtr_in_t(df, t)"},
       .kernel = Kernels::of<Stdtr>(),
       .careful = careful_part<student_tail, lower>},
      {.name = "stdtrit",
       .arguments = {freedom, probability},
       .definition =
           "Inverse of stdtr in t: Student's quantile, or the critical value of a t test.",
       .domain = "df > 0 and 0 <= p <= 1.",
       .special_values = "-inf at p = 0, 0 at 1/2 and inf at 1; ndtri(p) at df = inf.",
       .derivatives = {"stdtrit_in_df(df, p)", "stdtrit_in_p(df, p)"},
       .kernel = Kernels::of<Stdtrit>(),
       .careful = careful_part<student_quantile, lower>},
      {.name = "fdtr",
       .arguments = {upper_freedom, lower_freedom, fisher_x},
       .definition = "F distribution function, betainc(dfn / 2, dfd / 2, dfn x / (dfn x + dfd)).",
       .domain = fisher_domain,
       .special_values = "0 at x = 0 and 1 at x = inf; chdtr(dfn, dfn x) at dfd = inf.",
       .amplitude = fisher_amplitude,
       .derivatives = {"fdtr_in_dfn(dfn, dfd, x)", "fdtr_in_dfd(dfn, dfd, x)",
                       "fdtr_in_x(dfn, dfd, x)"},
       .kernel = Kernels::of<Fdtr>(),
       .careful = careful_part<fisher_tail, lower>},
      {.name = "fdtrc",
       .arguments = {upper_freedom, lower_freedom, fisher_x},
       .definition =
           "F survival function, 1 - fdtr(dfn, dfd, x): the p-value of an F test, as in ANOVA.",
       .domain = fisher_domain,
       .special_values = "1 at x = 0 and 0 at x = inf; chdtrc(dfn, dfn x) at dfd = inf.",
       .amplitude = fisher_amplitude,
       .derivatives = {"-fdtr_in_dfn(dfn, dfd, x)", "-fdtr_in_dfd(dfn, dfd, x)",
                       "-fdtr_in_x(dfn, dfd, x)"},
       .kernel = Kernels::of<Fdtrc>(),
       .careful = careful_part<fisher_tail, upper>},
      {.name = "fdtri",
       .arguments = {upper_freedom, lower_freedom, probability},
       .definition =
           "Inverse of fdtr in x: the F quantile, or the critical value of an F test, as in ANOVA.",
       .domain = "dfn > 0 and dfd > 0, either may be inf; 0 <= p <= 1.",
       .special_values = "0 at p = 0 and inf at p = 1.",
       .amplitude = "For the derivative in dfn or dfd, with d that argument: "
                    "x sqrt(1 + min(dfn, dfd)) / (d (1 + d)).",
       .derivatives = {"fdtri_in_dfn(dfn, dfd, p)", "fdtri_in_dfd(dfn, dfd, p)",
                       "fdtri_in_p(dfn, dfd, p)"},
       .kernel = Kernels::of<Fdtri>(),
       .careful = careful_part<fisher_quantile, lower>},
  };
}

std::vector<Function> gamma_and_kolmogorov_laws() {
  constexpr std::string_view domain =
      "a >= 0, b >= 0 and x >= 0. Of a x and b, not both may be 0 or both inf.";
  return {
      {.name = "gdtr",
       .arguments = of_gamma_rate(),
       .definition =
           "Gamma distribution function with the rate a and the shape b, gammainc(b, a x).",
       .domain = domain,
       .special_values = "0 at a x = 0 or b = inf; 1 at a x = inf or b = 0.",
       .derivatives = {"gdtr_in_x(x, b, a)", "gdtr_in_b(a, b, x)", "gdtr_in_x(a, b, x)"},
       .kernel = Kernels::of<Gdtr>(),
       .careful = careful_part<gamma_rate_tail, lower>},
      {.name = "gdtrc",
       .arguments = of_gamma_rate(),
       .definition = "Gamma survival function, 1 - gdtr(a, b, x).",
       .domain = domain,
       .special_values = "1 at a x = 0 or b = inf; 0 at a x = inf or b = 0.",
       .derivatives = {"-gdtr_in_x(x, b, a)", "-gdtr_in_b(a, b, x)", "-gdtr_in_x(a, b, x)"},
       .kernel = Kernels::of<Gdtrc>(),
       .careful = careful_part<gamma_rate_tail, upper>},
      {.name = "kolmogorov",
       .arguments = {{"y", 0.1, 3}},
       .definition = "Survival function of Kolmogorov's distribution: the p-value of the two-sided "
                     "Kolmogorov-Smirnov statistic y = sqrt(n) D, for a large n.",
       .domain = "Any y.",
       .special_values = "1 for y <= 0, and 0 at inf.",
       .derivatives = {in_rule_book},
       .kernel = Kernels::of<Kolmogorov>(),
       .careful = long_double_path<kolmogorov_l>},
      {.name = "kolmogi",
       .arguments = {{"p", 0.001, 0.999}},
       .definition =
           "The y at which kolmogorov(y) = p: a critical value of the Kolmogorov-Smirnov test.",
       .domain = "0 <= p <= 1.",
       .special_values = "inf at 0 and 0 at 1.",
       .bound = long_sum_bound,
       .derivatives = {in_rule_book},
       .kernel = Kernels::of<Kolmogi>(),
       .careful = long_double_path<kolmogi_l>},
  };
}

std::vector<Function> log_tails() {
  return {
      {.name = "log_chdtrc",
       .arguments = of_log_chi_square(),
       .definition =
           "log(chdtrc(df, x)), without underflow: the log p-value of a chi2 or chi-square test.",
       .domain = chi_square_domain,
       .special_values = "0 at x = 0 or df = inf; -inf at x = inf or df = 0.",
       .derivatives = {"log_chdtrc_in_df(df, x)", "log_chdtrc_in_x(df, x)"},
       .kernel = Kernels::of<LogChdtrc>(),
       .careful = careful_part<log_chi_square_tail, upper>},
      {.name = "log_stdtr",
       .arguments = of_log_student(),
       .definition = "log(stdtr(df, t)), without underflow: at -|t|, the log of the one-sided "
                     "p-value of Student's t test.",
       .domain = "df > 0, and any t.",
       .special_values = "-inf at t = -inf, log(1/2) at 0 and 0 at inf; log_ndtr(t) at df = inf.",
       .derivatives = {"log_stdtr_in_df(df, t)", "log_stdtr_in_t(df, t)"},
       .kernel = Kernels::of<LogStdtr>(),
       .careful = careful_part<log_student_tail, lower>},
      {.name = "log_fdtrc",
       .arguments = of_log_fisher(),
       .definition =
           "log(fdtrc(dfn, dfd, x)), without underflow: the log p-value of an F test, as in ANOVA.",
       .domain = fisher_domain,
       .special_values = "0 at x = 0 and -inf at x = inf.",
       .amplitude = "For the derivative in dfn or dfd: that of fdtrc, over fdtrc.",
       .derivatives = {"log_fdtrc_in_dfn(dfn, dfd, x)", "log_fdtrc_in_dfd(dfn, dfd, x)",
                       "log_fdtrc_in_x(dfn, dfd, x)"},
       .kernel = Kernels::of<LogFdtrc>(),
       .careful = careful_part<log_fisher_tail, upper>},
  };
}

// Each is the inverse in the last argument of a distribution of counts.
std::vector<Function> discrete_inverses() {
  return {
      {.name = "pdtri",
       .arguments = {many_events, level},
       .definition = "The Poisson mean m at which pdtr(k, m) = y.",
       .domain = "Whole k >= 0, and 0 <= y <= 1.",
       .special_values = "inf at y = 0 and 0 at y = 1.",
       .note = fractional_count,
       .derivatives = {"", as_equivalent},
       .equivalent = "gammainccinv(where(k >= 0 and k - floor(k) == 0, k + 1, nan), y)"},
      {.name = "bdtri",
       .arguments = {{"k", 0, 15, true}, trials, level},
       .definition = "The binomial chance p at which bdtr(k, n, p) = y.",
       .domain = "Whole k and n with 0 <= k < n, and 0 <= y <= 1.",
       .special_values = "1 at y = 0 and 0 at y = 1.",
       .note = fractional_count,
       .derivatives = {"", "", as_equivalent},
       .equivalent = "whole = k - floor(k) == 0 and n - floor(n) == 0;"
                     "betainccinv(where(whole and 0 <= k < n, k + 1, nan), n - k, y)"},
      {.name = "nbdtri",
       .arguments = {many_events, last_success, level},
       .definition = "The negative binomial chance p at which nbdtr(k, n, p) = y.",
       .domain = "Whole k >= 0 and n >= 1, and 0 <= y <= 1.",
       .special_values = "0 at y = 0 and 1 at y = 1.",
       .note = fractional_count,
       .derivatives = {"", "", as_equivalent},
       .equivalent = "whole = k - floor(k) == 0 and n - floor(n) == 0;"
                     "betaincinv(where(whole and k >= 0 and n >= 1, n, nan), k + 1, y)"},
  };
}

std::vector<Function> discrete_laws() {
  return {
      {.name = "pdtr",
       .arguments = {events, mean_events},
       .definition = "Poisson distribution function: the chance of at most k events where m are "
                     "expected, gammaincc(k + 1, m).",
       .domain = poisson_domain,
       .special_values = "1 at m = 0 and 0 at m = inf.",
       .note = fractional_count,
       .derivatives = {"", "pdtr_in_m(k, m)"},
       .kernel = Kernels::of<Pdtr>(),
       .careful = careful_part<poisson_tail, lower>},
      {.name = "pdtrc",
       .arguments = {events, mean_events},
       .definition = "Poisson survival function, 1 - pdtr(k, m).",
       .domain = poisson_domain,
       .special_values = "0 at m = 0 and 1 at m = inf.",
       .note = fractional_count,
       .derivatives = {"", "-pdtr_in_m(k, m)"},
       .kernel = Kernels::of<Pdtrc>(),
       .careful = careful_part<poisson_tail, upper>},
      {.name = "bdtr",
       .arguments = {successes, trials, probability},
       .definition = "Binomial distribution function: the chance of at most k successes in n "
                     "trials that each succeed with chance p.",
       .domain = "Whole k and n with 0 <= k <= n, and 0 <= p <= 1.",
       .special_values = "1 at k = n or p = 0; otherwise 0 at p = 1.",
       .note = fractional_count,
       .derivatives = {"", "", "bdtr_in_p(k, n, p)"},
       .kernel = Kernels::of<Bdtr>(),
       .careful = careful_part<binomial_tail, lower>},
      {.name = "bdtrc",
       .arguments = {successes, trials, probability},
       .definition = "Binomial survival function, 1 - bdtr(k, n, p).",
       .domain = "Whole k and n with k <= n, and 0 <= p <= 1.",
       .special_values = "1 for k < 0, as in SciPy; otherwise 0 at k = n or p = 0, and 1 at p = 1.",
       .note = fractional_count,
       .derivatives = {"", "", "bdtrc_in_p(k, n, p)"},
       .kernel = Kernels::of<Bdtrc>(),
       .careful = careful_part<binomial_tail, upper>},
      {.name = "nbdtr",
       .arguments = {many_events, last_success, inner_chance},
       .definition = "Negative binomial distribution function: the chance of at most k failures "
                     "before the nth success, in trials that each succeed with chance p.",
       .domain = negative_binomial_domain,
       .special_values = "0 at p = 0 and 1 at p = 1.",
       .note = fractional_count,
       .derivatives = {"", "", "nbdtr_in_p(k, n, p)"},
       .kernel = Kernels::of<Nbdtr>(),
       .careful = careful_part<negative_binomial_tail, lower>},
      {.name = "nbdtrc",
       .arguments = {many_events, last_success, inner_chance},
       .definition = "Negative binomial survival function, 1 - nbdtr(k, n, p).",
       .domain = negative_binomial_domain,
       .special_values = "1 at p = 0 and 0 at p = 1.",
       .note = fractional_count,
       .derivatives = {"", "", "-nbdtr_in_p(k, n, p)"},
       .kernel = Kernels::of<Nbdtrc>(),
       .careful = careful_part<negative_binomial_tail, upper>},
  };
}

std::vector<Function> hidden_derivatives() {
  const std::vector<Argument> of_chi_square{freedom, chi_square_x};
  const std::vector<Argument> of_student{freedom, student_t};
  const std::vector<Argument> of_inverse{freedom, probability};
  const std::vector<Argument> of_fisher{upper_freedom, lower_freedom, fisher_x};
  const std::vector<Argument> of_fisher_inverse{upper_freedom, lower_freedom, probability};
  const std::vector<Argument> of_binomial{successes, trials, probability};
  return {
      derivative_entry<chi_square_tail, lower, in_parameter>("chdtr_in_df", of_chi_square,
                                                             Kernels::of<ChdtrInDf>()),
      derivative_entry<chi_square_tail, lower, in_variable>("chdtr_in_x", of_chi_square,
                                                            Kernels::of<ChdtrInX>()),
      derivative_entry<chi_square_quantile, upper, in_parameter>("chdtri_in_df", of_inverse,
                                                                 Kernels::of<ChdtriInDf>()),
      derivative_entry<chi_square_quantile, upper, in_variable>("chdtri_in_p", of_inverse,
                                                                Kernels::of<ChdtriInP>()),
      derivative_entry<student_tail, lower, in_parameter>("stdtr_in_df", of_student,
                                                          Kernels::of<StdtrInDf>()),
      derivative_entry<student_tail, lower, in_variable>("stdtr_in_t", of_student,
                                                         Kernels::of<StdtrInT>()),
      derivative_entry<student_quantile, lower, in_parameter>("stdtrit_in_df", of_inverse,
                                                              Kernels::of<StdtritInDf>()),
      derivative_entry<student_quantile, lower, in_variable>("stdtrit_in_p", of_inverse,
                                                             Kernels::of<StdtritInP>()),
      derivative_entry<fisher_tail, lower, in_parameter>("fdtr_in_dfn", of_fisher,
                                                         Kernels::of<FdtrInDfn>()),
      derivative_entry<fisher_tail, lower, in_second_parameter>("fdtr_in_dfd", of_fisher,
                                                                Kernels::of<FdtrInDfd>()),
      derivative_entry<fisher_tail, lower, in_variable>("fdtr_in_x", of_fisher,
                                                        Kernels::of<FdtrInX>()),
      derivative_entry<fisher_quantile, lower, in_parameter>("fdtri_in_dfn", of_fisher_inverse,
                                                             Kernels::of<FdtriInDfn>()),
      derivative_entry<fisher_quantile, lower, in_second_parameter>(
          "fdtri_in_dfd", of_fisher_inverse, Kernels::of<FdtriInDfd>()),
      derivative_entry<fisher_quantile, lower, in_variable>("fdtri_in_p", of_fisher_inverse,
                                                            Kernels::of<FdtriInP>()),
      derivative_entry<poisson_tail, lower, in_variable>("pdtr_in_m", {events, mean_events},
                                                         Kernels::of<PdtrInM>()),
      derivative_entry<binomial_tail, lower, in_variable>("bdtr_in_p", of_binomial,
                                                          Kernels::of<BdtrInP>()),
      derivative_entry<binomial_tail, upper, in_variable>("bdtrc_in_p", of_binomial,
                                                          Kernels::of<BdtrcInP>()),
      derivative_entry<negative_binomial_tail, lower, in_variable>(
          "nbdtr_in_p", {many_events, last_success, inner_chance}, Kernels::of<NbdtrInP>()),
      derivative_entry<gamma_rate_tail, lower, in_parameter>("gdtr_in_b", of_gamma_rate(),
                                                             Kernels::of<GdtrInB>()),
      derivative_entry<gamma_rate_tail, lower, in_variable>("gdtr_in_x", of_gamma_rate(),
                                                            Kernels::of<GdtrInX>()),
      derivative_entry<log_chi_square_tail, upper, in_parameter>(
          "log_chdtrc_in_df", of_log_chi_square(), Kernels::of<LogChdtrcInDf>()),
      derivative_entry<log_chi_square_tail, upper, in_variable>(
          "log_chdtrc_in_x", of_log_chi_square(), Kernels::of<LogChdtrcInX>()),
      derivative_entry<log_student_tail, lower, in_parameter>("log_stdtr_in_df", of_log_student(),
                                                              Kernels::of<LogStdtrInDf>()),
      derivative_entry<log_student_tail, lower, in_variable>("log_stdtr_in_t", of_log_student(),
                                                             Kernels::of<LogStdtrInT>()),
      derivative_entry<log_fisher_tail, upper, in_parameter>("log_fdtrc_in_dfn", of_log_fisher(),
                                                             Kernels::of<LogFdtrcInDfn>()),
      derivative_entry<log_fisher_tail, upper, in_second_parameter>(
          "log_fdtrc_in_dfd", of_log_fisher(), Kernels::of<LogFdtrcInDfd>()),
      derivative_entry<log_fisher_tail, upper, in_variable>("log_fdtrc_in_x", of_log_fisher(),
                                                            Kernels::of<LogFdtrcInX>()),
  };
}

}  // namespace
}  // namespace distributions

Family distributions_family() {
  return {"distributions",
          joined({distributions::continuous_laws(), distributions::gamma_and_kolmogorov_laws(),
                  distributions::log_tails(), distributions::discrete_laws(),
                  distributions::discrete_inverses()}),
          distributions::hidden_derivatives()};
}

}  // namespace ndfn::math
