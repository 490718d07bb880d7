#include "math/complex_entries.hpp"
#include "math/families.hpp"
#include "math/families/complex_gamma/careful.hpp"
#include "math/families/complex_gamma/kernel_list.hpp"

namespace ndfn::math {
namespace complex_gamma {
namespace {

constexpr Argument order_of_derivative{"k", 0, 2, true};
constexpr std::string_view beside_zero = "the lesser modulus at a distance of 1/8 on either side.";

Function real_loggamma() {
  return {
      .name = "loggamma",
      .arguments = {{"x", 0.1, 50}},
      .definition = "log(gamma(x)), on the branch that is continuous off the negative real axis.",
      .domain = "x >= 0.",
      .special_values = "inf at 0 and at inf. NaN for a real x < 0, where gammaln has a value.",
      .derivatives = {as_equivalent},
      .equivalent = "gammaln(x)*where(x < 0, nan, 1)"};
}

// At a pole of gamma, its reciprocal's derivative comes from reflection.
std::vector<Function> complex_forms() {
  return {
      with_kernel("complex_gamma", Kernels::of<Gamma>(), careful_gamma, "gamma(x)*digamma(x)"),
      with_kernel(
          "complex_rgamma", Kernels::of<Rgamma>(), careful_rgamma,
          "near = real(x) < 0.5 and abs(x - rint(real(x))) < 0.125; z = where(near, 1 - x, nan);"
          "where(near, gamma(z)*(cospi(x) - sinpi(x)*digamma(z)/pi), -rgamma(x)*digamma(x))"),
      with_kernel("complex_loggamma", Kernels::of<Loggamma>(), careful_loggamma, "digamma(x)",
                  cut_on_negative_axis),
      with_formula("complex_digamma", "digamma_derivative(0, x)", "", beside_zero),
      complex_entry("digamma_derivative",
                    {.arguments = {order_of_derivative, complex_argument("x")},
                     .derivatives = {"", "digamma_derivative(k + 1, x)"},
                     .kernel = Kernels::of<Polygamma>(),
                     .careful_complex = careful_polygamma}),
      complex_entry("complex_zeta", {.arguments = {complex_argument("s")},
                                     .unsolved = "where |imag(s)| > 1e10 and -5 < real(s) < 6, or "
                                                 "|imag(s)| > 2^60 and |real(s)| < 64.",
                                     .amplitude = beside_zero,
                                     .derivatives = {"riemann_derivative(1, s)"},
                                     .kernel = Kernels::of<Zeta>(),
                                     .careful_complex = careful_zeta}),
      complex_entry("riemann_derivative",
                    {.arguments = {order_of_derivative, complex_argument("s")},
                     .derivatives = {"", "riemann_derivative(k + 1, s)"},
                     .careful_complex = careful_zeta_derivative}),
  };
}

}  // namespace
}  // namespace complex_gamma

Family complex_gamma_family() {
  return {"gamma", {complex_gamma::real_loggamma()}, complex_gamma::complex_forms()};
}

}  // namespace ndfn::math
