#include "math/complex_entries.hpp"
#include "math/families.hpp"
#include "math/families/complex_integrals/careful.hpp"
#include "math/families/complex_integrals/kernel_list.hpp"

namespace ndfn::math {
namespace complex_integrals {
namespace {

constexpr std::string_view beside_zero = "the lesser modulus at a distance of 1/8 on either side.";

// The exponential is taken in halves, since it overflows before its quotient does. Near 0,
// sinh(x) / x is a series, whose own derivative does not cancel.
std::vector<Function> integrals() {
  constexpr std::string_view cut = cut_on_negative_axis;
  return {
      with_kernel("complex_exp1", Kernels::of<Exp1>(), careful_exp1, "h = exp(-x/2); -h*(h/x)",
                  cut),
      with_kernel(
          "complex_expi", Kernels::of<Expi>(), careful_expi, "h = exp(x/2); h*(h/x)",
          "Its cut is the negative real axis, on which it is the real expi plus or minus i pi.",
          beside_zero),
      with_kernel("complex_shi", Kernels::of<Shi>(), careful_shi,
                  "q = x*x; where(abs(x) < 0.0625, 1 + q/6*(1 + q/20*(1 + q/42*(1 + q/72))), "
                  "2*sinh(x/2)*(cosh(x/2)/x))",
                  "", beside_zero),
      with_kernel("complex_chi", Kernels::of<Chi>(), careful_chi, "h = sinh(x/2); 1/x + 2*h*(h/x)",
                  cut, beside_zero),
      with_formula("complex_si", "-1j*shi(1j*x)", "", beside_zero),
      with_kernel("complex_ci", Kernels::of<Ci>(), careful_ci, "h = sin(x/2); 1/x - 2*h*(h/x)", cut,
                  beside_zero),
  };
}

// W' = W / (z (1 + W)). Beside the branch point, 1 + W comes from its series in p = +-sqrt(2 (e z +
// 1)).
std::vector<Function> lambert() {
  constexpr std::string_view derivative =
      "w = lambertw(x, k); root = sqrt(2*e*(complex(real(x), imag(x)) + 0.36787944117144233 - "
      "1.2428753672788363e-17));"
      "p = root*copysign(1, real((1 + w)*conj(root)));"
      "series = p*(1 - p*(1/3 - p*(11/72 - p*(43/540 - p*(769/17280 - p*(221/8505 - "
      "p*(680863/43545600 - p*(1963/204120 - p*(226287557/37623398400 - "
      "p*5776369/1515591000)))))))));"
      "where(abs(w) < 1, exp(-w), w/x)/where(abs(1 + w) < 0.046875, series, 1 + w)";
  return {
      with_formula("complex_lambertw", "lambertw(x, 0)",
                   "Its cut is the real axis below -1/e. lambertw(x, k) is the branch k, and is "
                   "complex for a real x too."),
      complex_entry("lambertw_of_branch", {.arguments = {complex_argument("x"), {"k", -3, 3, true}},
                                           .derivatives = {derivative, ""},
                                           .kernel = Kernels::of<Lambert>(),
                                           .careful_complex = careful_lambert,
                                           .written_as = "lambertw"}),
  };
}

}  // namespace
}  // namespace complex_integrals

Family complex_integrals_family() {
  return {"integrals", {}, joined({complex_integrals::integrals(), complex_integrals::lambert()})};
}

}  // namespace ndfn::math
