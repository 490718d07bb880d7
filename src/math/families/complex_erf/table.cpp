#include "math/complex_entries.hpp"
#include "math/families.hpp"
#include "math/families/complex_erf/careful.hpp"
#include "math/families/complex_erf/kernel_list.hpp"

namespace ndfn::math {
namespace complex_erf {
namespace {

constexpr Argument derivative_order{"k", 0, 4, true};
constexpr Argument distance_x{"x", -20, 20};
constexpr Argument gauss_sigma = parameter("sigma", 0.1, 3);
constexpr Argument lorentz_gamma = parameter("gamma", 0.001, 3);
constexpr std::string_view beside_zero =
    "the lesser modulus at a distance of 1 / (8 |x|) on either side.";

std::vector<Function> line_shapes() {
  return {
      complex_entry(
          "wofz", {.arguments = {complex_argument("z", -8, 8)},
                   .definition = "Faddeeva function, exp(-z^2) erfc(-i z), whose result is "
                                 "complex. The plasma dispersion function is i sqrt(pi) times it.",
                   .domain = "Any real or complex z.",
                   .special_values = "0 at infinity, except towards -i inf.",
                   .amplitude = "The lesser modulus at a distance of 1 / (8 |z|) on either side.",
                   .note = "Where imag(z) >= 0, the real part is also right to 1e-13 of itself.",
                   .derivatives = {"wofz_derivative(1, z)"},
                   .kernel = Kernels::of<Wofz>(),
                   .careful_complex = careful_wofz}),
      {.name = "voigt_profile",
       .arguments = {distance_x, gauss_sigma, lorentz_gamma},
       .definition = "Voigt line profile: a Gaussian of standard deviation sigma, convolved with a "
                     "Lorentzian of half width gamma. Its area is 1.",
       .domain = "Any x, sigma >= 0 and gamma >= 0.",
       .special_values = "The Lorentzian at sigma = 0, and the Gaussian at gamma = 0. If both are "
                         "0, inf at x = 0 and otherwise 0.",
       .amplitude = "Where |x| < 4 (sigma + gamma), with r = |x| + sigma + gamma: 1 / (pi r^2) for "
                    "the derivative in gamma, and sigma / r times that for the one in sigma.",
       .note = "SciPy's gives a number for a negative width.",
       .derivatives = {"real(voigt_derivative(1, x, sigma, gamma))",
                       "real(voigt_width_derivative(2, x, sigma, gamma))",
                       "-imag(voigt_derivative(1, x, sigma, gamma))"},
       .has_smooth_rules = true,
       .kernel = Kernels::of<Voigt>(),
       .careful = careful_path<careful_voigt>},
  };
}

std::vector<Function> derivatives() {
  return {
      complex_entry("wofz_derivative", {.arguments = {derivative_order, complex_argument("z")},
                                        .derivatives = {"", "wofz_derivative(k + 1, z)"},
                                        .kernel = Kernels::of<WofzDerivative>(),
                                        .careful_complex = careful_wofz_derivative}),
      complex_entry("voigt_derivative",
                    {.arguments = {derivative_order, distance_x, gauss_sigma, lorentz_gamma},
                     .derivatives = {"", "voigt_derivative(k + 1, x, sigma, gamma)",
                                     "voigt_width_derivative(k + 2, x, sigma, gamma)",
                                     "1j*voigt_derivative(k + 1, x, sigma, gamma)"},
                     .kernel = Kernels::of<VoigtDerivative>(),
                     .careful_complex = careful_voigt_derivative}),
      // That times sigma, and the derivative of that product in sigma.
      complex_entry("voigt_width_derivative",
                    {.arguments = {derivative_order, distance_x, gauss_sigma, lorentz_gamma},
                     .derivatives = {"", "voigt_width_derivative(k + 1, x, sigma, gamma)",
                                     "voigt_variance_derivative(k + 2, x, sigma, gamma)",
                                     "1j*voigt_width_derivative(k + 1, x, sigma, gamma)"},
                     .kernel = Kernels::of<VoigtWidthDerivative>(),
                     .careful_complex = careful_voigt_width_derivative}),
      complex_entry("voigt_variance_derivative",
                    {.arguments = {derivative_order, distance_x, gauss_sigma, lorentz_gamma},
                     .kernel = Kernels::of<VoigtVarianceDerivative>(),
                     .careful_complex = careful_voigt_variance_derivative}),
      // e^(-x^2), e^(-x^2 / 2), and the sine and cosine of pi x^2 / 2, with the square exact.
      with_kernel("gaussian", Kernels::of<Gaussian>(), careful_gaussian, "-2*x*gaussian(x)"),
      with_kernel("normal_gaussian", Kernels::of<NormalGaussian>(), careful_normal_gaussian,
                  "-x*normal_gaussian(x)"),
      with_kernel("chirp_s", Kernels::of<ChirpS>(), careful_chirp_s, "pi*x*chirp_c(x)"),
      with_kernel("chirp_c", Kernels::of<ChirpC>(), careful_chirp_c, "-pi*x*chirp_s(x)"),
  };
}

// Dawson's integral is (w(x) - e^(-x^2)) sqrt(pi) / 2i. In the upper half plane neither term's
// derivative is much larger than its own.
std::vector<Function> complex_forms() {
  return {
      with_kernel("complex_erf", Kernels::of<Erf>(), careful_erf, "2/sqrt(pi)*gaussian(x)", "",
                  beside_zero),
      with_kernel("complex_erfc", Kernels::of<Erfc>(), careful_erfc, "-2/sqrt(pi)*gaussian(x)", "",
                  beside_zero),
      with_formula("complex_erfcx", "wofz(1j*x)", "", beside_zero),
      with_formula("complex_erfi", "-1j*erf(1j*x)", "", beside_zero),
      with_kernel("complex_dawsn", Kernels::of<Dawsn>(), careful_dawsn,
                  "z = x*copysign(1, imag(x));"
                  "where(abs(x) < 1, 1 - 2*x*dawsn(x), -0.5j*sqrt(pi)*(wofz_derivative(1, z) + "
                  "2*z*gaussian(z)))",
                  "", beside_zero),
      with_kernel("complex_ndtr", Kernels::of<Ndtr>(), careful_ndtr,
                  "normal_gaussian(x)/sqrt(2*pi)", "", beside_zero),
      with_kernel("complex_fresnel_s", Kernels::of<FresnelS>(), careful_fresnel_s, "chirp_s(x)", "",
                  beside_zero),
      with_kernel("complex_fresnel_c", Kernels::of<FresnelC>(), careful_fresnel_c, "chirp_c(x)", "",
                  beside_zero),
  };
}

}  // namespace
}  // namespace complex_erf

Family complex_erf_family() {
  return {"erf", complex_erf::line_shapes(),
          joined({complex_erf::derivatives(), complex_erf::complex_forms()})};
}

}  // namespace ndfn::math
