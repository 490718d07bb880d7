#include "math/families.hpp"
#include "math/families/modified_bessel/careful.hpp"
#include "math/families/modified_bessel/kernel_list.hpp"

namespace ndfn::math {
namespace modified_bessel {
namespace {

template <Kind K, Form F, int Order, Part P = Part::value>
double at_order(const double* args) {
  return static_cast<double>(bessel_l(K, F, P, Order, args[0]));
}

template <Kind K, Form F, Part P = Part::value>
double at_any_order(const double* args) {
  return static_cast<double>(bessel_l(K, F, P, args[0], args[1]));
}

double careful_kn(const double* args) {
  return is_whole(args[0]) ? at_any_order<Kind::k, Form::plain>(args) : not_a_number;
}

template <Kind K, Part P = Part::value>
double spherical(const double* args) {
  return static_cast<double>(spherical_l(K, P, args[0], args[1]));
}

template <CarefulPath Careful>
double estimate_or(const double* args) {
  return std::isnan(args[2]) ? Careful(args) : args[2];
}

constexpr Argument real_v = parameter("v", 0, 10);
constexpr Argument whole_n{"n", 0, 15, true};
constexpr Argument line_x{"x", -50, 50};
constexpr Argument usual_x{"x", 0.1, 30};

constexpr std::string_view beside_laplace_limit =
    "|v| > 9e20 with |x / v| within 1e-18 of Laplace's limit, 0.6627434...";

// The rules in x are the recurrences DLMF 10.29.2 and 10.51.5. Each hands its result to a hidden
// entry, or NaN where its terms cancel or may have left the range of a double.
std::vector<Function> fixed_orders() {
  constexpr Argument positive_x{"x", 0.01, 20};
  constexpr std::string_view k_values = "inf at 0; 0 at inf; NaN for x < 0.";
  constexpr std::string_view i1_derivative =
      "iv_derivative(1, x, where(1e-300 < abs(x) < 700, i0(x) - i1(x)/x, nan))";
  return {
      {.name = "i0",
       .aliases = {"cyl_bessel_i0", "modified_bessel_i0"},
       .arguments = {line_x},
       .definition = "Modified Bessel function of the first kind, order 0.",
       .domain = "Any x.",
       .special_values = "1 at 0; inf at -inf and inf.",
       .derivatives = {"i1(x)"},
       .kernel = Kernels::of<I0>(),
       .careful = at_order<Kind::i, Form::plain, 0>},
      {.name = "i1",
       .aliases = {"cyl_bessel_i1", "modified_bessel_i1"},
       .arguments = {line_x},
       .definition = "Modified Bessel function of the first kind, order 1.",
       .domain = "Any x.",
       .special_values = "x itself at 0, -inf and inf.",
       .derivatives = {i1_derivative},
       .kernel = Kernels::of<I1>(),
       .careful = at_order<Kind::i, Form::plain, 1>},
      {.name = "i0e",
       .arguments = {line_x},
       .definition = "exp(-|x|) i0(x), without overflow.",
       .domain = "Any x.",
       .special_values = "1 at 0, where the derivative is taken as 0; 0 at -inf and inf.",
       .derivatives = {"i0e_derivative(x)"},
       .kernel = Kernels::of<I0e>(),
       .careful = at_order<Kind::i, Form::scaled, 0>},
      {.name = "i1e",
       .arguments = {line_x},
       .definition = "exp(-|x|) i1(x), without overflow.",
       .domain = "Any x.",
       .special_values = "0 at 0, -inf and inf, with the sign of x.",
       .amplitude = "For the derivative, |i1e(x)| / (1 + 2 |x|).",
       .derivatives = {"i1e_derivative(x)"},
       .kernel = Kernels::of<I1e>(),
       .careful = at_order<Kind::i, Form::scaled, 1>},
      {.name = "k0",
       .aliases = {"modified_bessel_k0"},
       .arguments = {positive_x},
       .definition = "Modified Bessel function of the second kind, order 0.",
       .domain = "x >= 0.",
       .special_values = k_values,
       .derivatives = {"-k1(x)"},
       .kernel = Kernels::of<K0>(),
       .careful = at_order<Kind::k, Form::plain, 0>},
      {.name = "k1",
       .aliases = {"modified_bessel_k1"},
       .arguments = {positive_x},
       .definition = "Modified Bessel function of the second kind, order 1.",
       .domain = "x >= 0.",
       .special_values = k_values,
       .derivatives = {"-k0(x) - k1(x)/abs(x)"},
       .kernel = Kernels::of<K1>(),
       .careful = at_order<Kind::k, Form::plain, 1>},
      {.name = "k0e",
       .aliases = {"scaled_modified_bessel_k0"},
       .arguments = {positive_x},
       .definition = "exp(x) k0(x), without underflow.",
       .domain = "x >= 0.",
       .special_values = k_values,
       .derivatives = {"kve_derivative(0, x, where(x < 50, k0e(x) - k1e(x), nan))"},
       .kernel = Kernels::of<K0e>(),
       .careful = at_order<Kind::k, Form::scaled, 0>},
      {.name = "k1e",
       .aliases = {"scaled_modified_bessel_k1"},
       .arguments = {positive_x},
       .definition = "exp(x) k1(x), without underflow.",
       .domain = "x >= 0.",
       .special_values = k_values,
       .derivatives = {"f = k1e(x); kve_derivative(1, x, where(x < 50, f - k0e(x) - f/x, nan))"},
       .kernel = Kernels::of<K1e>(),
       .careful = at_order<Kind::k, Form::scaled, 1>},
  };
}

std::vector<Function> whole_orders() {
  constexpr std::string_view beyond_half_orders =
      "n >= 2^63 with |x / n| within 1e-16 of Laplace's limit, 0.6627434...";
  constexpr std::string_view kn_derivative =
      "m = abs(n); f = kn(m, x); d = -kn(m - 1, x) - m/x*f;"
      "where(n == rint(n) and isfinite(n), kv_derivative(n, x, where(f > 1e-290 and m < 256, d, "
      "nan)),"
      "nan)";
  constexpr std::string_view in_derivative =
      "f = spherical_in(n, x); d = spherical_in(n + 1, x) + n/x*f;"
      "spherical_in_derivative(n, x, where(1e-290 < abs(f) < 1e290 and n < 256, d, nan))";
  constexpr std::string_view spherical_kn_derivative =
      "f = spherical_kn(n, x); d = n/x*f - spherical_kn(n + 1, x);"
      "spherical_kn_derivative(n, x, where(x > 0 and 1e-290 < -d < inf and n < 256, d, nan))";
  return {
      {.name = "kn",
       .arguments = {whole_n, usual_x},
       .definition = "Modified Bessel function of the second kind, whole order n.",
       .domain = "Any n, and x >= 0.",
       .unsolved = "|n| > 9e20 with |x / n| within 1e-18 of Laplace's limit, 0.6627434...",
       .special_values = "inf at x = 0; 0 at x = inf; NaN for x < 0. It is even in n.",
       .real_order = "kv",
       .derivatives = {"", kn_derivative},
       .kernel = Kernels::of<Kn>(),
       .careful = careful_kn},
      {.name = "spherical_in",
       .arguments = {whole_n, usual_x},
       .definition = "Modified spherical Bessel function of the first kind, "
                     "sqrt(pi / (2 x)) iv(n + 1/2, x).",
       .domain = "n >= 0 and any x.",
       .unsolved = beyond_half_orders,
       .special_values =
           "At 0, 1 for n = 0 and otherwise 0; inf at inf. It has the parity of n in x.",
       .derivatives = {"", in_derivative},
       .kernel = Kernels::of<SphericalIn>(),
       .careful = spherical<Kind::i>},
      {.name = "spherical_kn",
       .arguments = {whole_n, usual_x},
       .definition = "Modified spherical Bessel function of the second kind, "
                     "sqrt(pi / (2 x)) kv(n + 1/2, x), continued to x < 0.",
       .domain = "n >= 0 and any x.",
       .unsolved = beyond_half_orders,
       .special_values = "inf at 0, but -inf at -0 for even n; 0 at inf; -inf at -inf.",
       .amplitude = "For the derivative at x < 0, |spherical_in(n, x)|.",
       .derivatives = {"", spherical_kn_derivative},
       .kernel = Kernels::of<SphericalKn>(),
       .careful = spherical<Kind::k>},
  };
}

std::vector<Function> real_orders() {
  constexpr std::string_view i_domain =
      "Any v with x >= 0, or whole v with any x. The derivative in v needs x >= 0.";
  constexpr std::string_view k_domain = "Any v, and x >= 0.";
  constexpr std::string_view k_values =
      "inf at x = 0 and at v = -inf and inf; 0 at x = inf; NaN for x < 0. It is even in v.";
  constexpr std::string_view iv_in_x =
      "f = iv(v, x); d = iv(v + 1, x) + v/x*f;"
      "iv_derivative(v, x, where(0 <= v < 64 and x > 1e-300 and 1e-290 < f < 1e290, d, nan))";
  constexpr std::string_view ive_in_x =
      "f = ive(v, x); d = ive(v + 1, x) + (v/x - 1)*f;"
      "ive_derivative(v, x, where(0 <= v < 16 and 1e-300 < x < 64 and abs(d)*128 > f > 1e-290, d, "
      "nan))";
  constexpr std::string_view kv_in_x =
      "m = abs(v); z = where(m < 64 and 1e-300 < x < 700, x, nan); f = kv(m, z);"
      "d = where(f > 1e-290, -kv(m - 1, z) - m/x*f, nan); vanishes = x > 2*m + 1000;"
      "where(vanishes, -0.0, kv_derivative(v, where(vanishes, nan, x), d))";
  constexpr std::string_view kve_in_x =
      "m = abs(v); f = kve(m, x); d = (1 - m/x)*f - kve(m - 1, x);"
      "kve_derivative(v, x, where(m < 64 and 1e-300 < x < 64, d, nan))";
  constexpr Argument large_v = parameter("v", 0, 2000);
  constexpr Argument large_x{"x", 0.1, 2000};
  return {
      {.name = "iv",
       .arguments = {real_v, usual_x},
       .definition = "Modified Bessel function of the first kind, real order v.",
       .domain = i_domain,
       .unsolved = beside_laplace_limit,
       .special_values = "At x = 0, 1 for v = 0, infinite for a negative fractional v, and "
                         "otherwise 0; inf at x = inf; 0 at v = inf.",
       .amplitude = "For a derivative at v < 0, the same derivative of iv(-v, x).",
       .derivatives = {"iv_order_derivative(v, x)", iv_in_x},
       .kernel = Kernels::of<Iv>(),
       .careful = at_any_order<Kind::i, Form::plain>},
      {.name = "ive",
       .arguments = {real_v, usual_x},
       .definition = "exp(-|real(x)|) iv(v, x), without overflow.",
       .domain = i_domain,
       .special_values = "As iv at x = 0; 0 at x = inf and at v = inf.",
       .amplitude = "For the derivative in x, |ive(|v|, x)| / (1 + 2 |x|); for that in v at v < 0, "
                    "the derivative of ive(-v, x).",
       .derivatives = {"ive_order_derivative(v, x)", ive_in_x},
       .kernel = Kernels::of<Ive>(),
       .careful = at_any_order<Kind::i, Form::scaled>},
      {.name = "kv",
       .arguments = {real_v, usual_x},
       .definition = "Modified Bessel function of the second kind, real order v.",
       .domain = k_domain,
       .unsolved = beside_laplace_limit,
       .special_values = k_values,
       .derivatives = {"kv_order_derivative(v, x)", kv_in_x},
       .kernel = Kernels::of<Kv>(),
       .careful = at_any_order<Kind::k, Form::plain>},
      {.name = "kve",
       .arguments = {real_v, usual_x},
       .definition = "exp(x) kv(v, x), without underflow.",
       .domain = k_domain,
       .special_values = k_values,
       .derivatives = {"kve_order_derivative(v, x)", kve_in_x},
       .kernel = Kernels::of<Kve>(),
       .careful = at_any_order<Kind::k, Form::scaled>},
      {.name = "log_iv",
       .arguments = {large_v, large_x},
       .definition = "log(iv(v, x)), without overflow or underflow.",
       .domain = "Wherever iv(v, x) >= 0, which includes all v >= -1 with x >= 0.",
       .unsolved = beside_laplace_limit,
       .special_values = "At x = 0, 0 for v = 0 and -inf for v > 0; inf at x = inf; -inf at "
                         "v = inf; NaN where iv is negative.",
       .amplitude = "1. For a derivative at v < 0, the same derivative of log_iv(-v, x).",
       .derivatives = {"log_iv_order_derivative(v, x)", "log_iv_derivative(v, x)"},
       .kernel = Kernels::of<LogIv>(),
       .careful = at_any_order<Kind::i, Form::logarithm>},
      {.name = "log_kv",
       .arguments = {large_v, large_x},
       .definition = "log(kv(v, x)), without overflow or underflow.",
       .domain = k_domain,
       .unsolved = beside_laplace_limit,
       .special_values = "inf at x = 0 and at v = -inf and inf; -inf at x = inf; NaN for x < 0. It "
                         "is even in v.",
       .amplitude = "1.",
       .derivatives = {"log_kv_order_derivative(v, x)", "log_kv_derivative(v, x)"},
       .kernel = Kernels::of<LogKv>(),
       .careful = at_any_order<Kind::k, Form::logarithm>},
      {.name = "ivp",
       .arguments = {real_v, usual_x},
       .definition = "Derivative in x of the modified Bessel function of the first kind, iv(v, x).",
       .domain = i_domain,
       .unsolved = "As for iv. Also its derivatives, where v < -2^20 and |x| <= 2 |v|.",
       .special_values = "At x = 0, 1/2 for v = 1, and 0 for v = 0 and v > 1. inf at x = inf.",
       .amplitude = "For v < 0, ivp(-v, x).",
       .bound = long_sum_bound,
       .note = "SciPy's, for its default of one derivative.",
       .derivatives = {in_rule_book, in_rule_book},
       .derivative_of = "iv",
       .equivalent = iv_in_x},
      {.name = "kvp",
       .arguments = {real_v, usual_x},
       .definition =
           "Derivative in x of the modified Bessel function of the second kind, kv(v, x).",
       .domain = k_domain,
       .unsolved = beside_laplace_limit,
       .special_values = "-inf at x = 0; 0 at x = inf.",
       .bound = long_sum_bound,
       .note = "SciPy's, for its default of one derivative.",
       .derivatives = {in_rule_book, in_rule_book},
       .derivative_of = "kv",
       .equivalent = kv_in_x},
  };
}

template <Kind K, Form F, Part P>
Function derivative(std::string_view name) {
  return {.name = name,
          .arguments = {real_v, usual_x},
          .kernel = Kernels::of<Derivative<K, F, P>>(),
          .careful = at_any_order<K, F, P>};
}

template <class K, CarefulPath Careful>
Function estimated(std::string_view name) {
  return {.name = name,
          .arguments = {real_v, usual_x, {"estimate", -1, 1}},
          .kernel = Kernels::of<Estimated<K>>(),
          .careful = estimate_or<Careful>};
}

template <Kind K, Form F>
Function estimated_in_x(std::string_view name) {
  return estimated<InVariable<K, F>, at_any_order<K, F, Part::in_variable>>(name);
}

template <Kind K>
Function estimated_spherical(std::string_view name) {
  return estimated<SphericalDerivative<K>, spherical<K, Part::in_variable>>(name);
}

std::vector<Function> hidden_derivatives() {
  using enum Kind;
  using enum Form;
  using enum Part;
  return {
      {.name = "i0e_derivative",
       .arguments = {line_x},
       .kernel = Kernels::of<I0eDerivative>(),
       .careful = at_order<i, scaled, 0, in_variable>},
      {.name = "i1e_derivative",
       .arguments = {line_x},
       .kernel = Kernels::of<I1eDerivative>(),
       .careful = at_order<i, scaled, 1, in_variable>},
      estimated_in_x<i, plain>("iv_derivative"),
      estimated_in_x<i, scaled>("ive_derivative"),
      estimated_in_x<k, plain>("kv_derivative"),
      estimated_in_x<k, scaled>("kve_derivative"),
      estimated_spherical<i>("spherical_in_derivative"),
      estimated_spherical<k>("spherical_kn_derivative"),
      derivative<i, logarithm, in_variable>("log_iv_derivative"),
      derivative<k, logarithm, in_variable>("log_kv_derivative"),
      derivative<i, plain, in_parameter>("iv_order_derivative"),
      derivative<i, scaled, in_parameter>("ive_order_derivative"),
      derivative<k, plain, in_parameter>("kv_order_derivative"),
      derivative<k, scaled, in_parameter>("kve_order_derivative"),
      derivative<i, logarithm, in_parameter>("log_iv_order_derivative"),
      derivative<k, logarithm, in_parameter>("log_kv_order_derivative"),
  };
}

}  // namespace
}  // namespace modified_bessel

Family modified_bessel_family() {
  return {"modified_bessel",
          joined({modified_bessel::fixed_orders(), modified_bessel::whole_orders(),
                  modified_bessel::real_orders()}),
          modified_bessel::hidden_derivatives()};
}

}  // namespace ndfn::math
