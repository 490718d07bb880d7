// The kernels of J and Y. After the quick regions for low orders, those of two arguments have
// the same ones for any order, in which nu is |v|, n or n + 1/2 and x stands for |x|.
//
//   (nu - 3/2) log2(2 nu / (e x)) > 1150   J underflows and Y overflows
//   x - nu >= 8 x^(1/3)                    Debye's oscillating expansion
//   nu - x >= 8 nu^(1/3)                   Debye's exponential expansion
//   between those                          recurrences from a lower order
//   nu > 2^22, x < 2^-200 or x > 2^200     the careful path, unless the result is out of range
#pragma once

#include "math/families/bessel/kernel_form.hpp"
#include "math/families/bessel/kernel_spherical.hpp"
#include "math/families/bessel/kernel_turning.hpp"

namespace ndfn::math::bessel {

// With L = log2(2 nu / (e x)), J is under 2^(-nu L) and |Y| over 2^(nu L) / sqrt(2 nu) (DLMF
// 10.14.4, 10.7.4). A derivative and the spherical factor move them by at most 2^(3 L / 2) towards
// the range. For nu < 2^50, the rest and reflection take less than the 126 bits that are spare.
template <class F>
struct OutOfRange {
  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V v, V x, Rest... /*rest*/) {
    const V nu = F::order_of(v);
    // The 0.53 is log2(e / 2), and the error of rough_log2.
    const V least_log = rough_log2(nu) - rough_log2(abs(x)) - 0.53;
    return (at_least(nu - 1.5, 0.0) * least_log > 1150.0) & ((F::in_order ? v : nu) > 0.0) &
           (nu < 0x1p50) & (abs(x) > 0.0) & F::is_defined(v, x);
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(V v, V x, Rest... /*rest*/) {
    return F::out_of_range(v, x);
  }

 private:
  // A positive number's encoding, read as fixed point, is up to 0.087 under log2(a) + 1023.
  template <Lanes V>
  static NDFN_LANE V rough_log2(V a) {
    return V::from_bits((bits_of(a) >> 12) | bits_of(V(0x1p12))) - 0x1p12;
  }
};

// Each method says where it holds, and has a point that stands in for the other lanes.
struct OscillatingMethod {
  static constexpr double some_order = 0;
  static constexpr double some_x = 1000;

  template <Lanes V>
  static NDFN_LANE Mask<V> holds(V nu, V x) {
    return is_clear_of(nu, x);
  }

  template <class F, Lanes V>
  static NDFN_LANE auto solve(const double* table, V /*v*/, V nu, V x) {
    return oscillating_solutions<typename F::template Number<V>>(table, nu, x, F::in_x);
  }
};

struct ExponentialMethod {
  static constexpr double some_order = 1000;
  static constexpr double some_x = 1;

  template <Lanes V>
  static NDFN_LANE Mask<V> holds(V nu, V x) {
    return is_clear_of(x, nu);
  }

  template <class F, Lanes V>
  static NDFN_LANE auto solve(const double* table, V /*v*/, V nu, V x) {
    return exponential_solutions<typename F::template Number<V>>(table, nu, x, F::in_x);
  }
};

struct TurningMethod {
  static constexpr double some_order = 0;
  static constexpr double some_x = 1;
  static constexpr int sort_by = 1;

  template <Lanes V>
  static NDFN_LANE Mask<V> holds(V nu, V x) {
    return !is_clear_of(lesser_of(nu, x), greater_of(nu, x));
  }

  template <class F, Lanes V>
  static NDFN_LANE auto solve(const double* table, V v, V nu, V x) {
    return turning_solutions<typename F::template Number<V>>(table, nu, x, F::needs_j(v));
  }
};

template <class F, Lanes V>
NDFN_OUTLINED Mask<V> is_within_limits(const V& v, const V& x) {
  return F::is_defined(v, x) & (F::order_of(v) <= debye_order_limit) & (abs(x) >= least_x) &
         (abs(x) <= greatest_x);
}

template <class F, class Method>
struct ByMethod : Method {
  static constexpr bool is_full_only = true;

  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return debye_table();
  }

  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V v, V x, Rest... /*rest*/) {
    return is_within_limits<F>(v, x) & Method::holds(F::order_of(v), abs(x));
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V v, V x, Rest... /*rest*/) {
    const Mask<V> covered = covers(v, x);
    const V safe_v = select(covered, v, V(Method::some_order));
    const V safe_x = select(covered, x, V(Method::some_x));
    return F::from(Method::template solve<F>(table, safe_v, F::order_of(safe_v), abs(safe_x)),
                   safe_v, safe_x);
  }
};

// J or Y of order 0 or 1, beyond the far region of kernel_order01.hpp.
template <Kind K, int Order>
struct HugeArgument : ByMethod<Form<K, Variant::whole>, OscillatingMethod> {
  using OfBoth = ByMethod<Form<K, Variant::whole>, OscillatingMethod>;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (folded<K>(x) >= far_limit) & (folded<K>(x) <= greatest_x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V x) {
    return OfBoth::template evaluate<G>(table, V(Order), x);
  }
};

struct J0 : OfOrder<Kind::j, 0, HugeArgument<Kind::j, 0>> {};
struct J1 : OfOrder<Kind::j, 1, HugeArgument<Kind::j, 1>> {};
struct Y0 : OfOrder<Kind::y, 0, HugeArgument<Kind::y, 0>> {};
struct Y1 : OfOrder<Kind::y, 1, HugeArgument<Kind::y, 1>> {};

// A derivative's kernel has further arguments, which only its first regions use.
template <class F, std::size_t Arity, class... First>
struct OfAnyOrder : Kernel<Arity, First..., ByMethod<F, OscillatingMethod>,
                           ByMethod<F, ExponentialMethod>, ByMethod<F, TurningMethod>> {
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V v, V x, Rest... /*rest*/) {
    return F::edges(v, x);
  }
};

// Results that are out of range are taken before the regions for small x, which would work on them
// in vain.
using JnForm = Form<Kind::j, Variant::whole>;
using YnForm = Form<Kind::y, Variant::whole>;
using JvForm = Form<Kind::j, Variant::real>;
using YvForm = Form<Kind::y, Variant::real>;
using SphericalJnForm = Form<Kind::j, Variant::spherical>;
using SphericalYnForm = Form<Kind::y, Variant::spherical>;

struct Jn : OfAnyOrder<JnForm, 2, TabledOrders<Kind::j>, Upward<Kind::j, true>, OutOfRange<JnForm>,
                       Upward<Kind::j, false>, Downward> {};
struct Yn : OfAnyOrder<YnForm, 2, TabledOrders<Kind::y>, Upward<Kind::y, true>, OutOfRange<YnForm>,
                       Upward<Kind::y, false>> {};
struct Jv : OfAnyOrder<JvForm, 2, FarOfRealOrder<Kind::j>, OutOfRange<JvForm>, NearJ> {};
struct Yv : OfAnyOrder<YvForm, 2, FarOfRealOrder<Kind::y>, OutOfRange<YvForm>, AtFullGrade<NearY>> {
};
struct SphericalJn
    : OfAnyOrder<SphericalJnForm, 2, SphericalTabled<Kind::j>, OutOfRange<SphericalJnForm>,
                 AtFullGrade<SphericalUpward<Kind::j>>, AtFullGrade<SphericalDownward>> {};
struct SphericalYn
    : OfAnyOrder<SphericalYnForm, 2, SphericalTabled<Kind::y>, OutOfRange<SphericalYnForm>,
                 AtFullGrade<SphericalUpward<Kind::y>>> {};

}  // namespace ndfn::math::bessel
