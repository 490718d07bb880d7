// Bessel's equation and DLMF 10.6.2 or 10.51.2 give, with w = 1 for C = J or Y and w = 2 for a
// spherical function,
//
//   C_v'  = (v / x) C_v - C_(v + 1)
//   C_v'' = (v (v - 1) / x^2 - 1) C_v + (w / x) C_(v + 1)
//
// Neither cancels as x falls to 0 if v >= -1/2. Lower orders take the mirror image, in C_(v - 1).
#include "math/families/bessel/careful.hpp"
#include "math/families/bessel/careful_cylinder.hpp"
#include "math/families/bessel/third_derivative.hpp"
#include "math/families/fallback/limits.hpp"
#include "math/families/fallback/writing.hpp"

namespace ndfn::math {
namespace bessel::second {
namespace {

using namespace fallback;

// A function over this size is a negative power of x, whose derivatives overflow too.
constexpr LongDouble overflowing = 1e3000L;

template <Kind K, class T>
T cylinder_of(T v, T x) {
  const Cylinder<T> both = cylinder(v, x);
  return K == Kind::j ? both.j : both.y;
}

template <Kind K, Shape S>
LongDouble at_origin(double v) {
  constexpr bool is_spherical = S == Shape::spherical;
  const double value = Careful<K, S>::value(v, 0);
  if (std::isinf(value)) return value;
  if (v == 0) return is_spherical ? -1 / 3.0L : -0.5L;
  if (std::fabs(v) == 2) return is_spherical ? 2 / 15.0L : 0.25L;
  return power_at_zero(Careful<K, S>::value(v, 0x1p-100), std::fabs(v));
}

template <Kind K, Shape S>
LongDouble on_half_line(double v, LongDouble x) {
  if (x == 0) return at_origin<K, S>(v);
  constexpr bool is_spherical = S == Shape::spherical;
  const LongDouble order = is_spherical ? v + 0.5L : v;
  const LongDouble c = cylinder_of<K>(order, x);
  if (std::fabs(c) > overflowing) return c;
  const LongDouble step = v < -0.5 ? -1 : 1;
  const LongDouble next = step * cylinder_of<K>(order + step, x);
  const LongDouble w = step * v;
  const LongDouble factor = w < 2 ? w * (w - 1) - x * x : (w - x) * (w + x) - w;
  return (factor / x * c + (is_spherical ? 2 : 1) * next) / x *
         (is_spherical ? std::sqrt(pi_l / 2 / x) : 1);
}

template <Kind K, Shape S = Shape::cylindrical>
LongDouble in_x_x(double v, double x) {
  const double value = Careful<K, S>::value(v, x);
  if (std::isnan(value) || std::isinf(v) || std::isinf(x)) return value;
  const bool has_left_side = S == Shape::spherical || (K == Kind::j && is_whole(v));
  const bool is_odd_function = has_left_side && is_odd(v) == (K == Kind::j);
  return (is_odd_function && std::signbit(x) ? -1 : 1) * on_half_line<K, S>(v, std::fabs(x));
}

template <Kind K>
LongDouble whole_in_x_x(double n, double x) {
  return n >= 0 && is_whole(n) ? in_x_x<K>(n, x) : not_a_number;
}

template <Kind K>
LongDouble mixed_by_recurrence(LongDouble order, LongDouble x) {
  const LongDual v(order, 1);
  const LongDual c = cylinder_of<K, LongDual>(v, x);
  if (std::fabs(c.derivative) > overflowing) return -c.derivative;
  const LongDouble step = order < -0.5L ? -1 : 1;
  return step * (v / x * c - cylinder_of<K, LongDual>(v + step, x)).derivative;
}

template <Kind K>
LongDouble in_v_x(double v, double x) {
  if (x < 0 || std::isnan(Careful<K, Shape::cylindrical>::value(v, x))) return not_a_number;
  if (std::isinf(x)) return 0;
  if (x == 0 || std::isinf(v)) return K == Kind::j && v > 1 ? 0 : not_a_number;
  // There v + 1 rounds to v, which only a result far out of range can bear.
  if (std::fabs(v) >= 0x1p63 && x > std::fabs(v) / 2) return not_a_number;
  const LongDouble least = least_order(x);
  if (K == Kind::j || x > 1 || std::fabs(v) >= least) return mixed_by_recurrence<K>(v, x);
  // At v = 0 the derivative of Y in v is -(pi / 2) J_0 (DLMF 10.15.4).
  return beside_order_zero(v, least, pi_l / 2 * jv_l(1, x),
                           [x](LongDouble order) { return mixed_by_recurrence<K>(order, x); });
}

// Rounding a fractional v + 1 costs up to 2^-46 log(2 v / x) for v < 256.
SecondRule in_x_twice(std::string_view name, std::string_view v, int w, CarefulPath careful) {
  return {
      name, "x x",
      fmt::format("c = {0}({1}, x);"
                  "factor = where({1} < 2, {1}*({1} - 1) - x*x, ({1} - x)*({1} + x) - {1});"
                  "(factor/x*c + {2}*{0}({1} + 1, x))/x",
                  name, v, w),
      fmt::format("({0} == rint({0}) and {0} < 1e5 or {0} < 256) and {0} >= -0.5 and {1} and {2}",
                  v, moderate({"x"}), sized({"c"}, 1e-200, 1e150)),
      careful};
}

// Under x = 1 the terms of Y cancel at small orders.
SecondRule in_order_and_x(std::string_view name, CarefulPath careful) {
  return {name, "v x",
          fmt::format("c = {0}(v, x); (c + v*{0}_order_derivative(v, x))/x -"
                      "{0}_order_derivative(v + 1, x)",
                      name),
          "-0.5 <= v < 256 and 1e-60 < x < 1e60 and (x > 1 or 1024*x*abs(estimate) > abs(c)) and " +
              sized({"c"}, 1e-200, 1e150),
          careful};
}

SecondRules rules() {
  using enum Kind;
  // Under 1/8 the equation cancels by over 512, and the series leaves out under 1e-13.
  const std::string j1_rule =
      fmt::format("f = j1(x); s = x*x; where(abs(x) < 0.125, x*{}, (2*f/x - j0(x))/x - f)",
                  polynomial("s", {-3.0L / 8, 5.0L / 96, -7.0L / 3072, 1.0L / 20480}));
  return {
      {"j0", "x x", "where(abs(x) < 1e-9, -0.5, j1(x)/x - j0(x))"},
      {"j1", "x x", j1_rule},
      {"y0", "x x", "where(x == 0, -inf, y1(x)/x - y0(x))"},
      {"y1", "x x", "f = y1(x); where(isinf(f), f, (2*f/x - y0(x))/x - f)"},
      in_x_twice("jn", "n", 1, path<whole_in_x_x<j>>),
      in_x_twice("yn", "n", 1, path<whole_in_x_x<y>>),
      in_x_twice("jv", "v", 1, path<in_x_x<j>>),
      in_x_twice("yv", "v", 1, path<in_x_x<y>>),
      third_derivative_rule<jv_l, Careful<j, Shape::cylindrical>::derivative, 1, -1>("jvp", "jv"),
      third_derivative_rule<yv_l, Careful<y, Shape::cylindrical>::derivative, 1, -1>("yvp", "yv"),
      in_order_and_x("jv", path<in_v_x<j>>),
      in_order_and_x("yv", path<in_v_x<y>>),
      in_x_twice("spherical_jn", "n", 2, path<in_x_x<j, Shape::spherical>>),
      in_x_twice("spherical_yn", "n", 2, path<in_x_x<y, Shape::spherical>>),
      {"jinc", "x x", "where(abs(x) < 1e-9, -0.25, 6*jn(2, x)/x/x - jinc(x))"},
  };
}

}  // namespace
}  // namespace bessel::second

SecondRules bessel_second_rules() {
  return bessel::second::rules();
}

}  // namespace ndfn::math
