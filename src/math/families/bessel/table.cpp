#include "math/families.hpp"
#include "math/families/bessel/careful.hpp"
#include "math/families/bessel/kernel_list.hpp"

namespace ndfn::math {
namespace bessel {
namespace {

template <auto F, int Order>
double at_order(const double* args) {
  return F(Order, args[0]);
}

constexpr Argument variable_x{"x", 0.1, 50};
constexpr Argument order_n{"n", 0, 15, true};
constexpr Argument order_v = parameter("v", 0, 10);

std::vector<Function> of_whole_order() {
  constexpr std::string_view amplitude =
      "For |x| > 1/2 beyond the turning point, sqrt(J^2 + Y^2); for the derivative, sqrt(J'^2 + "
      "Y'^2).";
  constexpr std::string_view unsolved = "Where n < |x| < n^2 / 2^60.";
  constexpr std::string_view y_values = "-inf at 0 and on overflow; 0 at inf; NaN for x < 0.";
  // DLMF 10.6.1 for J, whose other form underflows early, and 10.6.2 for Y, whose other overflows.
  constexpr std::string_view jn_derivative =
      "previous = jn(abs(n - 1), x);"
      "jn_derivative(n, x, (where(n == 0, -previous, previous) - jn(n + 1, x))/2)";
  constexpr std::string_view yn_derivative =
      "y = yn(n, x); previous = yn(abs(n - 1), x);"
      "derivative = where(n == 0, -previous, previous - n*(y/x));"
      "yn_derivative(n, x, where(isinf(y), inf, derivative))";
  return {
      {.name = "j0",
       .aliases = {"bessel_j0"},
       .arguments = {variable_x},
       .definition = "Bessel function of the first kind, order 0.",
       .domain = "Any x.",
       .special_values = "1 at 0; 0 at -inf and inf.",
       .amplitude = amplitude,
       .derivatives = {"-j1(x)"},
       .kernel = Kernels::of<J0>(),
       .careful = at_order<careful_jn, 0>},
      {.name = "j1",
       .aliases = {"bessel_j1"},
       .arguments = {variable_x},
       .definition = "Bessel function of the first kind, order 1.",
       .domain = "Any x.",
       .special_values = "0 at 0, -inf and inf, with the sign of x.",
       .amplitude = amplitude,
       .derivatives = {"jn_derivative(1, x, where(abs(x) < 1e-9, 0.5, j0(x) - j1(x)/x))"},
       .kernel = Kernels::of<J1>(),
       .careful = at_order<careful_jn, 1>},
      {.name = "y0",
       .aliases = {"bessel_y0"},
       .arguments = {variable_x},
       .definition = "Bessel function of the second kind, order 0.",
       .domain = "x >= 0.",
       .special_values = y_values,
       .amplitude = amplitude,
       .derivatives = {"-y1(x)"},
       .kernel = Kernels::of<Y0>(),
       .careful = at_order<careful_yn, 0>},
      {.name = "y1",
       .aliases = {"bessel_y1"},
       .arguments = {variable_x},
       .definition = "Bessel function of the second kind, order 1.",
       .domain = "x >= 0.",
       .special_values = y_values,
       .amplitude = amplitude,
       .derivatives = {"yn_derivative(1, x, where(x == 0, inf, y0(x) - y1(x)/x))"},
       .kernel = Kernels::of<Y1>(),
       .careful = at_order<careful_yn, 1>},
      {.name = "jn",
       .arguments = {order_n, variable_x},
       .definition = "Bessel function of the first kind, whole order n.",
       .domain = "n >= 0 and any x.",
       .unsolved = unsolved,
       .special_values = "At 0, 1 for n = 0 and otherwise 0; 0 at -inf and inf; NaN for "
                         "a negative order.",
       .amplitude = amplitude,
       .real_order = "jv",
       .derivatives = {"", jn_derivative},
       .kernel = Kernels::of<Jn>(),
       .careful = careful_path<careful_jn>},
      {.name = "yn",
       .arguments = {order_n, variable_x},
       .definition = "Bessel function of the second kind, whole order n.",
       .domain = "n >= 0 and x >= 0.",
       .unsolved = unsolved,
       .special_values = "-inf at 0 and on overflow; 0 at inf; NaN for x < 0 or a "
                         "negative order.",
       .amplitude = amplitude,
       .real_order = "yv",
       .derivatives = {"", yn_derivative},
       .kernel = Kernels::of<Yn>(),
       .careful = careful_path<careful_yn>},
  };
}

std::vector<Function> of_real_order() {
  constexpr std::string_view unsolved = "Where |v| < |x| < v^2 / 2^60.";
  constexpr std::string_view amplitude =
      "For |x| > max(|v|, 1/2), sqrt(J^2 + Y^2), and likewise for each derivative. Elsewhere for v "
      "< 0, the lesser of the two terms that reflection adds.";
  constexpr std::string_view unsolved_derivative =
      "As for jv and yv. For the derivative in v, also where |v| >= 2^63 and x > |v| / 2.";
  return {
      {.name = "jv",
       .arguments = {order_v, variable_x},
       .definition = "Bessel function of the first kind, real order v.",
       .domain = "Any v and x >= 0; any x if v is whole.",
       .unsolved = unsolved,
       .special_values = "At x = 0: 1 for v = 0, infinite for a negative v that is not whole, and "
                         "otherwise 0. 0 at x = inf and at v = inf.",
       .amplitude = amplitude,
       .derivatives = {"jv_order_derivative(v, x)", "jv_derivative(v, x, jv(v, x), jv(v + 1, x))"},
       .kernel = Kernels::of<Jv>(),
       .careful = careful_path<Careful<Kind::j, Shape::cylindrical>::value>},
      {.name = "yv",
       .arguments = {order_v, variable_x},
       .definition = "Bessel function of the second kind, real order v.",
       .domain = "Any v and x >= 0.",
       .unsolved = unsolved,
       .special_values = "At x = 0: -inf for v >= 0, and otherwise -inf times the sign of cos(pi "
                         "v), or 0 where that is 0. 0 at x = inf; -inf at v = inf.",
       .amplitude = amplitude,
       .derivatives = {"yv_order_derivative(v, x)", "yv_derivative(v, x, yv(v, x), yv(v + 1, x))"},
       .kernel = Kernels::of<Yv>(),
       .careful = careful_path<Careful<Kind::y, Shape::cylindrical>::value>},
      {.name = "jvp",
       .arguments = {order_v, variable_x},
       .definition = "Derivative in x of the Bessel function of the first kind, jv(v, x).",
       .domain = "Any v and x >= 0; any x if v is whole.",
       .unsolved = unsolved_derivative,
       .special_values = "At x = 0, 1/2 for v = 1, and 0 for v = 0 and v > 1. 0 at x = inf.",
       .amplitude = "For |x| > |v|, the size of the oscillation, which is hypot(jvp, yvp).",
       .bound = long_sum_bound,
       .note = "SciPy's, for its default of one derivative.",
       .derivatives = {in_rule_book, in_rule_book},
       .derivative_of = "jv",
       .equivalent = "jv_derivative(v, x, jv(v, x), jv(v + 1, x))"},
      {.name = "yvp",
       .arguments = {order_v, variable_x},
       .definition = "Derivative in x of the Bessel function of the second kind, yv(v, x).",
       .domain = "Any v and x >= 0.",
       .unsolved = unsolved_derivative,
       .special_values = "inf at x = 0 for v >= 0; 0 at x = inf.",
       .amplitude = "For |x| > |v|, the size of the oscillation, which is hypot(jvp, yvp).",
       .bound = long_sum_bound,
       .note = "SciPy's, for its default of one derivative.",
       .derivatives = {in_rule_book, in_rule_book},
       .derivative_of = "yv",
       .equivalent = "yv_derivative(v, x, yv(v, x), yv(v + 1, x))"},
  };
}

std::vector<Function> spherical_and_jinc() {
  constexpr std::string_view unsolved =
      "Where n + 1/2 < |x| < n^2 / 2^60, and where n >= 2^63 and |x| > n/2.";
  constexpr std::string_view amplitude =
      "For |x| > n + 1/2, sqrt(j^2 + y^2); for the derivative, sqrt(j'^2 + y'^2).";
  return {
      {.name = "spherical_jn",
       .arguments = {order_n, variable_x},
       .definition = "Spherical Bessel function of the first kind, sqrt(pi/(2x)) jv(n + 1/2, x).",
       .domain = "n >= 0 and any x.",
       .unsolved = unsolved,
       .special_values =
           "At 0, 1 for n = 0 and otherwise 0; 0 at -inf and inf; NaN for a negative order.",
       .amplitude = amplitude,
       .derivatives = {"",
                       "spherical_jn_derivative(n, x, spherical_jn(n, x), spherical_jn(n + 1, x))"},
       .kernel = Kernels::of<SphericalJn>(),
       .careful = careful_path<Careful<Kind::j, Shape::spherical>::value>},
      {.name = "spherical_yn",
       .arguments = {order_n, variable_x},
       .definition = "Spherical Bessel function of the second kind, sqrt(pi/(2x)) yv(n + 1/2, x).",
       .domain = "n >= 0 and any x.",
       .unsolved = unsolved,
       .special_values =
           "-inf at 0, but inf at -0 for even n; 0 at -inf and inf; NaN for a negative order.",
       .amplitude = amplitude,
       .derivatives = {"",
                       "spherical_yn_derivative(n, x, spherical_yn(n, x), spherical_yn(n + 1, x))"},
       .kernel = Kernels::of<SphericalYn>(),
       .careful = careful_path<Careful<Kind::y, Shape::spherical>::value>},
      {.name = "jinc",
       .arguments = {{"x", 0, 50}},
       .definition = "2 j1(x)/x, the field that a circular aperture diffracts.",
       .domain = "Any x.",
       .special_values = "1 at 0; 0 at -inf and inf.",
       .amplitude =
           "For |x| > 2, 2 sqrt(J^2 + Y^2)/|x|, at order 1; for the derivative, at order 2.",
       .derivatives = {"where(abs(x) < 1e-9, -x/4, -2*jn(2, x)/x)"},
       .kernel = Kernels::of<Jinc>(),
       .careful = careful_path<careful_jinc>},
  };
}

// At low orders its kernel combines the function's values at two orders. Elsewhere it starts
// afresh.
template <class Kernel, Kind K, Shape S>
Function derivative_entry(std::string_view name) {
  return {.name = name,
          .arguments = {order_v, variable_x, {"at", -1, 1}, {"next", -1, 1}},
          .kernel = Kernels::of<Kernel>(),
          .careful = careful_path<Careful<K, S>::derivative>};
}

// At low orders its kernel passes on the rule's own result. Elsewhere it starts afresh.
template <class Kernel, Kind K>
Function whole_derivative_entry(std::string_view name) {
  return {.name = name,
          .arguments = {order_n, variable_x, {"derivative", -1, 1}},
          .kernel = Kernels::of<Kernel>(),
          .careful = careful_path<careful_whole_derivative<K>>};
}

std::vector<Function> derivatives() {
  return {
      whole_derivative_entry<JnDerivative, Kind::j>("jn_derivative"),
      whole_derivative_entry<YnDerivative, Kind::y>("yn_derivative"),
      derivative_entry<JvDerivative, Kind::j, Shape::cylindrical>("jv_derivative"),
      derivative_entry<YvDerivative, Kind::y, Shape::cylindrical>("yv_derivative"),
      derivative_entry<SphericalJnDerivative, Kind::j, Shape::spherical>("spherical_jn_derivative"),
      derivative_entry<SphericalYnDerivative, Kind::y, Shape::spherical>("spherical_yn_derivative"),
      {.name = "jv_order_derivative",
       .arguments = {order_v, variable_x},
       .kernel = Kernels::of<JvOrderDerivative>(),
       .careful = careful_path<careful_order_derivative<Kind::j>>},
      {.name = "yv_order_derivative",
       .arguments = {order_v, variable_x},
       .kernel = Kernels::of<YvOrderDerivative>(),
       .careful = careful_path<careful_order_derivative<Kind::y>>},
  };
}

}  // namespace
}  // namespace bessel

Family bessel_family() {
  return {"bessel",
          joined({bessel::of_whole_order(), bessel::of_real_order(), bessel::spherical_and_jinc()}),
          bessel::derivatives()};
}

}  // namespace ndfn::math
