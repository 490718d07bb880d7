#include "math/complex_entries.hpp"
#include "math/families.hpp"
#include "math/families/bessel/careful.hpp"
#include "math/families/bessel/kernel_list.hpp"
#include "math/families/complex_bessel/careful.hpp"
#include "math/families/complex_bessel/kernel_list.hpp"

namespace ndfn::math {
namespace complex_bessel {
namespace {

constexpr Argument real_v = parameter("v", 0, 10);
constexpr Argument real_x{"x", 0.1, 50};
constexpr std::string_view beside_zero =
    "the lesser modulus at a distance of 1/8 on either side, or of |x| / 8 if that is less.";
constexpr std::string_view no_method =
    "for an order over 2^50, or over 2^30 near the turning point.";

// The rules are DLMF 10.6.1 and 10.29.1. Where v - 1 would be rounded, they take the form of 10.6.2
// and 10.29.2. `next` is the sign of the term in the order v + 1.
#define NDFN_RULE(f, next)                                                             \
  "exact = v - 1 + 1 == v; first = " f "(where(exact, v - 1, v), x); second = " next f \
  "(v + 1, x);"                                                                        \
  "plain = where(exact, (first + second)/2, v/x*first + second);"                      \
  "near = where(exact or v > 0, 1e-18, 0.0625);"
#define NDFN_CYLINDER_RULE(f) NDFN_RULE(f, "-")
#define NDFN_K_RULE(f) "plain = -(" f "(v - 1, x)/2 + " f "(v + 1, x)/2); near = 1e-18;"

// Near 0, and near the end of the range, the terms of a rule or of its derivative can overflow or
// cancel. The careful path then takes the element. `code` is as careful.hpp has it.
#define NDFN_UNSURE "x != 0 and isfinite(x) and (abs(x) < near or not abs(plain) < 1e280)"
#define NDFN_CHECKED(code, order)                                                                  \
  "unsure = " NDFN_UNSURE "; where(unsure, bessel_derivative(100 + " code ", where(unsure, " order \
  ", nan), x), plain)"

// A scaled function is f e^(-lambda x), or f times the modulus of that. `rest` is f' - lambda f
// with the same scale, whose terms cancel at a large x.
#define NDFN_REST(f, code, lambda)                                              \
  "value = " f "(v, x); lambda = " lambda "; far = abs(x) > 16 or " NDFN_UNSURE \
  ";"                                                                           \
  "rest = where(far, scaled_bessel_derivative(" code                            \
  ", where(far, v, nan), x), plain - lambda*value);"
#define NDFN_BY_MODULUS "rest*chain + 1j*imag(lambda*chain)*value"

constexpr std::string_view hankel1e_rule =
    NDFN_CYLINDER_RULE("complex_hankel1e") NDFN_REST("complex_hankel1e", "8", "1j") "rest";
constexpr std::string_view hankel2e_rule =
    NDFN_CYLINDER_RULE("complex_hankel2e") NDFN_REST("complex_hankel2e", "9", "-1j") "rest";

template <class K, Solution S, Variant W = Variant::plain>
Function of_order(std::string_view name, std::string_view in_order, std::string_view in_x) {
  constexpr Form form{S, W};
  constexpr bool is_entire = form.is_spherical();
  return complex_entry(
      name,
      {.arguments = {is_entire ? Argument{"n", 0, 15, true} : real_v, complex_argument("x")},
       .domain = is_entire ? ""
                 : form.is_scaled()
                     ? "Its cut is the negative real axis, and it then has no second derivative."
                     : cut_on_negative_axis,
       .unsolved = no_method,
       .amplitude = beside_zero,
       .derivatives = {in_order, in_x},
       .kernel = Kernels::of<K>(),
       .careful_complex = bessel_path<S, W>,
       .is_holomorphic = !form.is_scaled() || form.is_hankel() || S == Solution::k});
}

std::vector<Function> of_real_order() {
  using enum Solution;
  constexpr Variant scaled = Variant::scaled;
  return {
      of_order<Jv, j>("complex_jv", "bessel_order_derivative(0, v, x)",
                      NDFN_CYLINDER_RULE("complex_jv") NDFN_CHECKED("0", "v")),
      of_order<Yv, y>("complex_yv", "bessel_order_derivative(1, v, x)",
                      NDFN_CYLINDER_RULE("complex_yv") NDFN_CHECKED("1", "v")),
      of_order<Hankel1, h1>("complex_hankel1", "bessel_order_derivative(2, v, x)",
                            NDFN_CYLINDER_RULE("complex_hankel1") NDFN_CHECKED("2", "v")),
      of_order<Hankel2, h2>("complex_hankel2", "bessel_order_derivative(3, v, x)",
                            NDFN_CYLINDER_RULE("complex_hankel2") NDFN_CHECKED("3", "v")),
      of_order<Iv, i>("complex_iv", "bessel_order_derivative(4, v, x)",
                      NDFN_RULE("complex_iv", "") NDFN_CHECKED("4", "v")),
      of_order<Kv, k>("complex_kv", "bessel_order_derivative(5, v, x)",
                      NDFN_K_RULE("complex_kv") NDFN_CHECKED("5", "v")),
      of_order<Jve, j, scaled>("complex_jve", "scaled_order_derivative(6, v, x)",
                               NDFN_CYLINDER_RULE("complex_jve") NDFN_REST(
                                   "complex_jve", "6", "-1j*copysign(1, imag(x))") NDFN_BY_MODULUS),
      of_order<Yve, y, scaled>("complex_yve", "scaled_order_derivative(7, v, x)",
                               NDFN_CYLINDER_RULE("complex_yve") NDFN_REST(
                                   "complex_yve", "7", "-1j*copysign(1, imag(x))") NDFN_BY_MODULUS),
      of_order<Hankel1e, h1, scaled>("complex_hankel1e", "scaled_order_derivative(8, v, x)",
                                     hankel1e_rule),
      of_order<Hankel2e, h2, scaled>("complex_hankel2e", "scaled_order_derivative(9, v, x)",
                                     hankel2e_rule),
      of_order<Ive, i, scaled>("complex_ive", "scaled_order_derivative(10, v, x)",
                               NDFN_RULE("complex_ive", "")
                                   NDFN_REST("complex_ive", "10", "where(real(x) < 0, -1, 1)")
                                       NDFN_BY_MODULUS),
      of_order<Kve, k, scaled>("complex_kve", "scaled_order_derivative(11, v, x)",
                               NDFN_K_RULE("complex_kve")
                                   NDFN_REST("complex_kve", "11", "-1") "rest"),
  };
}

// DLMF 10.51.1 and 10.51.4, which hold at 0 too.
#define NDFN_SPHERICAL_RULE(f, lower, next, code)                \
  "plain = (" lower "n*" f "(abs(n - 1), x) " next " (n + 1)*" f \
  "(n + 1, x))/(2*n + 1); near = 1e-18;" NDFN_CHECKED(code, "n")

std::vector<Function> spherical() {
  using enum Solution;
  constexpr Variant form = Variant::spherical;
  return {
      of_order<SphericalJn, j, form>("complex_spherical_jn", "",
                                     NDFN_SPHERICAL_RULE("spherical_jn", "", "-", "12")),
      of_order<SphericalYn, y, form>("complex_spherical_yn", "",
                                     NDFN_SPHERICAL_RULE("spherical_yn", "", "-", "13")),
      of_order<SphericalIn, i, form>("complex_spherical_in", "",
                                     NDFN_SPHERICAL_RULE("spherical_in", "", "+", "16")),
      of_order<SphericalKn, k, form>("complex_spherical_kn", "",
                                     NDFN_SPHERICAL_RULE("spherical_kn", "-", "-", "17")),
  };
}

#undef NDFN_RULE
#undef NDFN_CYLINDER_RULE
#undef NDFN_K_RULE
#undef NDFN_SPHERICAL_RULE
#undef NDFN_UNSURE
#undef NDFN_CHECKED
#undef NDFN_REST
#undef NDFN_BY_MODULUS

std::vector<Function> airy() {
  constexpr std::string_view amplitude =
      "the lesser modulus at a distance of 1 / (8 sqrt|x|) on either side.";
  return {
      with_kernel("complex_airy_ai", Kernels::of<AiryAi>(), airy_path<false, false>, "airy_aip(x)",
                  "", amplitude),
      with_kernel("complex_airy_aip", Kernels::of<AiryAip>(), airy_path<false, true>,
                  "x*airy_ai(x)", "", amplitude),
      with_kernel("complex_airy_bi", Kernels::of<AiryBi>(), airy_path<true, false>, "airy_bip(x)",
                  "", amplitude),
      with_kernel("complex_airy_bip", Kernels::of<AiryBip>(), airy_path<true, true>, "x*airy_bi(x)",
                  "", amplitude),
  };
}

// `code` is as careful.hpp has it.
std::vector<Function> derivatives() {
  const auto derivative = [](std::string_view name, ComplexPath careful, std::string_view shown,
                             std::initializer_list<std::string_view> rules = {}) {
    return complex_entry(name,
                         {.arguments = {{"code", 0, 117, true}, real_v, complex_argument("x")},
                          .derivatives = rules,
                          .kernel = Kernels::of<OnlyCareful>(),
                          .careful_complex = careful,
                          .written_as = shown});
  };
  constexpr std::string_view scaled = "a scaled Bessel or Hankel function with complex values";
  return {derivative(
              "bessel_derivative", careful_derivative, "a complex Bessel function",
              {"", "bessel_order_derivative(code, v, x)", "bessel_derivative(code + 100, v, x)"}),
          derivative("bessel_order_derivative", careful_order_derivative,
                     "a complex Bessel function's derivative in its order",
                     {"", "", "bessel_order_derivative(code + 100, v, x)"}),
          derivative("scaled_order_derivative", careful_order_derivative, scaled),
          derivative("scaled_bessel_derivative", careful_scaled_derivative, scaled)};
}

template <class K, Solution S, Variant W = Variant::plain>
Function hankel(std::string_view name, std::string_view definition,
                const std::vector<std::string_view>& derivatives,
                std::string_view equivalent = "") {
  return complex_entry(
      name,
      {.arguments = {real_v, real_x},
       .definition = definition,
       .domain = "Any v and x. A real x < 0 is on the upper side of the cut.",
       .unsolved = "Where |v| < |x| < v^2 / 2^60.",
       .special_values = "At x = 0, the values of jv and yv. 0 at -inf and inf.",
       .accuracy =
           "For x > 0, the real and imaginary parts of hankel1 and hankel2 have the accuracy of jv "
           "and yv. Otherwise 1e-13 of the modulus up to x = 50, and 1e-12 beyond.",
       .note = W == Variant::scaled ? "It has no second derivative." : "",
       .derivatives = derivatives,
       .equivalent = equivalent,
       .kernel = Kernels::of<K>(),
       .careful_complex = real_argument_path<S, W>});
}

template <class K, bessel::Kind Which>
Function real_scaled(std::string_view name, std::string_view definition, std::string_view domain,
                     std::string_view equivalent) {
  return {.name = name,
          .arguments = {real_v, real_x},
          .definition = definition,
          .domain = domain,
          .unsolved = "Where |v| < |x| < v^2 / 2^60.",
          .special_values = "For a real x, those of the function that is not scaled.",
          .amplitude = "That of the function that is not scaled.",
          .derivatives = {as_equivalent, as_equivalent},
          .equivalent = equivalent,
          .kernel = bessel::Kernels::of<K>(),
          .careful = careful_path<bessel::Careful<Which, bessel::Shape::cylindrical>::value>};
}

// The formulas, which have DLMF 10.11.3 and 10.11.4 on the left, give each part the derivatives of
// jv and yv.
std::vector<Function> named() {
  return {
      real_scaled<bessel::Jv, bessel::Kind::j>("jve", "exp(-|imag(x)|) jv(v, x), without overflow.",
                                               "Any v and x >= 0; any x if v is whole.",
                                               "jv(v, x)"),
      real_scaled<bessel::Yv, bessel::Kind::y>("yve", "exp(-|imag(x)|) yv(v, x), without overflow.",
                                               "Any v and x >= 0.", "yv(v, x)"),
      hankel<RealHankel1, Solution::h1>(
          "hankel1",
          "Hankel function of the first kind, jv(v, x) + i yv(v, x). Its result is complex.",
          {as_equivalent, as_equivalent},
          "h = complex(jv(v, abs(x)), yv(v, abs(x))); where(x < 0, complex(-cospi(v), "
          "sinpi(v))*conj(h), h)"),
      hankel<RealHankel2, Solution::h2>(
          "hankel2",
          "Hankel function of the second kind, jv(v, x) - i yv(v, x). Its result is complex.",
          {as_equivalent, as_equivalent},
          "j = jv(v, abs(x)); y = yv(v, abs(x)); c = cospi(v); s = sinpi(v);"
          "where(x < 0, complex(3*c*j - s*y, s*j - c*y), complex(j, -y))"),
      hankel<RealHankel1e, Solution::h1, Variant::scaled>(
          "hankel1e", "exp(-i x) hankel1(v, x), which neither oscillates nor overflows far out.",
          {"scaled_order_derivative(8, v, x)", hankel1e_rule}),
      hankel<RealHankel2e, Solution::h2, Variant::scaled>(
          "hankel2e", "exp(i x) hankel2(v, x), which neither oscillates nor overflows far out.",
          {"scaled_order_derivative(9, v, x)", hankel2e_rule}),
  };
}

}  // namespace
}  // namespace complex_bessel

Family complex_bessel_family() {
  namespace own = complex_bessel;
  return {"bessel", own::named(),
          joined({own::of_real_order(), own::spherical(), own::airy(), own::derivatives()})};
}

}  // namespace ndfn::math
