// The kernels of the Bessel functions of a complex argument. Each has a region for each method of
// kernel_basis.hpp. J, Y and Hankel's functions also have those of kernel_real_axis.hpp, and leave
// a strip beside that axis to the careful path, where their small part would be lost.
#pragma once

#include "math/families/complex_bessel/kernel_continuation.hpp"
#include "math/families/complex_bessel/kernel_real_axis.hpp"

namespace ndfn::math::complex_bessel {

// Whether a first step of Taylor's series from the axis is exact.
template <Lanes V>
NDFN_LANE Mask<V> is_beside_axis(V order, V x, V y) {
  return abs(y) * (abs(order) + abs(x) + 1.0) <= 0x1p-34 * abs(x);
}

template <Lanes V>
NDFN_LANE Mask<V> is_order_of(Form form, V order) {
  return form.is_spherical() ? is_count(order) : abs(order) < infinity;
}

template <Lanes V>
NDFN_OUTLINED Mask<V> is_covered(Method method, Form form, const V& order, const V& x, const V& y) {
  const Continued<V> at = continued(form, order, x, y);
  const Mask<V> covered = is_order_of(form, order) & is_in_kernel_range(method, abs(at.v), at.w);
  return form.has_own_axis() ? covered & !is_beside_axis(order, x, y) : covered;
}

template <Lanes V>
NDFN_OUTLINED Complex<V> in_region(Method method, const double* table, Form form, const V& order,
                                   const V& x, const V& y) {
  Continued<V> at = continued(form, order, x, y);
  replace_unless(is_in_kernel_range(method, abs(at.v), at.w), method, at.v, at.w);
  return value_by(method, table, form, at);
}

template <Solution S, Variant W, Method M>
struct OffAxis : UsesDebye {
  static constexpr int sort_by = M == Method::debye ? -1 : 0;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V order, V x, V y) {
    return is_covered(M, Form{S, W}, order, x, y);
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(const double* table, V order, V x, V y) {
    return in_region(M, table, Form{S, W}, order, x, y);
  }
};

// For a real argument, or a complex one whose imaginary part is a zero.
template <Solution S, Variant W, Reach R>
struct OnAxis {
  static constexpr int sort_by = 0;
  static constexpr double added_order = W == Variant::spherical ? 0.5 : 0;

  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return bessel::debye_table();
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V order, V x, V y = 0.0) {
    return (y == 0.0) & is_order_of(Form{S, W}, order) &
           reaches(R, abs(order + added_order), abs(x));
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(const double* table, V order, V x, V y = 0.0) {
    return on_real_axis(R, table, Form{S, W}, order + added_order, x, y);
  }
};

template <Solution S, Variant W, class K>
struct WithZero : K {
  template <Lanes V>
  static NDFN_LANE ComplexOutcome<V> edges(ComplexOutcome<V> found, V order, V x, V y = 0.0) {
    const V regular = select(order == 0.0, V(1.0), V(0.0));
    Complex<V> at_zero{S == Solution::y ? -infinity : S == Solution::k ? infinity : regular, 0.0};
    if constexpr (Form{S, W}.is_hankel()) at_zero.im = S == Solution::h1 ? -infinity : infinity;
    return found.at((x == 0.0) & (y == 0.0) & (order >= 0.0), at_zero.re, at_zero.im)
        .undefined(!is_order_of(Form{S, W}, order));
  }
};

template <Solution S, Variant W, class... Axis>
using InPlane =
    ComplexKernel<3, OffAxis<S, W, Method::debye>, OffAxis<S, W, Method::miller>,
                  OffAxis<S, W, Method::temme>, OffAxis<S, W, Method::turning>, Axis...>;

template <Solution S, Variant W = Variant::plain>
struct Bessel
    : WithZero<S, W,
               std::conditional_t<Form{S, W}.has_own_axis(),
                                  InPlane<S, W, OnAxis<S, W, Reach::far>, OnAxis<S, W, Reach::near>,
                                          OnAxis<S, W, Reach::any>>,
                                  InPlane<S, W>>> {};

template <Solution S, Variant W = Variant::plain>
struct OfReal : WithZero<S, W,
                         ComplexKernel<2, OnAxis<S, W, Reach::far>, OnAxis<S, W, Reach::near>,
                                       OnAxis<S, W, Reach::any>>> {};

// For the derivatives that only the careful path computes. It settles the elements that a rule has
// no need of, whose order is NaN.
struct Nowhere {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V code, V /*order*/, V /*x*/, V /*y*/) {
    return code < 0.0;
  }

  template <Lanes V>
  static NDFN_LANE Complex<V> evaluate(V /*code*/, V /*order*/, V /*x*/, V /*y*/) {
    return {not_a_number, not_a_number};
  }
};

struct OnlyCareful : ComplexKernel<4, Nowhere> {};
struct RealHankel1 : OfReal<Solution::h1> {};
struct RealHankel1e : OfReal<Solution::h1, Variant::scaled> {};
struct RealHankel2 : OfReal<Solution::h2> {};
struct RealHankel2e : OfReal<Solution::h2, Variant::scaled> {};
struct Jv : Bessel<Solution::j> {};
struct Jve : Bessel<Solution::j, Variant::scaled> {};
struct Yv : Bessel<Solution::y> {};
struct Yve : Bessel<Solution::y, Variant::scaled> {};
struct Hankel1 : Bessel<Solution::h1> {};
struct Hankel1e : Bessel<Solution::h1, Variant::scaled> {};
struct Hankel2 : Bessel<Solution::h2> {};
struct Hankel2e : Bessel<Solution::h2, Variant::scaled> {};
struct Iv : Bessel<Solution::i> {};
struct Ive : Bessel<Solution::i, Variant::scaled> {};
struct Kv : Bessel<Solution::k> {};
struct Kve : Bessel<Solution::k, Variant::scaled> {};
struct SphericalJn : Bessel<Solution::j, Variant::spherical> {};
struct SphericalYn : Bessel<Solution::y, Variant::spherical> {};
struct SphericalIn : Bessel<Solution::i, Variant::spherical> {};
struct SphericalKn : Bessel<Solution::k, Variant::spherical> {};

}  // namespace ndfn::math::complex_bessel
