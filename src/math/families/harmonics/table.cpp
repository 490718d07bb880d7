#include "math/complex_entries.hpp"
#include "math/families.hpp"
#include "math/families/harmonics/careful.hpp"
#include "math/families/harmonics/kernel_list.hpp"

namespace ndfn::math {
namespace harmonics {
namespace {

constexpr Argument degree_n{"n", 10, 60, true};
constexpr Argument order_m{"m", -10, 10, true};
constexpr Argument polar_theta{"theta", 0.01, 3.13};
constexpr Argument azimuth_phi{"phi", 0, 6.28};

std::vector<Function> functions() {
  constexpr std::string_view unsolved = "Where n > 200,000 and |m| <= n.";
  constexpr std::string_view special_values = "0 for |m| > n; NaN for a negative n.";
  constexpr std::string_view amplitude =
      "Where (n + 1/2) |sin(theta)| > |m|, the local size of the oscillation in theta, and "
      "likewise for a derivative.";
  constexpr std::string_view accuracy =
      "On the working range, 1 ULP in float32 and 1e-13 in float64. Elsewhere and for derivatives, "
      "2 ULP and 1e-12.";
  // DLMF 14.10.1 and 14.10.2 together. The function is even in theta. A tiny m has whole
  // neighbours.
  constexpr std::string_view derivative =
      "up = sqrt(max((n - m)*(n + m + 1), 0))*sph_legendre_p(n, m + 1, theta);"
      "down = sqrt(max((n + m)*(n - m + 1), 0))*sph_legendre_p(n, m - 1, theta);"
      "where(m == rint(m), copysign(0.5, sin(theta)), nan)*(up - down)";
  return {
      {.name = "sph_legendre_p",
       .arguments = {degree_n, order_m, polar_theta},
       .definition = "Spherical Legendre function: lpmv(m, n, cos(theta)), normalised as in a "
                     "spherical harmonic.",
       .domain = "n >= 0, any m and any theta.",
       .unsolved = unsolved,
       .special_values = special_values,
       .amplitude = amplitude,
       .derivatives = {"", "", derivative},
       .has_smooth_rules = true,
       .kernel = Kernels::of<SphLegendre>(),
       .careful = careful_path<careful_sph_legendre>},
      complex_entry(
          "sph_harm_y",
          {.arguments = {degree_n, order_m, polar_theta, azimuth_phi},
           .definition =
               "Spherical harmonic, sph_legendre_p(n, m, theta) exp(i m phi). theta is the "
               "angle from the pole. Its result is complex.",
           .domain = "n >= 0, any m, and any real angles.",
           .unsolved = unsolved,
           .special_values = special_values,
           .amplitude = amplitude,
           .accuracy = accuracy,
           .derivatives = {"", "", as_equivalent, as_equivalent},
           .equivalent = "sph_legendre_p(n, m, theta)*azimuthal(m, phi)"}),
  };
}

Function azimuthal() {
  return complex_entry("azimuthal", {.arguments = {order_m, azimuth_phi},
                                     .derivatives = {"", "1j*m*azimuthal(m, phi)"},
                                     .kernel = Kernels::of<Azimuthal>(),
                                     .careful_complex = careful_azimuthal});
}

}  // namespace
}  // namespace harmonics

Family harmonics_family() {
  return {"polynomials", harmonics::functions(), {harmonics::azimuthal()}};
}

}  // namespace ndfn::math
