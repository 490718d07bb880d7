// J and Y together on the real axis, from the real kernels' methods, so that each keeps its own
// digits. The Hankel functions of a real argument are made of them.
//
//   8 <= x < 2^44, |v| <= min(x, 127)   one modulus and phase, and one recurrence for both
//   other x, |v| <= 127                 the real kernels' regions for each
//   the rest                            the methods of bessel/kernel_any_order.hpp, which give both
#pragma once

#include "math/families/bessel/kernel_any_order.hpp"
#include "math/families/bessel/kernel_real_order.hpp"
#include "math/families/complex_bessel/form.hpp"
#include "math/families/complex_bessel/kernel_debye.hpp"

namespace ndfn::math::complex_bessel {

// In the letters of bessel::FarOfRealOrder, H_mu = sqrt(t) m e^(i theta), and
// H_(mu + 1) = sqrt(t) (d - i / m) e^(i theta).
template <Lanes V>
NDFN_OUTLINED Complex<V> far_hankel(const V& nu, const V& x) {
  using namespace bessel;
  constexpr Grade full = Grade::full;
  const V n = rint(nu);
  const V mu = nu - n;
  const V t = two_over_pi / x;
  const V u = t * t;
  const V shift = mu * right_angle;
  const Phase<V> theta =
      reduce_phase(x, x - shift, phase_lag<bessel::Kind::j>, t, FractionPhase::at<full>(mu, u));
  const V angle = theta.angle - shift;
  const V square = angle * angle;
  const Complex<V> wave =
      Complex<V>{mul_add(square, polynomial<full, fits::phase_cosine>(square), 1.0),
                 mul_add(angle * square, polynomial<full, fits::phase_sine>(square), angle)} *
      negate_if_odd(sqrt(t), theta.half_turns);
  const V m = mul_add(u, FractionModulus::at<full>(mu, u), 1.0);
  const V d = t * mul_add(mul_add(mu, m, 0.5), right_angle, FractionDerivative::at<full>(mu, u));
  const RealFactor<full, V> factor(mu, x);
  Complex<V> current = wave * m;
  Complex<V> next = wave * Complex<V>{d, -1.0 / m};
  Complex<V> value = current;
  for (double k = 1, last = largest(n); k <= last; ++k) {
    value = select(n == k, next, value);
    const Complex<V> after = mul_add(next, factor(V(k)), -current);
    current = next;
    next = after;
  }
  return value;
}

// From 8 on, Y comes with a J that is unstable there.
template <Lanes V>
NDFN_OUTLINED Complex<V> near_hankel(const V& nu, const V& x) {
  const Mask<V> is_far = x >= bessel::real_far_start;
  V y = 0.0;
  if (any(is_far)) y = far_hankel(select(is_far, nu, V(0.0)), x).im;
  if (any(!is_far)) y = select(is_far, y, bessel::NearY::evaluate<Grade::full>(nu, x).value);
  return {bessel::NearJ::evaluate<Grade::full>(nu, x).value, decline_infinite(y)};
}

template <class Method, Lanes V>
NDFN_LANE void take_by(const double* table, Mask<V> wanted, V nu, V x, Complex<V>& value) {
  const Mask<V> holds = wanted & Method::holds(nu, x);
  if (!any(holds)) return;
  const V order = select(holds, nu, V(Method::some_order));
  const auto found = Method::template solve<bessel::JvForm>(table, order, order,
                                                            select(holds, x, V(Method::some_x)));
  value = select(holds,
                 Complex<V>{scale_in_two_steps(found.values.first, exponent_shift - found.k),
                            scale_in_two_steps(found.values.second, exponent_shift + found.k)},
                 value);
}

template <Lanes V>
NDFN_OUTLINED Complex<V> hankel_of_any_order(const double* table, const V& nu, const V& x) {
  const Mask<V> is_out = bessel::OutOfRange<bessel::JvForm>::covers(nu, x);
  Complex<V> value{0.0, -infinity};
  take_by<bessel::OscillatingMethod>(table, !is_out, nu, x, value);
  take_by<bessel::ExponentialMethod>(table, !is_out, nu, x, value);
  take_by<bessel::TurningMethod>(table, !is_out, nu, x, value);
  return value;
}

// The function at x +- 0i, from `pair` = J + iY of the order |v| at |x|. It is a J + b Y, with
// weights from reflection (DLMF 10.4.6) and from continuation (DLMF 10.11.1, 10.11.2).
template <Lanes V>
NDFN_OUTLINED Complex<V> from_real_pair(Form form, const Complex<V>& pair, const V& v, const V& x,
                                        const V& side) {
  // A weight of 0 prevails over a Y that has overflowed.
  const auto times = [](V weight, V value) __attribute__((always_inline)) {
    return select(weight == 0.0, V(0.0), weight * value);
  };
  V j = pair.re;
  V y = pair.im;
  if (form.is_spherical()) {
    const V factor = sqrt(0.5 * pi_of<V>() / abs(x));
    const V parity = select(
        (x < 0.0) & !is_whole_number(0.5 * (v + (form.solution == Solution::j ? -0.5 : 0.5))),
        V(-1.0), V(1.0));
    const V value = form.solution == Solution::j ? j : y;
    return {value * factor * parity, side};
  }
  Complex<V> turn{1.0, 0.0};
  if (any((v < 0.0) | (x < 0.0))) {
    turn = half_turns(v);
    j = select(v < 0.0, times(turn.re, pair.re) + times(turn.im, pair.im), j);
    y = select(v < 0.0, times(turn.re, pair.im) - times(turn.im, pair.re), y);
  }
  const V kind = form.solution == Solution::h2 ? -1.0 : 1.0;
  const Complex<V> right = form.is_hankel()
                               ? Complex<V>{j, kind * y}
                               : Complex<V>{form.solution == Solution::j ? j : y, side};
  if (!any(x < 0.0)) return right;

  const V m = copysign(V(1.0), side);
  const Complex<V> of_j{turn.re, m * turn.im};
  Complex<V> a = of_j;
  Complex<V> b{0.0, 0.0};
  if (form.solution != Solution::j) {
    a = {0.0, 2.0 * m * turn.re};
    b = conj(of_j);
  }
  if (form.is_hankel()) {
    a = of_j + times_i(a) * kind;
    b = times_i(b) * kind;
  }
  return select(
      x < 0.0, Complex<V>{times(a.re, j) + times(b.re, y), times(a.im, j) + times(b.im, y)}, right);
}

// The scale of a Hankel function on the real axis. That of J and Y is 1.
template <Lanes V>
NDFN_LANE Complex<V> without_wave(Form form, Complex<V> value, V x) {
  if (!form.is_hankel() || !form.is_scaled()) return value;
  return value * select(abs(x) <= (is_long<V> ? infinity : largest_angle),
                        unit(Twofold<V>(form.solution == Solution::h1 ? -x : x)),
                        Complex<V>{not_a_number, 0.0});
}

enum class Reach { far, near, any };

template <Lanes V>
NDFN_OUTLINED Mask<V> reaches(Reach reach, const V& nu, const V& x) {
  const Mask<V> is_low = (nu <= double{bessel::order_limit}) & (x >= bessel::real_near_start) &
                         (x < bessel::far_limit);
  const Mask<V> is_far = (x >= bessel::real_far_start) & (x >= nu);
  if (reach != Reach::any) return is_low & (reach == Reach::far ? is_far : !is_far);
  return (nu <= bessel::debye_order_limit) & (x >= bessel::least_x) & (x <= bessel::greatest_x);
}

// A part that lies too near its zero for a float32 result is declined. So is a pair that is out
// of range, if a weight might bring it back.
template <Lanes V>
NDFN_OUTLINED Complex<V> on_real_axis(Reach reach, const double* table, Form form, const V& v,
                                      const V& x, const V& side) {
  const Mask<V> covered = reaches(reach, abs(v), abs(x));
  const V nu = select(covered, abs(v), V(0.0));
  const V size = select(covered, abs(x), V(reach == Reach::near ? 1.0 : 1000.0));
  const Complex<V> pair = reach == Reach::far    ? far_hankel(nu, size)
                          : reach == Reach::near ? near_hankel(nu, size)
                                                 : hankel_of_any_order(table, nu, size);
  const Complex<V> value = from_real_pair(form, pair, v, x, side);
  const V least = form.is_hankel() ? lesser_of(abs(value.re), abs(value.im)) : rough_size(value);
  const V amplitude =
      select(size > at_least(nu, 0.5), rough_size(pair), select(v < 0.0, abs(pair.re), V(0.0)));
  const V scale = form.is_spherical() ? sqrt(1.0 / size) : V(1.0);
  const Mask<V> is_barely_out =
      (abs(pair.im) > 0x1p1000) & !bessel::OutOfRange<bessel::JvForm>::covers(nu, size);
  const Mask<V> is_doubtful =
      (least < 0x1p-20 * amplitude * scale) |
      (form.variant == Variant::plain ? is_barely_out & ((v < 0.0) | (x < 0.0)) : is_barely_out);
  return without_wave(form, Complex<V>{select(is_doubtful, V(not_a_number), value.re), value.im},
                      x);
}

}  // namespace ndfn::math::complex_bessel
