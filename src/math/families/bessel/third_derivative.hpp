// The third derivative of a Bessel function C, from three neighbouring orders
// (DLMF 10.6.2, 10.29.2):
//
//   C''' = v (v - 1) (v - 2) C_v / x^3 + s (1 + 3 t v^2 / x^2) C_(v + 1) + (v - 1) C_(v + 2) / x
//
// J and Y have s = 1 and t = -1, I has s = t = 1, and K has s = -1 and t = 1. It does not cancel as
// x falls to 0 if v >= -1/2. Lower orders take the mirror image. Beside the turning point it
// cancels by the order.
#pragma once

#include "math/families/fallback/writing.hpp"

namespace ndfn::math::bessel {

// C and First take the order and x, and give the function and its derivative.
template <auto C, auto First, int S, int T>
LongDouble third_derivative(LongDouble v, LongDouble x) {
  const LongDouble first = First(v, x);
  if (std::isnan(first) || std::isinf(v) || std::isinf(x)) return first;
  if (x == 0 && !(is_whole(v) && std::isfinite(first))) return not_a_number;
  if (x == 0) return third_derivative<C, First, S, T>(v, 0x1p-1200L);
  const LongDouble c = C(v, x);
  if (std::fabs(c) > 1e3000L) return first;
  if (std::fabs(c) < 1e-3800L) return 0;
  if (T < 0 && std::fabs(v) > 1e6L && std::fabs(std::fabs(x / v) - 1) < 0.01L) return not_a_number;
  // The neighbouring orders would be rounded, so the differential equation serves.
  if (std::fabs(v) > 0x1p60L)
    return first * (T + v * v / (x * x)) - c * (T + 3 * v * v / (x * x)) / x;
  const LongDouble step = v < -0.5L ? -1 : 1;
  const LongDouble w = step * v;
  return w * (w - 1) * (w - 2) * c / (x * x * x) + (w - 1) * C(v + 2 * step, x) / x +
         (T < 0 ? step : S) * (1 + 3 * T * w * w / (x * x)) * C(v + step, x);
}

// The rule of the function that is the first derivative of `name`.
template <auto C, auto First, int S, int T>
SecondRule third_derivative_rule(std::string_view derivative, std::string_view name) {
  return {
      derivative, "x x",
      fmt::format("c = {0}(v, x); u = v/x; t0 = u*((v - 1)/x)*((v - 2)/x)*c;"
                  "t1 = ({1} + {2}*u*u)*{0}(v + 1, x); t2 = (v - 1)/x*{0}(v + 2, x); t0 + t1 + t2",
                  name, S, 3 * S * T),
      fmt::format("-0.5 <= v < 32 and {} and {} and 2048*abs(estimate) > abs(t0) + abs(t1) + "
                  "abs(c)*min(x, 1)",
                  fallback::sized({"x"}, 1e-20, 1e60), fallback::sized({"c"}, 1e-200, 1e150)),
      fallback::path<third_derivative<C, First, S, T>>};
}

}  // namespace ndfn::math::bessel
