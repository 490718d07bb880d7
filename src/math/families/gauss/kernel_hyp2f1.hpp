// Gauss's function, and its derivatives in x, which raise each parameter by 1 (DLMF 15.5.2). Each
// method estimates its error, and declines a lane that it cannot settle. The careful path takes
// extreme arguments, poles in c, and large parameters of mixed signs.
#pragma once

#include "math/families/gauss/kernel_gauss_integral.hpp"
#include "math/families/gauss/kernel_list.hpp"

namespace ndfn::math::gauss {

template <Lanes V>
NDFN_LANE GaussPoint<V> gauss_point(V a, V b, V c, V x, double order) {
  return {split(a, order), split(b, order), split(c, order), x};
}

template <Lanes V>
NDFN_LANE Mask<V> is_ordinary_gauss(V a, V b, V c, V x) {
  return is_ordinary_size(a) & is_ordinary_size(b) & is_ordinary_size(c) & !is_count(-c) &
         (abs(x) > 0x1p-200) & (abs(x) < 0x1p100) & ((x <= 1.0) | is_count(-a) | is_count(-b));
}

template <class Method, Lanes V>
NDFN_OUTLINED Mask<V> gauss_covers(const V& a, const V& b, const V& c, const V& x, int order) {
  return is_ordinary_gauss(a, b, c, x) & Method::covers(gauss_point(a, b, c, x, order));
}

// Only the working range has the strict bound, and all parameters there are small and positive.
template <Lanes V>
NDFN_OUTLINED V gauss_result(Bounded<V> f, const V& a, const V& b, const V& c, int order) {
  for (int k = 0; k < order; ++k) {
    const double n = k;
    f = f.times((a + n) * (b + n) / (c + n), 3);
  }
  const Mask<V> is_strict =
      (lesser_of(lesser_of(a, b), c) > 0.0) & (greater_of(greater_of(a, b), c) < 16.0);
  f.error = select(is_strict, f.error, f.error * (strict_error / loose_error));
  return settled(f);
}

template <class Method, Lanes V>
NDFN_OUTLINED V gauss_by(const V& a, const V& b, const V& c, const V& x, int order) {
  const Mask<V> active = gauss_covers<Method>(a, b, c, x, order);
  return gauss_result(Method::solve(gauss_point(a, b, c, x, order), active), a, b, c, order);
}

template <class Method, int Order>
struct GaussRegion {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V c, V x) {
    const Mask<V> covered = gauss_covers<Method>(a, b, c, x, Order);
    return Order < 2 ? covered : covered & !((a == -1.0) | (b == -1.0));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V a, V b, V c, V x) {
    return gauss_by<Method>(a, b, c, x, Order);
  }
};

using ShortDirect = BySeries<Form::direct, Summing::plain, 48, 66>;

template <int Order, class First>
using GaussKernel =
    Kernel<4, First, GaussRegion<BySeries<Form::plainer, Summing::plain, 48, 74>, Order>,
           GaussRegion<BySeries<Form::plainer, Summing::plain, 192, 88>, Order>,
           GaussRegion<ByConnection, Order>, GaussRegion<ByPairedTerms, Order>,
           GaussRegion<ByNearConnection, Order>,
           GaussRegion<BySeries<Form::plainer, Summing::wide, 192, 88>, Order>,
           GaussRegion<ByEulerIntegral, Order>,
           GaussRegion<BySeries<Form::other, Summing::plain, 1024, 99>, Order>,
           GaussRegion<BySeries<Form::plainer, Summing::wide, 2048, 99>, Order>,
           GaussRegion<BySeries<Form::direct, Summing::wide, 192, 88>, Order>>;

// Whether the series ends before the pole, if c is one.
template <Lanes V>
NDFN_LANE Mask<V> escapes_pole(V a, V b, V c) {
  return (!is_count(-c)) | (is_count(-a) & (a >= c)) | (is_count(-b) & (b >= c));
}

template <int Order, Lanes V>
NDFN_LANE Edges<V> gauss_edges(V a, V b, V c, V x) {
  const double flat = Order == 0 ? 1 : 0;
  const Mask<V> is_polynomial = is_count(-a) | is_count(-b);
  const Mask<V> is_rational =
      (is_count(a - c) & is_whole_number(b)) | (is_count(b - c) & is_whole_number(a));
  const Mask<V> a_is_vast = abs(a) == infinity;
  const V vast = select(a_is_vast, a, b);
  const V other = select(a_is_vast, b, a);
  const Mask<V> has_limit =
      (other > 0.0) & (other < infinity) & (c > 0.0) & (c < infinity) & (abs(x) < infinity);
  const Mask<V> others_are_finite = abs(a) + abs(b) + abs(x) < infinity;
  const V at_vast = select(vast * x < 0.0, V(0.0), V(Order == 0 ? infinity : not_a_number));
  Edges<V> edges =
      Edges<V>()
          .at((x == -infinity) & (a > 0.0) & (b > 0.0), 0.0)
          .at(abs(vast) == infinity, select(has_limit, at_vast, not_a_number))
          .at(abs(c) == infinity, select((c > 0.0) & others_are_finite, V(flat), not_a_number))
          .undefined((!escapes_pole(a, b, c)) | ((x > 1.0) & !(is_polynomial | is_rational)));
  if constexpr (Order == 0) edges = edges.at(x == 0.0, 1.0);
  if constexpr (Order == 1) {
    edges = edges.at((x == 0.0) & is_ordinary_size(a) & is_ordinary_size(b) & is_ordinary_size(c) &
                         !edges.settled,
                     a * b / c);
  }
  if constexpr (Order == 2) edges = edges.at(((a == -1.0) | (b == -1.0)) & !edges.settled, 0.0);
  return edges.at((a == 0.0) | (b == 0.0), flat);
}

template <int Order>
struct Hyp2f1 : GaussKernel<Order, GaussRegion<ShortDirect, Order>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V c, V x) {
    return gauss_edges<Order>(a, b, c, x);
  }
};

struct DirectLessOne : ShortDirect {
  template <Lanes V>
  static NDFN_LANE Bounded<V> solve(const GaussPoint<V>& at, Mask<V> active) {
    const Mask<V> is_near_one = abs(at.a.value() * at.b.value() * at.x) < 0.25 * abs(at.c.value());
    return ShortDirect::solve(at, active, select(is_near_one, V(0.0), V(1.0)));
  }
};

// The function less a constant, for differences in c. That is 1 where the function is near 1, and
// otherwise 0. Differences across the change fail their checks.
struct Hyp2f1Varying : GaussKernel<0, GaussRegion<DirectLessOne, 0>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V c, V x) {
    return gauss_edges<0>(a, b, c, x);
  }
};

}  // namespace ndfn::math::gauss
