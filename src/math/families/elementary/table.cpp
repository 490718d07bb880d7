#include <cmath>

#include "math/families.hpp"
#include "math/families/basic/kernel_list.hpp"
#include "math/families/elementary/careful.hpp"
#include "math/families/elementary/kernel_list.hpp"
#include "math/precise/long_double_path.hpp"

namespace ndfn::math {
namespace elementary {
namespace {

constexpr Argument angle{"x", -100, 100};
constexpr Argument unit{"x", -1, 1};
constexpr Argument moderate{"x", -20, 20};
constexpr Argument positive{"x", 0.001, 100};
constexpr Argument plane_x{"x", -10, 10};
constexpr Argument plane_y{"y", -10, 10};
constexpr Argument plane_z{"z", -10, 10};
constexpr Argument plane_w{"w", -10, 10};

template <auto F, std::size_t Size>
double of_vector(const double* args) {
  return F({args, Size});
}

std::vector<Function> circular_functions() {
  return {
      {.name = "sin",
       .arguments = {angle},
       .definition = "Sine of an angle in radians.",
       .domain = "Any finite x.",
       .special_values = "0 at 0, with its sign; NaN at -inf and inf.",
       .derivatives = {"cos(x)"},
       .kernel = Kernels::of<Sin>(),
       .careful = long_double_path<::sinl>},
      {.name = "cos",
       .arguments = {angle},
       .definition = "Cosine of an angle in radians.",
       .domain = "Any finite x.",
       .special_values = "1 at 0; NaN at -inf and inf.",
       .derivatives = {"-sin(x)"},
       .kernel = Kernels::of<Cos>(),
       .careful = long_double_path<::cosl>},
      {.name = "tan",
       .arguments = {angle},
       .definition = "Tangent of an angle in radians.",
       .domain = "Any finite x.",
       .special_values = "0 at 0, with its sign; NaN at -inf and inf.",
       .derivatives = {"t = tan(x); 1 + t*t"},
       .kernel = Kernels::of<Tan>(),
       .careful = long_double_path<::tanl>},
      {.name = "sinpi",
       .arguments = {angle},
       .definition = "sin(pi x), with no rounding of pi x.",
       .domain = "Any finite x.",
       .special_values = "0 at whole x, with the sign of x; NaN at -inf and inf.",
       .derivatives = {"pi*cospi(x)"},
       .kernel = Kernels::of<Sinpi>(),
       .careful = long_double_path<sinpi_l>},
      {.name = "cospi",
       .arguments = {angle},
       .definition = "cos(pi x), with no rounding of pi x.",
       .domain = "Any finite x.",
       .special_values = "+0 halfway between whole numbers; NaN at -inf and inf.",
       .derivatives = {"where(abs(x) < 1e-100, -(pi*pi)*x, -pi*sinpi(x))"},
       .kernel = Kernels::of<Cospi>(),
       .careful = long_double_path<cospi_l>},
      {.name = "asin",
       .aliases = {"arcsin"},
       .arguments = {unit},
       .definition = "Inverse sine, from -pi/2 to pi/2.",
       .domain = "-1 <= x <= 1.",
       .special_values = "0 at 0, with its sign; NaN for |x| > 1.",
       .derivatives = {"rsqrt((1 - x)*(1 + x))"},
       .kernel = Kernels::of<Asin>(),
       .careful = long_double_path<::asinl>},
      {.name = "acos",
       .aliases = {"arccos"},
       .arguments = {unit},
       .definition = "Inverse cosine, from 0 to pi.",
       .domain = "-1 <= x <= 1.",
       .special_values = "0 at 1; NaN for |x| > 1.",
       .derivatives = {"-rsqrt((1 - x)*(1 + x))"},
       .kernel = Kernels::of<Acos>(),
       .careful = long_double_path<::acosl>},
      {.name = "atan",
       .aliases = {"arctan"},
       .arguments = {moderate},
       .definition = "Inverse tangent, from -pi/2 to pi/2.",
       .domain = "Any x.",
       .special_values = "0 at 0, with its sign; -pi/2 at -inf and pi/2 at inf.",
       .derivatives = {"atan2_derivative(1, x)"},
       .kernel = Kernels::of<Atan>(),
       .careful = long_double_path<::atanl>},
      {.name = "atan2",
       .aliases = {"arctan2"},
       .arguments = {plane_y, plane_x},
       .definition = "Angle of the point (x, y), from -pi to pi, with the sign of y.",
       .domain = "Any y and x.",
       .special_values =
           "At y = 0, 0 if x is positive or +0 and pi if it is negative or -0; an odd multiple of "
           "pi/4 if both are infinite. The derivatives are NaN at the origin.",
       .derivatives = {"atan2_derivative(x, y)", "-atan2_derivative(y, x)"},
       .kernel = Kernels::of<Atan2>(),
       .careful = careful_path<careful_atan2>},
  };
}

std::vector<Function> hyperbolic_functions() {
  return {
      {.name = "sinh",
       .arguments = {moderate},
       .definition = "Hyperbolic sine.",
       .domain = "Any x.",
       .special_values = "0 at 0, with its sign; -inf at -inf and inf at inf.",
       .derivatives = {"cosh(x)"},
       .kernel = Kernels::of<Sinh>(),
       .careful = long_double_path<::sinhl>},
      {.name = "cosh",
       .arguments = {moderate},
       .definition = "Hyperbolic cosine.",
       .domain = "Any x.",
       .special_values = "1 at 0; inf at -inf and inf.",
       .derivatives = {"sinh(x)"},
       .kernel = Kernels::of<Cosh>(),
       .careful = long_double_path<::coshl>},
      {.name = "tanh",
       .arguments = {moderate},
       .definition = "Hyperbolic tangent.",
       .domain = "Any x.",
       .special_values = "0 at 0, with its sign; -1 at -inf and 1 at inf.",
       .derivatives = {"s = 1/cosh(x); s*s"},
       .kernel = Kernels::of<Tanh>(),
       .careful = long_double_path<::tanhl>},
      {.name = "asinh",
       .aliases = {"arcsinh"},
       .arguments = {moderate},
       .definition = "Inverse hyperbolic sine.",
       .domain = "Any x.",
       .special_values = "0 at 0, with its sign; -inf at -inf and inf at inf.",
       .derivatives = {"1/hypot(1, x)"},
       .kernel = Kernels::of<Asinh>(),
       .careful = long_double_path<::asinhl>},
      {.name = "acosh",
       .aliases = {"arccosh"},
       .arguments = {{"x", 1, 100}},
       .definition = "Inverse hyperbolic cosine.",
       .domain = "x >= 1.",
       .special_values = "0 at 1; inf at inf; NaN for x < 1.",
       .derivatives = {"rsqrt(x - 1)*rsqrt(x + 1)"},
       .kernel = Kernels::of<Acosh>(),
       .careful = long_double_path<::acoshl>},
      {.name = "atanh",
       .aliases = {"arctanh"},
       .arguments = {unit},
       .definition = "Inverse hyperbolic tangent.",
       .domain = "-1 <= x <= 1.",
       .special_values = "0 at 0, with its sign; -inf at -1 and inf at 1; NaN for |x| > 1.",
       .derivatives = {"where(abs(x) > 1, nan, 1/((1 - x)*(1 + x)))"},
       .kernel = Kernels::of<Atanh>(),
       .careful = long_double_path<::atanhl>},
  };
}

std::vector<Function> exponentials_and_logarithms() {
  constexpr std::string_view exp_values = "1 at 0; 0 at -inf; inf at inf.";
  constexpr std::string_view log_values = "-inf at 0; 0 at 1; inf at inf; NaN for x < 0.";
  // 2^x overflows before its derivative does.
  constexpr std::string_view exp2_derivative = "h = exp2(x/2); h*0.6931471805599453*h";
  return {
      {.name = "exp",
       .arguments = {moderate},
       .definition = "e to the power x.",
       .domain = "Any x.",
       .special_values = exp_values,
       .derivatives = {"exp(x)"},
       .kernel = Kernels::of<Exp>(),
       .careful = long_double_path<::expl>},
      {.name = "exp2",
       .arguments = {moderate},
       .definition = "2 to the power x.",
       .domain = "Any x.",
       .special_values = exp_values,
       .derivatives = {exp2_derivative},
       .kernel = Kernels::of<Exp2>(),
       .careful = long_double_path<::exp2l>},
      {.name = "exp10",
       .arguments = {moderate},
       .definition = "10 to the power x.",
       .domain = "Any x.",
       .special_values = exp_values,
       .derivatives = {"2.302585092994046*exp10(x)"},
       .kernel = Kernels::of<Exp10>(),
       .careful = long_double_path<exp10_l>},
      {.name = "expm1",
       .arguments = {moderate},
       .definition = "exp(x) - 1, accurate near 0.",
       .domain = "Any x.",
       .special_values = "0 at 0, with its sign; -1 at -inf; inf at inf.",
       .derivatives = {"exp(x)"},
       .kernel = Kernels::of<Expm1>(),
       .careful = long_double_path<::expm1l>},
      {.name = "log",
       .arguments = {positive},
       .definition = "Natural logarithm.",
       .domain = "x >= 0.",
       .special_values = log_values,
       .derivatives = {"where(x < 0, nan, 1/abs(x))"},
       .kernel = Kernels::of<Log>(),
       .careful = long_double_path<::logl>},
      {.name = "log2",
       .arguments = {positive},
       .definition = "Logarithm to base 2.",
       .domain = "x >= 0.",
       .special_values = log_values,
       .derivatives = {"where(x < 0, nan, 1.4426950408889634/abs(x))"},
       .kernel = Kernels::of<Log2>(),
       .careful = long_double_path<::log2l>},
      {.name = "log10",
       .arguments = {positive},
       .definition = "Logarithm to base 10.",
       .domain = "x >= 0.",
       .special_values = log_values,
       .derivatives = {"where(x < 0, nan, 0.4342944819032518/abs(x))"},
       .kernel = Kernels::of<Log10>(),
       .careful = long_double_path<::log10l>},
      {.name = "log1p",
       .arguments = {positive},
       .definition = "log(1 + x), accurate near 0.",
       .domain = "x >= -1.",
       .special_values = "0 at 0, with its sign; -inf at -1; inf at inf; NaN for x < -1.",
       .derivatives = {"where(x < -1, nan, 1/(1 + x))"},
       .kernel = Kernels::of<Log1p>(),
       .careful = long_double_path<::log1pl>},
      {.name = "logaddexp",
       .arguments = {plane_x, plane_y},
       .definition = "log(exp(x) + exp(y)), without overflow.",
       .domain = "Any x and y.",
       .special_values = "The other argument if one is -inf; inf if one is inf.",
       .amplitude = "1.",
       .derivatives = {"expit(x - y)", "expit(y - x)"},
       .kernel = Kernels::of<Logaddexp>(),
       .careful = careful_path<careful_logaddexp>},
  };
}

std::vector<Function> powers_and_roots() {
  // With half the power on each side of the logarithm, no step leaves the range before the result.
  constexpr std::string_view exponent_derivative =
      "h = pow(abs(x), y/2); where(h == 0 and x >= 0, 0, h*log(x)*h)";
  return {
      {.name = "sqrt",
       .arguments = {positive},
       .definition = "Square root.",
       .domain = "x >= 0.",
       .special_values = "0 at 0, with its sign; inf at inf; NaN for x < 0.",
       .derivatives = {"0.5/abs(sqrt(x))"},
       .kernel = Kernels::of<Sqrt>(),
       .careful = long_double_path<::sqrtl>,
       .operation = basic::CheapOperations::position_of<basic::Root>()},
      {.name = "rsqrt",
       .arguments = {positive},
       .definition = "1 / sqrt(x).",
       .domain = "x >= 0.",
       .special_values = "inf at +0 and -inf at -0; 0 at inf; NaN for x < 0.",
       .derivatives = {"-0.5*rsqrt(x)/x"},
       .kernel = Kernels::of<Rsqrt>(),
       .careful = long_double_path<rsqrt_l>},
      {.name = "cbrt",
       .arguments = {moderate},
       .definition = "Real cube root.",
       .domain = "Any x.",
       .special_values = "0 at 0, with its sign; -inf at -inf and inf at inf.",
       .derivatives = {"c = cbrt(x); 1/(3*c*c)"},
       .kernel = Kernels::of<Cbrt>(),
       .careful = long_double_path<::cbrtl>},
      {.name = "rcbrt",
       .arguments = {moderate},
       .definition = "1 / cbrt(x).",
       .domain = "Any x.",
       .special_values = "inf at +0 and -inf at -0; 0 at -inf and inf.",
       .derivatives = {"rcbrt(x)/-3/x"},
       .kernel = Kernels::of<Rcbrt>(),
       .careful = long_double_path<rcbrt_l>},
      {.name = "pow",
       .aliases = {"power"},
       .arguments = {{"x", 0.01, 10}, plane_y},
       .definition = "x to the power y.",
       .domain = "x >= 0 and any y, or x < 0 and a whole y.",
       .special_values = "Those of C: 1 if y is 0 or x is 1, even if the other is NaN; infinite at "
                         "x = 0 for y < 0; NaN for finite x < 0 and a fractional y.",
       .derivatives = {"pow_derivative(x, y)", exponent_derivative},
       .kernel = Kernels::of<Pow>(),
       .careful = careful_path<careful_pow>},
  };
}

std::vector<Function> lengths() {
  const std::vector<Argument> plane{plane_x, plane_y};
  const std::vector<Argument> space{plane_x, plane_y, plane_z};
  const std::vector<Argument> four{plane_x, plane_y, plane_z, plane_w};
  constexpr std::string_view any = "Any numbers.";
  constexpr std::string_view length_values =
      "inf if an argument is infinite, even if another is NaN. The derivatives are 0 at the "
      "origin.";
  constexpr std::string_view reciprocal_values =
      "inf at the origin; 0 if an argument is infinite, even if another is NaN.";
  return {
      {.name = "hypot",
       .arguments = plane,
       .definition = "sqrt(x^2 + y^2), without overflow or underflow on the way.",
       .domain = any,
       .special_values = length_values,
       .derivatives = {"hypot_derivative(x, y)", "hypot_derivative(y, x)"},
       .kernel = Kernels::of<Hypot>(),
       .careful = of_vector<careful_norm, 2>},
      {.name = "norm3d",
       .arguments = space,
       .definition = "sqrt(x^2 + y^2 + z^2), without overflow or underflow on the way.",
       .domain = any,
       .special_values = length_values,
       .derivatives = {"norm_derivative(x, y, z, 0)", "norm_derivative(y, x, z, 0)",
                       "norm_derivative(z, x, y, 0)"},
       .kernel = Kernels::of<Norm3d>(),
       .careful = of_vector<careful_norm, 3>},
      {.name = "norm4d",
       .arguments = four,
       .definition = "sqrt(x^2 + y^2 + z^2 + w^2), without overflow or underflow on the way.",
       .domain = any,
       .special_values = length_values,
       .derivatives = {"norm_derivative(x, y, z, w)", "norm_derivative(y, x, z, w)",
                       "norm_derivative(z, x, y, w)", "norm_derivative(w, x, y, z)"},
       .kernel = Kernels::of<Norm4d>(),
       .careful = of_vector<careful_norm, 4>},
      {.name = "rhypot",
       .arguments = plane,
       .definition = "1 / hypot(x, y).",
       .domain = any,
       .special_values = reciprocal_values,
       .derivatives = {"rnorm_derivative(x, y, 0, 0)", "rnorm_derivative(y, x, 0, 0)"},
       .kernel = Kernels::of<Rhypot>(),
       .careful = of_vector<careful_rnorm, 2>},
      {.name = "rnorm3d",
       .arguments = space,
       .definition = "1 / norm3d(x, y, z).",
       .domain = any,
       .special_values = reciprocal_values,
       .derivatives = {"rnorm_derivative(x, y, z, 0)", "rnorm_derivative(y, x, z, 0)",
                       "rnorm_derivative(z, x, y, 0)"},
       .kernel = Kernels::of<Rnorm3d>(),
       .careful = of_vector<careful_rnorm, 3>},
      {.name = "rnorm4d",
       .arguments = four,
       .definition = "1 / norm4d(x, y, z, w).",
       .domain = any,
       .special_values = reciprocal_values,
       .derivatives = {"rnorm_derivative(x, y, z, w)", "rnorm_derivative(y, x, z, w)",
                       "rnorm_derivative(z, x, y, w)", "rnorm_derivative(w, x, y, z)"},
       .kernel = Kernels::of<Rnorm4d>(),
       .careful = of_vector<careful_rnorm, 4>},
  };
}

std::vector<Function> hidden_derivatives() {
  return {
      {.name = "atan2_derivative",
       .arguments = {plane_x, plane_y},
       .kernel = Kernels::of<Atan2Derivative>(),
       .careful = careful_path<careful_atan2_derivative>},
      {.name = "hypot_derivative",
       .arguments = {plane_x, plane_y},
       .kernel = Kernels::of<HypotDerivative>(),
       .careful = of_vector<careful_norm_derivative, 2>},
      {.name = "norm_derivative",
       .arguments = {plane_x, plane_y, plane_z, plane_w},
       .kernel = Kernels::of<NormDerivative>(),
       .careful = of_vector<careful_norm_derivative, 4>},
      {.name = "rnorm_derivative",
       .arguments = {plane_x, plane_y, plane_z, plane_w},
       .kernel = Kernels::of<RnormDerivative>(),
       .careful = of_vector<careful_rnorm_derivative, 4>},
      {.name = "pow_derivative",
       .arguments = {plane_x, plane_y},
       .kernel = Kernels::of<PowDerivative>(),
       .careful = careful_path<careful_pow_derivative>},
  };
}

}  // namespace
}  // namespace elementary

Family elementary_family() {
  return {"elementary",
          joined({elementary::circular_functions(), elementary::hyperbolic_functions(),
                  elementary::exponentials_and_logarithms(), elementary::powers_and_roots(),
                  elementary::lengths()}),
          elementary::hidden_derivatives()};
}

}  // namespace ndfn::math
