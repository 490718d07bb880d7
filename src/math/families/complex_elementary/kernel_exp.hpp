// The exponential and hyperbolic functions of z = x + iy, with a small error in each part. The
// trigonometric ones are these, turned by a right angle.
//
//   e^z       e^x (cos y + i sin y)
//   e^z - 1   the same, with a real part (e^x - 1) cos y + (cos y - 1) in twofold precision
//   sinh z    sinh x cos y + i cosh x sin y, and likewise for cosh
//   tanh z    (m (m + 2) + 4 i (m + 1) sin y cos y) / (m^2 + 4 (m + 1) cos^2 y), with m = e^2x - 1
//
// The careful path takes a huge or tiny y, and a real part of e^z - 1 that cancels by 12 bits.
#pragma once

#include "math/families/complex_elementary/kernel_arithmetic.hpp"

namespace ndfn::math::complex_elementary {

struct CoversPlainAngles {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (abs(x) < 0x1p1000) & (abs(y) < largest_angle / 4) & is_ordinary(y);
  }
};

// The reduction loses the sign of a zero angle.
template <Lanes V>
NDFN_LANE Complex<V> signed_unit(Twofold<V> angle, V y) {
  const Complex<V> turn = unit(angle);
  return {turn.re, select(y == 0.0, y, turn.im)};
}

enum class Base { e, two, ten };

template <Base B>
struct Exponential {
  // The product with the base's logarithm has 104 bits.
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return CoversPlainAngles::covers(x, y) & (abs(y) < (B == Base::e ? infinity : 0x1p36));
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    return times_real_exp(signed_unit(times_log_of_base(y), y), times_log_of_base(x));
  }

  template <Lanes V>
  static NDFN_LANE Twofold<V> times_log_of_base(V a) {
    if constexpr (B == Base::e) return a;
    return (B == Base::two ? NDFN_CONSTANT(log_two) : NDFN_CONSTANT(ln10)) * a;
  }
};

struct LessOne {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return CoversPlainAngles::covers(x, y) & (abs(x) <= 40.0);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const Angle<V> angle = reduce_twofold_angle(Twofold<V>(y));
    const TwofoldComplex<V> near =
        long_unit_less_one(Twofold<V>(exact_sum(angle.rest.high, angle.rest.low)));
    const TwofoldComplex<V> turn =
        turned<V>(TwofoldComplex<V>{near.re + V(1.0), near.im}, angle.right_angles);
    const Twofold<V> cosine_less_one = select(turn.re.high > 0.75, near.re, turn.re - V(1.0));

    // x = k log(2) + r, and m = 2^k (e^r - 1) + (2^k - 1).
    const ReducedExponent<V> reduced = reduce_exponent<Grade::full>(x);
    const Twofold<V> r = exact_sum(reduced.parts.high, reduced.parts.low);
    const V power = power_of_two(reduced.shifted);
    const Twofold<V> scaled = (r * factorial_series<1, 1, 16, 6>(r)).scaled(power);
    const Twofold<V> m = scaled + Twofold<V>(exact_sum(power, V(-1.0)));

    const V re = (m * turn.re + cosine_less_one).high;
    const V im = ((scaled + power) * turn.im).high;
    return {select(abs(re) < 0x1p-12 * abs(cosine_less_one.high), V(not_a_number),
                   select(y == 0.0, copysign(re, x), re)),
            select(y == 0.0, y, im)};
  }
};

// Here the real part cancels only where cos y is under 2^-56, and no double is so near a zero.
struct FarLessOne : CoversPlainAngles {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return CoversPlainAngles::covers(x, y) & (abs(x) > 40.0);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const Complex<V> power = Exponential<Base::e>::evaluate(x, y);
    return {select(abs(power.re - 1.0) < 0.5, V(not_a_number), power.re - 1.0), power.im};
  }
};

// {a sinh x, b cosh x}, where those alone may overflow. From 2^64 on, both are e^|x| / 2.
template <Lanes V>
NDFN_OUTLINED Pair<V> times_sinh_and_cosh(const V& a, const V& b, const Twofold<V>& x) {
  const Twofold<V> size = x.scaled(copysign(V(1.0), x.high));
  ReducedExponent<V> reduced = reduce_exponent<Grade::full>(
      select(size.high > largest_exponent, Twofold<V>(largest_exponent), size).parts());
  const V whole = reduced.shifted;
  reduced.shifted = at_most(whole, exponent_shift + 64);
  const V rest = (whole - reduced.shifted) + exponent_shift;
  const Twofold<V> m = Twofold<V>::of(expm1_parts<Grade::full>(reduced));
  const Twofold<V> q = m / (m + V(1.0));
  const V sinh = (m + q).high * 0.5;
  const V cosh = ((m - q).scaled(0.5) + V(1.0)).high;
  return {scale_in_two_steps(a * copysign(sinh, x.high), rest), scale_in_two_steps(b * cosh, rest)};
}

template <bool Cosine>
struct Hyperbolic : CoversPlainAngles {
  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const auto [c, s] = signed_unit(Twofold<V>(y), y);
    const auto [odd, even] = times_sinh_and_cosh(Cosine ? s : c, Cosine ? c : s, Twofold<V>(x));
    return Cosine ? Complex<V>{even, odd} : Complex<V>{odd, even};
  }
};

// sin(pi z) = sin(pi x) cosh(pi y) + i cos(pi x) sinh(pi y), and likewise for the cosine.
template <bool Cosine>
struct OfHalfTurns {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (abs(x) + abs(y) < 0x1p1000) & is_ordinary(x) & is_ordinary(y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const Complex<V> turn = half_turns(abs(x));
    const V c = turn.re + 0.0;
    const V s = negate_by(turn.im + 0.0, x);
    const auto [odd, even] =
        times_sinh_and_cosh(Cosine ? -s : c, Cosine ? c : s, NDFN_CONSTANT(pi) * abs(y));
    return {even, negate_by(odd, y)};
  }
};

// Beyond |x| = 20, the imaginary part only falls further by e^(-2 |x|).
struct HyperbolicTangent : CoversPlainAngles {
  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V x, V y) {
    const V near = at_most(abs(x), 20.0);
    const auto m =
        Twofold<V>::of(expm1_parts<Grade::full>(reduce_exponent<Grade::full>(near + near)));
    const auto [c, s] = twofold_unit(reduce_twofold_angle(Twofold<V>(y)));
    const Twofold<V> weight = (m + V(1.0)).scaled(4.0) * c;
    const Twofold<V> inverse = Twofold<V>(1.0) / (m * m + weight * c);
    V im = select(y == 0.0, y, (weight * s * inverse).high);
    if (any(abs(x) > near)) {
      const Twofold<V> beyond = exact_sum(near, -abs(x));
      im = times_real_exp(Complex<V>{im, im}, beyond.scaled(2.0)).re;
    }
    return {copysign((m * (m + V(2.0)) * inverse).high, x), im};
  }
};

struct Exp : ByAnnexG<ComplexKernel<2, Exponential<Base::e>>, true> {};
struct Exp2 : ByAnnexG<ComplexKernel<2, Exponential<Base::two>>, true> {};
struct Exp10 : ByAnnexG<ComplexKernel<2, Exponential<Base::ten>>, true> {};
struct Expm1 : ByAnnexG<ComplexKernel<2, LessOne, FarLessOne>, true> {};
struct Sinh : ByAnnexG<ComplexKernel<2, Hyperbolic<false>>, true> {};
struct Cosh : ByAnnexG<ComplexKernel<2, Hyperbolic<true>>, true> {};
struct Sinpi : ByAnnexG<ComplexKernel<2, OfHalfTurns<false>>, true> {};
struct Cospi : ByAnnexG<ComplexKernel<2, OfHalfTurns<true>>, true> {};
struct Tanh : ByAnnexG<ComplexKernel<2, HyperbolicTangent>, true> {};

}  // namespace ndfn::math::complex_elementary
