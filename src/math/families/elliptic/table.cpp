#include "math/families.hpp"
#include "math/families/elliptic/careful.hpp"
#include "math/families/elliptic/careful_agm.hpp"
#include "math/families/elliptic/kernel_list.hpp"

namespace ndfn::math {
namespace elliptic {
namespace {

constexpr Argument any_m{"m", 0, 1};
constexpr Argument complement_p{"p", 0, 1};
constexpr Argument any_phi{"phi", -6, 6};
constexpr Argument jacobi_u{"u", -6, 6};
constexpr Argument jacobi_m = parameter("m", 0, 1);
constexpr Argument carlson_x{"x", 0.1, 10};
constexpr Argument carlson_y{"y", 0.1, 10};
constexpr Argument carlson_z{"z", 0.1, 10};
constexpr Argument carlson_p{"p", 0.1, 10};

std::vector<Function> legendre_integrals() {
  constexpr std::string_view incomplete_domain =
      "Any phi for m <= 1, and |phi| <= asin(1 / sqrt(m)) for m > 1.";
  constexpr std::string_view incomplete_note = "SciPy gives NaN for m > 1.";
  return {
      {.name = "ellipk",
       .arguments = {any_m},
       .definition = "Complete elliptic integral of the first kind, ellipkinc(pi / 2, m).",
       .domain = "m <= 1.",
       .special_values = "pi / 2 at 0; inf at 1; 0 at -inf; NaN for m > 1.",
       .note = "The parameter m is the square of the modulus k.",
       .derivatives = {"-ellipkm1_derivative(1 - m)"},
       .kernel = Kernels::of<Ellipk>(),
       .careful = careful_path<careful_ellipk>},
      {.name = "ellipe",
       .arguments = {any_m},
       .definition = "Complete elliptic integral of the second kind, ellipeinc(pi / 2, m).",
       .domain = "m <= 1.",
       .special_values = "pi / 2 at 0; 1 at 1; inf at -inf; NaN for m > 1.",
       .note = "The parameter m is the square of the modulus k.",
       .derivatives = {"-ellipem1_derivative(1 - m)"},
       .kernel = Kernels::of<Ellipe>(),
       .careful = careful_path<careful_ellipe>},
      {.name = "ellipkm1",
       .arguments = {complement_p},
       .definition = "ellipk(1 - p), accurate for small p.",
       .domain = "p >= 0.",
       .special_values = "inf at 0; pi / 2 at 1; 0 at inf; NaN for p < 0.",
       .derivatives = {"ellipkm1_derivative(p)"},
       .kernel = Kernels::of<Ellipkm1>(),
       .careful = careful_path<careful_ellipkm1>},
      {.name = "ellipkinc",
       .arguments = {any_phi, any_m},
       .definition = "Incomplete elliptic integral of the first kind: of "
                     "1 / sqrt(1 - m sin(t)^2), from 0 to phi.",
       .domain = incomplete_domain,
       .special_values = "Odd in phi. phi at m = 0; inf at phi = inf, and at m = 1 for "
                         "phi > pi / 2; 0 at m = -inf.",
       .note = incomplete_note,
       .derivatives = {"ellipkinc_derivative(phi, m)", "ellipkinc_m_derivative(phi, m)"},
       .kernel = Kernels::of<Ellipkinc>(),
       .careful = careful_path<careful_ellipkinc>},
      {.name = "ellipeinc",
       .arguments = {any_phi, any_m},
       .definition = "Incomplete elliptic integral of the second kind: of "
                     "sqrt(1 - m sin(t)^2), from 0 to phi.",
       .domain = incomplete_domain,
       .special_values = "Odd in phi. phi at m = 0; inf at phi = inf, and at m = -inf for phi > 0.",
       .note = incomplete_note,
       .derivatives = {"ellipeinc_derivative(phi, m)", "ellipeinc_m_derivative(phi, m)"},
       .kernel = Kernels::of<Ellipeinc>(),
       .careful = careful_path<careful_ellipeinc>},
      {.name = "agm",
       .arguments = {{"a", 0.1, 50}, {"b", 0.1, 50}},
       .definition = "Arithmetic-geometric mean.",
       .domain = "a and b of one sign.",
       .special_values = "0 if either is 0, and infinite if either is; NaN for 0 with an infinity.",
       .derivatives = {"agm_in_a(a, b)", "agm_in_a(b, a)"},
       .kernel = Kernels::of<Agm>(),
       .careful = careful_path<careful_agm<OfMean::value>>},
  };
}

std::vector<Function> jacobi_functions() {
  constexpr std::string_view domain = "Any finite u and m.";
  constexpr std::string_view amplitude =
      "Beside its zeros, the derivative in m is judged against its neighbouring peak.";
  constexpr std::string_view unit_amplitude =
      "The function is judged against 1, and its derivative in m against its neighbouring peak.";
  constexpr std::string_view note = "One result of SciPy's ellipj, which needs 0 <= m <= 1.";
  return {
      {.name = "ellipj_sn",
       .arguments = {jacobi_u, jacobi_m},
       .definition = "Jacobi's elliptic function sn: sin(phi), where u = ellipkinc(phi, m).",
       .domain = domain,
       .special_values = "0 at u = 0; sin(u) at m = 0; tanh(u) at m = 1, infinite u included.",
       .amplitude = unit_amplitude,
       .note = note,
       .derivatives = {"ellipj_cn(u, m)*ellipj_dn(u, m)", "ellipj_sn_m_derivative(u, m)"},
       .kernel = Kernels::of<Sn>(),
       .careful = careful_path<careful_sn>},
      {.name = "ellipj_cn",
       .arguments = {jacobi_u, jacobi_m},
       .definition = "Jacobi's elliptic function cn: cos(phi), where u = ellipkinc(phi, m).",
       .domain = domain,
       .special_values = "1 at u = 0; cos(u) at m = 0; 1 / cosh(u) at m = 1, infinite u included.",
       .amplitude = unit_amplitude,
       .note = note,
       .derivatives = {"-ellipj_sn(u, m)*ellipj_dn(u, m)", "ellipj_cn_m_derivative(u, m)"},
       .kernel = Kernels::of<Cn>(),
       .careful = careful_path<careful_cn>},
      {.name = "ellipj_dn",
       .arguments = {jacobi_u, jacobi_m},
       .definition = "Jacobi's elliptic function dn: the derivative in u of phi, where u = "
                     "ellipkinc(phi, m).",
       .domain = domain,
       .special_values = "1 at u = 0 and at m = 0; 1 / cosh(u) at m = 1, infinite u included.",
       .amplitude = amplitude,
       .note = note,
       .derivatives = {"where(u == 0 and isinf(m), 0, -m*ellipj_sn(u, m)*ellipj_cn(u, m))",
                       "ellipj_dn_m_derivative(u, m)"},
       .kernel = Kernels::of<Dn>(),
       .careful = careful_path<careful_dn>},
  };
}

std::vector<Function> carlson_integrals() {
  constexpr std::string_view domain = "x, y, z >= 0.";
  return {
      {.name = "elliprc",
       .arguments = {carlson_x, carlson_y},
       .definition = "Carlson's degenerate integral, elliprf(x, y, y); for y < 0 its Cauchy "
                     "principal value.",
       .domain = "x >= 0 and any y.",
       .special_values = "inf at y = 0; 0 if an argument is infinite, and at x = 0 for y < 0.",
       .note = "SciPy gives NaN at y = 0.",
       .derivatives = {"elliprc_derivative(x, y)", "elliprc_y_derivative(x, y)"},
       .kernel = Kernels::of<Rc>(),
       .careful = careful_path<careful_rc>},
      {.name = "elliprf",
       .arguments = {carlson_x, carlson_y, carlson_z},
       .definition = "Carlson's integral of the first kind: of 1 / (2 s) over t > 0, where "
                     "s = sqrt((t + x) (t + y) (t + z)).",
       .domain = domain,
       .special_values = "inf if two arguments are 0; 0 if one is inf.",
       .derivatives = {"elliprf_derivative(x, y, z)", "elliprf_derivative(y, z, x)",
                       "elliprf_derivative(z, x, y)"},
       .kernel = Kernels::of<Rf>(),
       .careful = careful_path<careful_rf>},
      {.name = "elliprd",
       .arguments = {carlson_x, carlson_y, carlson_z},
       .definition = "Carlson's integral of the second kind, elliprj(x, y, z, z).",
       .domain = domain,
       .special_values = "inf at z = 0 and at x = y = 0; 0 if an argument is inf.",
       .derivatives = {"elliprd_derivative(x, y, z)", "elliprd_derivative(y, x, z)",
                       "elliprd_z_derivative(x, y, z)"},
       .kernel = Kernels::of<Rd>(),
       .careful = careful_path<careful_rd>},
      {.name = "elliprg",
       .arguments = {carlson_x, carlson_y, carlson_z},
       .definition = "Carlson's symmetric integral of the second kind: the mean of "
                     "sqrt(x a^2 + y b^2 + z c^2) over the unit vectors (a, b, c).",
       .domain = domain,
       .special_values = "sqrt(z) / 2 at x = y = 0; inf if an argument is inf.",
       .derivatives = {"elliprg_derivative(x, y, z)", "elliprg_derivative(y, z, x)",
                       "elliprg_derivative(z, x, y)"},
       .kernel = Kernels::of<Rg>(),
       .careful = careful_path<careful_rg>},
      {.name = "elliprj",
       .arguments = {carlson_x, carlson_y, carlson_z, carlson_p},
       .definition = "Carlson's integral of the third kind: of 3 / (2 s (t + p)) over t > 0, where "
                     "s = sqrt((t + x) (t + y) (t + z)); for p < 0 its Cauchy principal value.",
       .domain = "x, y, z >= 0 and any p.",
       .special_values = "inf at p = 0; inf with the sign of p if two of x, y and z are 0; 0 if an "
                         "argument is infinite.",
       .amplitude = "For p < 0, a derivative beside its zero is judged against the function over "
                    "that argument.",
       .note = "SciPy gives NaN at p = 0.",
       .derivatives = {"elliprj_derivative(x, y, z, p)", "elliprj_derivative(y, z, x, p)",
                       "elliprj_derivative(z, x, y, p)", "elliprj_p_derivative(x, y, z, p)"},
       .kernel = Kernels::of<Rj>(),
       .careful = careful_path<careful_rj>},
  };
}

template <OfMean Wanted, class K>
Function mean_entry(std::string_view name) {
  return {.name = name,
          .arguments = {{"a", 0.1, 50}, {"b", 0.1, 50}},
          .kernel = Kernels::of<K>(),
          .careful = careful_path<careful_agm<Wanted>>};
}

std::vector<Function> hidden_derivatives() {
  const std::vector complete{complement_p};
  const std::vector incomplete{any_phi, any_m};
  const std::vector jacobi{jacobi_u, jacobi_m};
  const std::vector two{carlson_x, carlson_y};
  const std::vector three{carlson_x, carlson_y, carlson_z};
  const std::vector four{carlson_x, carlson_y, carlson_z, carlson_p};
  return {
      {.name = "ellipkm1_derivative",
       .arguments = complete,
       .kernel = Kernels::of<Ellipkm1Derivative>(),
       .careful = careful_path<careful_ellipkm1_derivative>},
      {.name = "ellipem1_derivative",
       .arguments = complete,
       .kernel = Kernels::of<Ellipem1Derivative>(),
       .careful = careful_path<careful_ellipem1_derivative>},
      {.name = "ellipkinc_derivative",
       .arguments = incomplete,
       .kernel = Kernels::of<EllipkincDerivative>(),
       .careful = careful_path<careful_ellipkinc_derivative>},
      {.name = "ellipkinc_m_derivative",
       .arguments = incomplete,
       .kernel = Kernels::of<EllipkincMDerivative>(),
       .careful = careful_path<careful_ellipkinc_m_derivative>},
      {.name = "ellipeinc_derivative",
       .arguments = incomplete,
       .kernel = Kernels::of<EllipeincDerivative>(),
       .careful = careful_path<careful_ellipeinc_derivative>},
      {.name = "ellipeinc_m_derivative",
       .arguments = incomplete,
       .kernel = Kernels::of<EllipeincMDerivative>(),
       .careful = careful_path<careful_ellipeinc_m_derivative>},
      {.name = "ellipj_sn_m_derivative",
       .arguments = jacobi,
       .kernel = Kernels::of<SnMDerivative>(),
       .careful = careful_path<careful_sn_m_derivative>},
      {.name = "ellipj_cn_m_derivative",
       .arguments = jacobi,
       .kernel = Kernels::of<CnMDerivative>(),
       .careful = careful_path<careful_cn_m_derivative>},
      {.name = "ellipj_dn_m_derivative",
       .arguments = jacobi,
       .kernel = Kernels::of<DnMDerivative>(),
       .careful = careful_path<careful_dn_m_derivative>},
      {.name = "elliprc_derivative",
       .arguments = two,
       .kernel = Kernels::of<RcDerivative>(),
       .careful = careful_path<careful_rc_derivative>},
      {.name = "elliprc_y_derivative",
       .arguments = two,
       .kernel = Kernels::of<RcYDerivative>(),
       .careful = careful_path<careful_rc_y_derivative>},
      {.name = "elliprf_derivative",
       .arguments = three,
       .kernel = Kernels::of<RfDerivative>(),
       .careful = careful_path<careful_rf_derivative>},
      {.name = "elliprd_derivative",
       .arguments = three,
       .kernel = Kernels::of<RdDerivative>(),
       .careful = careful_path<careful_rd_derivative>},
      {.name = "elliprd_z_derivative",
       .arguments = three,
       .kernel = Kernels::of<RdZDerivative>(),
       .careful = careful_path<careful_rd_z_derivative>},
      {.name = "elliprg_derivative",
       .arguments = three,
       .kernel = Kernels::of<RgDerivative>(),
       .careful = careful_path<careful_rg_derivative>},
      {.name = "elliprj_derivative",
       .arguments = four,
       .kernel = Kernels::of<RjDerivative>(),
       .careful = careful_path<careful_rj_derivative>},
      {.name = "elliprj_p_derivative",
       .arguments = four,
       .kernel = Kernels::of<RjPDerivative>(),
       .careful = careful_path<careful_rj_p_derivative>},
      mean_entry<OfMean::in_a, AgmInA>("agm_in_a"),
      mean_entry<OfMean::in_a_twice, AgmInATwice>("agm_in_a_twice"),
      mean_entry<OfMean::in_both, AgmInBoth>("agm_in_both"),
  };
}

}  // namespace
}  // namespace elliptic

Family elliptic_family() {
  return {"elliptic",
          joined({elliptic::legendre_integrals(), elliptic::jacobi_functions(),
                  elliptic::carlson_integrals()}),
          elliptic::hidden_derivatives()};
}

}  // namespace ndfn::math
