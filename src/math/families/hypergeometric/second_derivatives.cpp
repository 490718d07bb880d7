// Each derivative in x raises the parameters by 1 (DLMF 16.3.1).
#include "math/families/fallback/writing.hpp"
#include "math/families/hypergeometric/careful.hpp"
#include "math/families/hypergeometric/careful_shifted.hpp"

namespace ndfn::math {
namespace hypergeometric::second {
namespace {

using namespace fallback;

// The sum of two terms that are rounded to doubles. Where they overflow, it is taken at ever
// smaller scales, which find its sign.
template <class Terms>
LongDouble sum_of(Terms terms) {
  for (const LongDouble scale : {1.0L, 0x1p-1900L, 0x1p-3800L, 0x1p-5700L, 0x1p-7600L}) {
    const auto [first, second] = terms(scale);
    const LongDouble sum = LongDouble{first} + second;
    if (std::isnan(first) || std::isnan(second)) break;
    if (std::isfinite(sum) || std::signbit(first) == std::signbit(second)) return sum / scale;
  }
  return not_a_number;
}

LongDouble limit_in_x_x(double b, double x) {
  if (b == 0 || std::isnan(careful_hyp0f1_derivative(b, x))) return not_a_number;
  return limit_function(b, x, 2, {.weight = 1 / (b * (b + 1.0L))});
}

LongDouble limit_in_b_x(double b, double x) {
  if (b == 0 || std::isnan(careful_hyp0f1_derivative(b, x))) return not_a_number;
  return sum_of([&](LongDouble scale) {
    return std::pair(limit_function({b, 1}, x, 1, {.is_derivative = true, .weight = scale / b}),
                     limit_function(b, x, 1, {.weight = -scale / b / b}));
  });
}

LongDouble kummer_in_x_x(double a, double b, double x) {
  if (std::isnan(careful_hyp1f1_derivative(a, b, x))) return not_a_number;
  if (a == 0 || (a == -1 && b != 0)) return 0;
  if (b == 0 || std::isinf(a)) return not_a_number;
  return kummer(a, b, x, 2, {.weight = a * (a + 1.0L) / (b * (b + 1.0L))});
}

template <bool InA>
LongDouble kummer_mixed(double a, double b, double x) {
  const bool meets_pole = Parameter{b}.is_pole() && (InA || b == 0);
  if (meets_pole || std::isinf(a) || std::isnan(careful_hyp1f1_derivative(a, b, x)))
    return not_a_number;
  if (a == 0) return InA ? kummer(a, b, x, 1, {.weight = 1.0L / b}) : 0;
  return sum_of([&](LongDouble scale) {
    const LongDouble weight = scale * a / b;
    return std::pair(
        kummer({a, InA ? 1 : 0}, {b, InA ? 0 : 1}, x, 1, {.is_derivative = true, .weight = weight}),
        kummer(a, b, x, 1, {.weight = InA ? scale / b : -weight / b}));
  });
}

SecondRules rules() {
  const std::string usual = "1e-30 < b < 1e4 and " + sized({"f"}, 1e-200, 1e200);
  // For x < 0, M is sensitive to the rounding of b - a beside 0, -1, -2, ..., and to that of a
  // beside them.
  const std::string shifted = usual +
                              " and 1e-30 < abs(a) < 1e4 and (x >= 0 or b - a > 0.125 or "
                              "((a + 2) - 2 == a and (b + 2) - 2 == b))";
  return {
      {"hyp0f1", "x x", "f = hyp0f1(b + 2, x); f/(b*(b + 1))", usual, path<limit_in_x_x>},
      {"hyp0f1", "b x", "f = hyp0f1_derivative(b, x); (hyp0f1_b_derivative(b + 1, x) - f)/b", usual,
       path<limit_in_b_x>},
      {"hyp1f1", "x x", "f = hyp1f1(a + 2, b + 2, x); a*(a + 1)/(b*(b + 1))*f", shifted,
       path<kummer_in_x_x>},
      {"hyp1f1", "a x",
       "f = hyp1f1_derivative(a, b, x); f/a + a/b*hyp1f1_a_derivative(a + 1, b + 1, x)", shifted,
       path<kummer_mixed<true>>},
      {"hyp1f1", "b x",
       "f = hyp1f1_derivative(a, b, x); (a*hyp1f1_b_derivative(a + 1, b + 1, x) - f)/b", shifted,
       path<kummer_mixed<false>>},
  };
}

}  // namespace
}  // namespace hypergeometric::second

SecondRules hypergeometric_second_rules() {
  return hypergeometric::second::rules();
}

}  // namespace ndfn::math
