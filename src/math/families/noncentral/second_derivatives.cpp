// With F the lower tail, G its logit and f its density, a derivative in the degrees of freedom is
// F (1 - F) times that of G. A quantile's follow from those of F. They are written with G's rate
// f / (F (1 - F)), which changes far less than f does with the rounding of the quantile.
#include <fmt/ranges.h>

#include "math/families/fallback/differences.hpp"
#include "math/families/noncentral/careful.hpp"

namespace ndfn::math {
namespace noncentral::second {
namespace {

using namespace fallback;

struct Names {
  std::string_view prefix;  // of the hidden entries
  std::vector<std::string_view> arguments;
  std::string_view variable;
  std::vector<std::string_view> freedoms;
  bool is_peaked;  // whether the logit changes with the root of the degrees of freedom

  // One argument may be replaced.
  std::string call(std::string_view function, std::string_view old = "",
                   std::string_view by = "") const {
    std::vector<std::string_view> given = arguments;
    std::replace(given.begin(), given.end(), old, by);
    return fmt::format("{}({})", function, fmt::join(given, ", "));
  }

  std::string part(std::string_view name, std::string_view old = "",
                   std::string_view by = "") const {
    return call(fmt::format("{}_{}", prefix, name), old, by);
  }

  // Of the logit, which is g at the point itself.
  Differences in(std::string_view df) const {
    return {
        .call = part("logit", df, "{}"),
        .parameter = std::string(df),
        .step = fmt::format("where(1e-6 < {0} < 1e7 and abs(g) < 600, {1}/64, nan)", df,
                            is_peaked ? fmt::format("min({0}, 8*sqrt({0}))", df) : std::string(df)),
        .size = "0.25 + abs(g)/64"};
  }
};

template <class Model, In A, int Sign>
double tail_in(const double* args) {
  return Sign * Careful<Model>::tail_in(A, args);
}

template <class Model, In A>
double quantile_in(const double* args) {
  return Careful<Model>::quantile_in(A, args);
}

template <class Model, int Sign>
void add_tail(SecondRules& all, std::string_view name, const Names& names) {
  constexpr std::array paths{tail_in<Model, In::df, Sign>, tail_in<Model, In::second_df, Sign>};
  for (std::size_t i = 0; i < names.freedoms.size(); ++i) {
    Differences of = names.in(names.freedoms[i]);
    of.earlier_steps = fmt::format("g = {};", names.part("logit"));
    of.factor = fmt::format("{}*expit(g)*expit(-g)", Sign);
    all.push_back(by_differences(name, of, paths[i]));
  }
  all.push_back({name, fmt::format("{0} {0}", names.variable),
                 fmt::format("{}*{}", Sign, names.part("curvature"))});
}

template <class Model>
void add_quantile(SecondRules& all, std::string_view name, const Names& names) {
  const std::string steps = fmt::format(
      "{} = {}; g = {}; density = {}; rate = density/(expit(g)*expit(-g)); in_p = 1/(p*(1 - "
      "p)*rate);",
      names.variable, names.call(name, names.variable, "p"), names.part("logit"),
      names.part("density"));
  const std::string usual =
      fmt::format("abs(rate*{}) < 2000 and {}", names.variable, sized({"density"}, 1e-100, 1e100));
  constexpr std::array paths{quantile_in<Model, In::df>, quantile_in<Model, In::second_df>};
  for (std::size_t i = 0; i < names.freedoms.size(); ++i) {
    Differences of = names.in(names.freedoms[i]);
    of.earlier_steps = steps;
    of.factor = "-1/rate";
    of.usual = usual;
    all.push_back(by_differences(name, of, paths[i]));
  }
  append(all, {{name, "nc", fmt::format("{}-{}/density", steps, names.part("in_nc")), usual,
                quantile_in<Model, In::nc>},
               {name, "p", steps + "in_p", usual, quantile_in<Model, In::x>},
               {name, "p p", fmt::format("{}-{}/density*in_p*in_p", steps, names.part("curvature")),
                usual, quantile_in<Model, In::x_twice>}});
}

SecondRules rules() {
  const Names chi_square{"chndtr", {"x", "df", "nc"}, "x", {"df"}, true};
  const Names marcum{"marcum", {"m", "a", "b"}, "b", {"m"}, true};
  const Names student{"nctdtr", {"df", "nc", "t"}, "t", {"df"}, false};
  const Names fisher{"ncfdtr", {"dfn", "dfd", "nc", "f"}, "f", {"dfn", "dfd"}, false};
  SecondRules all;
  add_tail<ChiSquare, 1>(all, "chndtr", chi_square);
  add_tail<ChiSquare, -1>(all, "chndtrc", chi_square);
  add_tail<Marcum, -1>(all, "marcum_q", marcum);
  add_tail<Student, 1>(all, "nctdtr", student);
  add_tail<Fisher, 1>(all, "ncfdtr", fisher);
  add_quantile<ChiSquare>(all, "chndtrix", chi_square);
  add_quantile<Student>(all, "nctdtrit", student);
  add_quantile<Fisher>(all, "ncfdtri", fisher);
  return all;
}

}  // namespace
}  // namespace noncentral::second

SecondRules noncentral_second_rules() {
  return noncentral::second::rules();
}

}  // namespace ndfn::math
