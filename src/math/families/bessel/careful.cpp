// Each function's domain and symmetry, over the J and Y of careful_cylinder.hpp.
#include "math/families/bessel/careful.hpp"

#include "math/families/bessel/careful_cylinder.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::bessel {
namespace {

using std::sqrt;

bool is_order(LongDouble n) {
  return n >= 0 && is_whole(n);
}

template <Kind K, class T>
T of_kind(Cylinder<T> both) {
  return K == Kind::j ? both.j : both.y;
}

// The factor that takes a value at |x| to x, or NaN outside the domain (DLMF 10.11.1, 10.47.14).
template <Kind K, Shape S>
LongDouble parity_of(LongDouble order, LongDouble x) {
  if (S == Shape::spherical) {
    // From 2^63 on, n + 1/2 is rounded, which only a result far out of range can bear.
    const bool unsolved = order >= 0x1p63L && std::fabs(x) > order / 2 && !std::isinf(x);
    if (!is_order(order) || unsolved) return not_a_number;
    return std::signbit(x) && is_odd(order) == (K == Kind::j) ? -1 : 1;
  }
  if (K == Kind::j && std::signbit(x) && is_whole(order)) return is_odd(order) ? -1 : 1;
  return x < 0 ? not_a_number : 1;
}

// For x >= 0.
template <Kind K, Shape S, class T>
T at_size(LongDouble order, T x) {
  if (S == Shape::cylindrical) return of_kind<K>(cylinder<T>(order, x));
  if (std::isinf(value_of(x))) return 0;
  if (value_of(x) == 0) {
    if (K == Kind::y) return with_derivatives<T>(-infinity, 0, 0, x, infinity);
    return with_derivatives<T>(order == 0 ? 1 : 0, 0, 0, x, order == 1 ? 1 / 3.0L : 0);
  }
  return sqrt(pi_l / 2 / x) * of_kind<K>(cylinder<T>(order + 0.5L, x));
}

template <Kind K, Shape S>
LongDouble value_at(LongDouble order, LongDouble x) {
  const LongDouble parity = parity_of<K, S>(order, x);
  if (std::isnan(parity)) return parity;
  const LongDouble value = parity * at_size<K, S>(order, std::fabs(x));
  if (std::fabs(value) < 1e-3900L) return value * 0;
  return std::fabs(value) > 1e3900L ? value * infinity : value;
}

// x J_v' / J_v for x <= 1/2, from the power series (DLMF 10.2.2). The terms left out are under
// 2^-113 of the second. It has a zero at about sqrt(2 v), where its first two terms cancel.
LongDouble logarithmic_derivative(quad::Real v, quad::Real x) {
  quad::Real term = 1;
  quad::Real sum = 1;
  quad::Real weighted = v;
  for (int k = 1; k <= 13; ++k) {
    term *= -x * x / (4 * k * (v + k));
    sum += term;
    weighted += (v + 2 * k) * term;
  }
  return static_cast<LongDouble>(weighted / sum);
}

}  // namespace

LongDouble jv_l(LongDouble v, LongDouble x) {
  return value_at<Kind::j, Shape::cylindrical>(v, x);
}

LongDouble yv_l(LongDouble v, LongDouble x) {
  return value_at<Kind::y, Shape::cylindrical>(v, x);
}

LongDouble jinc_l(LongDouble x) {
  return x == 0 ? 1 : 2 * jv_l(1, x) / x;
}

template <Kind K, Shape S>
double Careful<K, S>::value(double order, double x) {
  return static_cast<double>(value_at<K, S>(order, x));
}

template <Kind K, Shape S>
double Careful<K, S>::derivative(double order, double x) {
  const bool has_left_side = S == Shape::spherical || (K == Kind::j && is_whole(order));
  const LongDouble parity = parity_of<K, S>(order, x) * (has_left_side && std::signbit(x) ? -1 : 1);
  if (std::isnan(parity)) return not_a_number;
  const LongDouble size = std::fabs(x);
  // Up to x = 1/2 there is no amplitude, and only these orders have a zero of J' there.
  if (K == Kind::j && order > 0 && order < 0.125 && size > 0 && size <= 0.5)
    return static_cast<double>(logarithmic_derivative(order, x) / size * jv_l(order, size));
  // Where a function is nearly constant, the derivatives of its factors cancel; DLMF 10.6.2 does
  // not.
  if (std::fabs(order) < 2 && size > 0 && size < 1) {
    return static_cast<double>(
        parity * (order / size * at_size<K, S>(order, size) - at_size<K, S>(order + 1.0L, size)));
  }
  return static_cast<double>(parity * at_size<K, S>(order, LongDual(size, 1)).derivative);
}

template <Kind K>
double careful_order_derivative(double v, double x) {
  return static_cast<double>(of_kind<K>(cylinder(LongDual(v, 1), LongDual(x))).derivative);
}

template <Kind K>
double careful_whole_derivative(double n, double x) {
  return is_order(n) ? Careful<K, Shape::cylindrical>::derivative(n, x) : not_a_number;
}

template struct Careful<Kind::j, Shape::cylindrical>;
template struct Careful<Kind::y, Shape::cylindrical>;
template struct Careful<Kind::j, Shape::spherical>;
template struct Careful<Kind::y, Shape::spherical>;
template double careful_order_derivative<Kind::j>(double v, double x);
template double careful_order_derivative<Kind::y>(double v, double x);
template double careful_whole_derivative<Kind::j>(double n, double x);
template double careful_whole_derivative<Kind::y>(double n, double x);

double careful_jn(double n, double x) {
  return is_order(n) ? static_cast<double>(jv_l(n, x)) : not_a_number;
}

double careful_yn(double n, double x) {
  return is_order(n) ? static_cast<double>(yv_l(n, x)) : not_a_number;
}

double careful_jinc(double x) {
  return static_cast<double>(jinc_l(x));
}

}  // namespace ndfn::math::bessel
