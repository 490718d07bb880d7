// J and Y in long double. With w = 12 x^(1/3), a width around the turning point:
//
//   v <= x - w         Debye's oscillating expansion
//   v > x + w + 50     Debye's exponential expansion
//   between, v > 2^24  Olver's expansion in Airy functions
//   otherwise          upward recurrence (DLMF 10.6.1), from the highest order at which Debye's
//                      expansion holds, or from Neumann's series when x is too small for that
//   J there if v > x   the Wronskian (DLMF 10.5.2), with J_(v+1) / J_v from a continued fraction
//   v < 0              reflection (DLMF 10.4.6)
#include "math/families/bessel/careful_cylinder.hpp"

#include "math/families/bessel/careful_debye.hpp"
#include "math/families/bessel/neumann.hpp"
#include "math/families/bessel/temme.hpp"

namespace ndfn::math::bessel {
namespace {

using std::exp;
using std::log;

template <class T>
constexpr T unknown = not_a_number;
template <>
constexpr LongDual unknown<LongDual>{not_a_number, not_a_number};

// Two neighbouring orders.
template <class T>
struct Neighbours {
  Cylinder<T> at;
  Cylinder<T> next;
};

// This many orders beyond max(v, x), J has fallen by 2^-64.
int depth_of(LongDouble width) {
  return static_cast<int>(width) + 9;
}

// (e^z - 1) / z
template <class T>
T relative_exp(T z) {
  if (std::fabs(value_of(z)) > 0.5L) return (exp(z) - 1) / z;
  T sum = 1;
  for (int k = 18; k > 1; --k) sum = 1 + sum * (z / k);
  return sum;
}

template <class T>
NeumannFactors<T> factors_of(T mu, T x) {
  const T logarithm = log(2 / x);
  const auto [odd, even] = temme_gammas(mu / 2);
  const T sinc = even * even - mu * mu / 4 * odd * odd;  // of mu / 2 (DLMF 5.5.3)
  return {exp(mu * logarithm), 2 * logarithm * relative_exp(2 * mu * logarithm),
          pi_l * pi_l / 2 * mu * sinc * sinc, temme_gammas(mu)};
}

template <class T>
Neighbours<T> lowest_orders(T mu, T x, LongDouble width) {
  NeumannSums<T> sums{mu};
  T even = 1;
  T odd = 0;
  for (int k = (static_cast<int>(value_of(x)) + depth_of(width) + 1) / 2; k > 0; --k) {
    const T previous = 2 * (mu + 2 * k) / x * even - odd;
    sums.template add<true>(static_cast<LongDouble>(k), even, previous - odd);
    odd = previous;
    even = 2 * (mu + (2 * k - 1)) / x * odd - even;
  }
  const NeumannFactors<T> f = factors_of(mu, x);
  const T scale = (f.gammas.second - mu * f.gammas.first) / (f.power * (even + sums.of_j));
  const auto [y, y_next] = sums.second_kind({even, odd}, x, f);
  return {{even * scale, y * scale / pi_l}, {odd * scale, y_next * scale / pi_l}};
}

// J_(v+1)(x) / J_v(x) - 1 for v > x, from DLMF 10.10.1.
template <class T>
T ratio_less_one(T v, T x, LongDouble width) {
  T result = -1;
  for (int k = depth_of(width); k > 0; --k) {
    const T excess = 2 * (v - x + k) / x - result;
    result = -excess / (1 + excess);
  }
  return result;
}

// In differences, which keep their accuracy at the turning point, where 2 v / x is close to 2:
//
//   C_(v+1) - C_v = C_v - C_(v-1) + (2 v / x - 2) C_v
template <class T>
Cylinder<T> by_recurrence(T v, T x, LongDouble width) {
  const LongDouble debye_limit = value_of(x) - width;
  const bool from_debye = debye_limit >= 2;
  const auto steps = static_cast<int>(from_debye ? std::ceil(value_of(v) - debye_limit) + 1
                                                 : std::rint(value_of(v)));
  const T start = v - steps;
  auto [at, next] =
      from_debye ? Neighbours<T>{debye_oscillating(start, x), debye_oscillating(start + 1, x)}
                 : lowest_orders(start, x, width);
  Cylinder<T> difference{next.j - at.j, next.y - at.y};
  const T t = 2 / x;
  for (int k = 1; k <= steps; ++k) {
    const T excess = (start + k - x) * t;
    at = next;
    difference = {difference.j + excess * at.j, difference.y + excess * at.y};
    next = {at.j + difference.j, at.y + difference.y};
  }
  if (value_of(v) > value_of(x))
    at.j = t / pi_l / (ratio_less_one(v, x, width) * at.y - difference.y);
  return at;
}

// At x = 0, and at an infinite order. A derivative there outgrows its function.
template <class T>
Cylinder<T> at_pole(T v, T x) {
  constexpr LongDouble large = 1e4000L;
  constexpr LongDouble larger = 1e4200L;
  const LongDouble order = value_of(v);
  if (order == 0) {
    return {with_derivatives(1, v, -large, x, 0),
            with_derivatives(-large, v, -pi_l / 2, x, larger)};
  }
  const LongDouble j_derivative = order < 1 ? large : order == 1 ? 0.5L : 0;
  return {with_derivatives(0, v, 0, x, j_derivative),
          with_derivatives(-large, v, -larger, x, larger)};
}

template <class T>
Cylinder<T> of_positive_order(T v, T x) {
  const LongDouble order = value_of(v);
  const LongDouble size = value_of(x);
  if (size == 0 || std::isinf(order)) return at_pole(v, x);
  if (order < size && order * order > 0x1p60L * size) return {unknown<T>, unknown<T>};
  const LongDouble width = 12 * std::cbrt(size);
  if (size - order >= width) return debye_oscillating(v, x);
  // At a tiny x, the recurrence would overflow before order 50.
  if (order - size > width + (size < 0x1p-200L ? 12 : 50)) return debye_exponential(v, x);
  // From there on the error of Olver's expansion, 1 / (225 v^2), is under 2^-55.
  return order > 0x1p24L ? olver_transition(v, x) : by_recurrence(v, x, width);
}

}  // namespace

template <class T>
Cylinder<T> cylinder(T v, T x) {
  if (!(value_of(x) >= 0 && value_of(v) > -infinity)) return {unknown<T>, unknown<T>};
  if (std::isinf(value_of(x))) return {0, std::isinf(value_of(v)) ? unknown<T> : 0};
  if (value_of(v) >= 0) return of_positive_order(v, x);
  const auto [j, y] = of_positive_order(-v, x);
  const T cosine = cos_pi(v);
  const T sine = sin_pi(v);
  return {cosine * j + sine * y, cosine * y - sine * j};
}

template Cylinder<LongDouble> cylinder(LongDouble v, LongDouble x);
template Cylinder<LongDual> cylinder(LongDual v, LongDual x);

}  // namespace ndfn::math::bessel
