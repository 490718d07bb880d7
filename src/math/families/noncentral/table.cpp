#include "math/families.hpp"
#include "math/families/noncentral/careful.hpp"

namespace ndfn::math {
namespace noncentral {
namespace {

using enum Wanted;

constexpr Argument chance{"p", 0.001, 0.999};

std::vector<Argument> of_chi_square(Argument first = {"x", 0.1, 80}) {
  return {first, parameter("df", 1, 20), parameter("nc", 0, 40)};
}

std::vector<Argument> of_marcum() {
  return {parameter("m", 1, 10), parameter("a", 0, 6), {"b", 0.1, 9}};
}

std::vector<Argument> of_student(Argument last = {"t", -6, 6}) {
  return {parameter("df", 1, 40), parameter("nc", -4, 4), last};
}

std::vector<Argument> of_fisher(Argument last = {"f", 0.05, 10}) {
  return {parameter("dfn", 1, 20), parameter("dfd", 1, 40), parameter("nc", 0, 20), last};
}

constexpr std::string_view chi_square_domain = "x >= 0, df > 0 and nc >= 0.";
constexpr std::string_view unsolved =
    "Where the noncentrality is over 1e18; for marcum_q and nctdtr, read a^2 and nc^2. For a "
    "derivative in degrees of freedom, also some points where those are under 0.001 or over 1000, "
    "or the noncentrality is over 1e8.";
constexpr std::string_view unsolved_quantile =
    "As for the distribution function. Also some points with degrees of freedom under 1e-15 or "
    "over "
    "1e18, and for a derivative, with those or nc over 1e11.";
constexpr std::string_view tail_amplitude =
    "For the derivative in a number d of degrees of freedom, F (1 - F) / (1 + d)^2, where F is the "
    "function.";

std::vector<Function> tails() {
  return {
      {.name = "chndtr",
       .arguments = of_chi_square(),
       .definition = "Noncentral chi-square distribution function, with df degrees of freedom and "
                     "the noncentrality nc.",
       .domain = chi_square_domain,
       .unsolved = unsolved,
       .special_values = "0 at x = 0, df = inf or nc = inf; 1 at x = inf; chdtr(df, x) at nc = 0.",
       .bound = long_sum_bound,
       .derivatives = {"chndtr_density(x, df, nc)", in_rule_book, "chndtr_in_nc(x, df, nc)"},
       .kernel = Kernels::of<Tail<ChiSquare, lower>>(),
       .careful = careful_tail<ChiSquare, lower>},
      {.name = "chndtrc",
       .arguments = of_chi_square(),
       .definition = "Noncentral chi-square survival function, 1 - chndtr(x, df, nc): the power of "
                     "a chi2 test.",
       .domain = chi_square_domain,
       .unsolved = unsolved,
       .special_values = "1 at x = 0, df = inf or nc = inf; 0 at x = inf; chdtrc(df, x) at nc = 0.",
       .bound = long_sum_bound,
       .derivatives = {"-chndtr_density(x, df, nc)", in_rule_book, "-chndtr_in_nc(x, df, nc)"},
       .kernel = Kernels::of<Tail<ChiSquare, upper>>(),
       .careful = careful_tail<ChiSquare, upper>},
      {.name = "marcum_q",
       .arguments = of_marcum(),
       .definition =
           "Generalised Marcum Q function, chndtrc(b^2, 2 m, a^2): the probability of detection in "
           "radar, and for m = 1 the survival function of the Rice distribution.",
       .domain = "m > 0, a >= 0 and b >= 0.",
       .unsolved = unsolved,
       .special_values = "1 at b = 0, m = inf or a = inf; 0 at b = inf.",
       .bound = long_sum_bound,
       .derivatives = {in_rule_book, "-marcum_in_nc(m, a, b)", "-marcum_density(m, a, b)"},
       .kernel = Kernels::of<Tail<Marcum, upper>>(),
       .careful = careful_tail<Marcum, upper>},
      {.name = "nctdtr",
       .arguments = of_student(),
       .definition =
           "Noncentral Student's t distribution function, which gives the power of a t test.",
       .domain = "df > 0, and any nc and t.",
       .unsolved = unsolved,
       .special_values =
           "0 at t = -inf and 1 at t = inf; ndtr(-nc) at t = 0; ndtr(t - nc) at df = inf.",
       .amplitude = tail_amplitude,
       .bound = long_sum_bound,
       .note = "The upper tail is nctdtr(df, -nc, -t).",
       .derivatives = {in_rule_book, "nctdtr_in_nc(df, nc, t)", "nctdtr_density(df, nc, t)"},
       .kernel = Kernels::of<Tail<Student, lower>>(),
       .careful = careful_tail<Student, lower>},
      {.name = "ncfdtr",
       .arguments = of_fisher(),
       .definition = "Noncentral F distribution function, which gives the power of an F test, as "
                     "in an analysis of variance (ANOVA).",
       .domain = "dfn > 0 and dfd > 0, either may be inf; nc >= 0 and f >= 0.",
       .unsolved = unsolved,
       .special_values = "0 at f = 0 or nc = inf; 1 at f = inf; fdtr(dfn, dfd, f) at nc = 0.",
       .amplitude = tail_amplitude,
       .bound = long_sum_bound,
       .derivatives = {in_rule_book, in_rule_book, "ncfdtr_in_nc(dfn, dfd, nc, f)",
                       "ncfdtr_density(dfn, dfd, nc, f)"},
       .kernel = Kernels::of<Tail<Fisher, lower>>(),
       .careful = careful_tail<Fisher, lower>},
  };
}

std::vector<Function> quantiles() {
  return {
      {.name = "chndtrix",
       .arguments = of_chi_square(chance),
       .definition = "Noncentral chi-square quantile: the x at which chndtr(x, df, nc) = p.",
       .domain = "0 <= p <= 1, df > 0 and nc >= 0.",
       .unsolved = unsolved_quantile,
       .special_values = "0 at p = 0 and inf at p = 1.",
       .bound = long_sum_bound,
       .derivatives = {in_rule_book, in_rule_book, in_rule_book},
       .kernel = Kernels::of<Quantile<ChiSquare>>(),
       .careful = Careful<ChiSquare>::quantile},
      {.name = "nctdtrit",
       .arguments = of_student(chance),
       .definition = "Noncentral Student's t quantile: the t at which nctdtr(df, nc, t) = p.",
       .domain = "df > 0, any nc, and 0 <= p <= 1.",
       .unsolved = unsolved_quantile,
       .special_values = "-inf at p = 0 and inf at p = 1.",
       .amplitude = "1. For the derivative in df, p (1 - p) / (1 + df)^2 times that in p.",
       .bound = long_sum_bound,
       .derivatives = {in_rule_book, in_rule_book, in_rule_book},
       .kernel = Kernels::of<Quantile<Student>>(),
       .careful = Careful<Student>::quantile},
      {.name = "ncfdtri",
       .arguments = of_fisher(chance),
       .definition = "Noncentral F quantile: the f at which ncfdtr(dfn, dfd, nc, f) = p.",
       .domain = "dfn > 0 and dfd > 0, either may be inf; nc >= 0 and 0 <= p <= 1.",
       .unsolved = unsolved_quantile,
       .special_values = "0 at p = 0 and inf at p = 1.",
       .amplitude = "For the derivative in a number d of degrees of freedom, p (1 - p) / (1 + d)^2 "
                    "times that in p.",
       .bound = long_sum_bound,
       .derivatives = {in_rule_book, in_rule_book, in_rule_book, in_rule_book},
       .kernel = Kernels::of<Quantile<Fisher>>(),
       .careful = Careful<Fisher>::quantile},
  };
}

template <class Model, Wanted W>
Function hidden(std::string_view name, const std::vector<Argument>& arguments) {
  return {.name = name,
          .arguments = arguments,
          .kernel = Kernels::of<Tail<Model, W>>(),
          .careful = careful_tail<Model, W>};
}

// The names are those of the logit, the density, its derivative, and the derivative in the
// noncentrality.
template <class Model>
std::vector<Function> parts(const std::array<std::string_view, 4>& names,
                            const std::vector<Argument>& arguments) {
  return {hidden<Model, logit>(names[0], arguments), hidden<Model, density>(names[1], arguments),
          hidden<Model, curvature>(names[2], arguments),
          hidden<Model, in_noncentrality>(names[3], arguments)};
}

std::vector<Function> hidden_parts() {
  return joined(
      {parts<ChiSquare>({"chndtr_logit", "chndtr_density", "chndtr_curvature", "chndtr_in_nc"},
                        of_chi_square()),
       parts<Marcum>({"marcum_logit", "marcum_density", "marcum_curvature", "marcum_in_nc"},
                     of_marcum()),
       parts<Student>({"nctdtr_logit", "nctdtr_density", "nctdtr_curvature", "nctdtr_in_nc"},
                      of_student()),
       parts<Fisher>({"ncfdtr_logit", "ncfdtr_density", "ncfdtr_curvature", "ncfdtr_in_nc"},
                     of_fisher())});
}

}  // namespace
}  // namespace noncentral

Family noncentral_family() {
  return {"noncentral", joined({noncentral::tails(), noncentral::quantiles()}),
          noncentral::hidden_parts()};
}

}  // namespace ndfn::math
