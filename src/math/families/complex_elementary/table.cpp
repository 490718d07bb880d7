#include "math/complex_entries.hpp"
#include "math/families.hpp"
#include "math/families/complex_elementary/careful.hpp"
#include "math/families/complex_elementary/kernel_list.hpp"

namespace ndfn::math {
namespace complex_elementary {
namespace {

// One that the parts pass works out, unless it has an equivalent formula.
Function of_parts(std::string_view name, Yields yields, std::string_view derivative,
                  std::string_view equivalent = "") {
  Function function =
      complex_entry(name, {.arguments = {complex_argument("z")},
                           .derivatives = {derivative},
                           .equivalent = equivalent,
                           .is_holomorphic = false,
                           .keeps_precision = name != "complex_angle" && name != "complex_sign"});
  function.yields = yields;
  return function;
}

// A sum over complex terms is one over each part, and stays holomorphic.
Function part_of_terms(std::string_view name, std::string_view derivative) {
  Function function = of_parts(name, Yields::real, derivative);
  function.is_holomorphic = true;
  return function;
}

Function of_two(std::string_view name, std::vector<std::string_view> derivatives,
                KernelByIsa kernel, ComplexPath careful, std::string_view cut = "",
                std::string_view unsolved = "") {
  return complex_entry(name, {.arguments = {complex_argument("x"), complex_argument("y")},
                              .domain = cut,
                              .unsolved = unsolved,
                              .derivatives = std::move(derivatives),
                              .kernel = kernel,
                              .careful_complex = careful});
}

std::vector<Function> arithmetic() {
  return {
      complex_entry("imaginary", {.arguments = {{"y", -10, 10}}, .derivatives = {"1j*chain"}}),
      of_parts("complex_real", Yields::real, "real(chain)"),
      of_parts("complex_imag", Yields::real, "imag(chain)"),
      of_parts("complex_conj", Yields::complex, "conj(chain)"),
      of_parts("complex_abs", Yields::real, "real(conj(sign(z))*chain)", "hypot(real(z), imag(z))"),
      of_parts("complex_angle", Yields::real, "imag(chain/z)", "atan2(imag(z), real(z))"),
      of_parts("complex_sign", Yields::complex, as_equivalent, "z/where(z == 0, 1, abs(z))"),
      part_of_terms("real_part", "real_part(chain)"),
      part_of_terms("imaginary_part", "imaginary_part(chain)"),
      of_two("complex_product", {}, Kernels::of<Product>(), careful_product),
      of_two("complex_quotient", {}, Kernels::of<Quotient>(), careful_quotient),
  };
}

Function of_base(Function function) {
  function.unsolved = "where the imaginary part is over 2^50.";
  return function;
}

std::vector<Function> exponentials() {
  constexpr std::string_view cut = cut_on_negative_axis;
  return {
      with_kernel("complex_exp", Kernels::of<Exp>(), library_path<std::exp>, "exp(x)"),
      of_base(with_kernel("complex_exp2", Kernels::of<Exp2>(), careful_exp2, "log(2)*exp2(x)")),
      of_base(
          with_kernel("complex_exp10", Kernels::of<Exp10>(), careful_exp10, "log(10)*exp10(x)")),
      with_kernel("complex_expm1", Kernels::of<Expm1>(), careful_expm1, "exp(x)"),
      with_kernel("complex_log", Kernels::of<Log>(), library_path<std::log>, "chain/x", cut),
      with_formula("complex_log2", "log(x)/log(2)", cut),
      with_formula("complex_log10", "log(x)*0.43429448190325182765", cut),
      with_kernel("complex_log1p", Kernels::of<Log1p>(), careful_log1p, "chain/(1 + x)",
                  "Its cut is the real axis below -1."),
      with_kernel("complex_sqrt", Kernels::of<Sqrt>(), library_path<std::sqrt>, "chain/(2*sqrt(x))",
                  cut),
      of_two("complex_pow",
             {"where(y == 0, where(x == 0, 0, y/x), y*complex_pow(x, y - 1))",
              "where(x == 0 and real(y) > 0, 0, complex_pow(x, y)*complex_log(x))"},
             Kernels::of<Pow>(), careful_pow, "Its cut is the negative real axis of x.",
             "where the phase is over 2^50 half turns."),
      of_two("complex_xlogy", {"complex_log(y)", "where(x == 0 and y == 0, 0, x/y)"},
             Kernels::of<Xlogy>(), careful_xlogy, "Its cut is that of log(y)."),
      of_two("complex_xlog1py", {"complex_log1p(y)", "where(x == 0 and y == -1, 0, x/(1 + y))"},
             Kernels::of<Xlog1py>(), careful_xlog1py, "Its cut is that of log1p(y)."),
  };
}

// Near 0 the rules are written with x^2, whose own derivative does not cancel there. A zero
// picks the side of a cut, so -(x - 1) keeps its sign, and an imaginary x is given its real part.
std::vector<Function> trigonometric() {
  constexpr std::string_view real_cuts = "Its cuts are the real axis beyond -1 and 1.";
  constexpr std::string_view imaginary_cuts = "Its cuts are the imaginary axis beyond -1j and 1j.";
  return {
      with_kernel("complex_sinh", Kernels::of<Sinh>(), library_path<std::sinh>, "cosh(x)"),
      with_kernel("complex_cosh", Kernels::of<Cosh>(), library_path<std::cosh>, "sinh(x)"),
      with_kernel("complex_tanh", Kernels::of<Tanh>(), library_path<std::tanh>,
                  "far = abs(real(x)) > 20;"
                  "where(far, 4*exp(-2*sign(real(x))*x), (1/cosh(where(far, 0, x)))**2)"),
      with_formula("complex_sin", "-1j*sinh(1j*x)"),
      with_formula("complex_cos", "cosh(1j*x)"),
      with_formula("complex_tan", "-1j*tanh(1j*x)"),
      with_kernel("complex_sinpi", Kernels::of<Sinpi>(), careful_sinpi, "pi*cospi(x)"),
      with_kernel("complex_cospi", Kernels::of<Cospi>(), careful_cospi, "-pi*sinpi(x)"),
      with_kernel("complex_asin", Kernels::of<Asin>(), library_path<std::asin>,
                  "1/where(abs(x) < 0.5, sqrt(1 - x*x), sqrt(-(x - 1))*sqrt(1 + x))", real_cuts),
      with_kernel("complex_acos", Kernels::of<Acos>(), library_path<std::acos>,
                  "-1/where(abs(x) < 0.5, sqrt(1 - x*x), sqrt(-(x - 1))*sqrt(1 + x))", real_cuts),
      with_kernel(
          "complex_acosh", Kernels::of<Acosh>(), library_path<std::acosh>,
          "1/where(abs(x) < 0.5, copysign(1, imag(x))*1j*sqrt(1 - x*x), sqrt(x - 1)*sqrt(x + 1))",
          "Its cut is the real axis below 1."),
      with_kernel("complex_atanh", Kernels::of<Atanh>(), library_path<std::atanh>,
                  "where(abs(x) < 0.5, 1/(1 - x*x), 1/(1 - x)/(1 + x))", real_cuts),
      with_formula("complex_asinh", "-1j*asin(1j*complex(real(x), imag(x)))", imaginary_cuts),
      with_formula("complex_atan", "-1j*atanh(1j*complex(real(x), imag(x)))", imaginary_cuts),
  };
}

}  // namespace
}  // namespace complex_elementary

Family complex_elementary_family() {
  namespace own = complex_elementary;
  return {"basic",
          {complex_entry(
              "complex",
              {.arguments = {{"x", -10, 10}, {"y", -10, 10}},
               .definition = "The complex number with these real and imaginary parts.",
               .domain = "Any real numbers.",
               .special_values = "It keeps a signed zero, an infinity or NaN in either part.",
               .derivatives = {"1", "1j"}})},
          joined({own::arithmetic(), own::exponentials(), own::trigonometric()})};
}

}  // namespace ndfn::math
