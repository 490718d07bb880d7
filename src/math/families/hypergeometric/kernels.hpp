// The kernels of 0F1 and M. Their methods are tried in this order:
//
//   FirstTerms               the value of 0F1 at tiny x
//   ShortSeries              moderate x and a x, or a b that is far larger
//   Saturated...             sure overflow and underflow
//   LogarithmSeries          large |b|
//   LargeRate                M at large |x| or b
//   BesselI and BesselJ      0F1 at large |x|, and M at large (b / 2 - a) x
//   ByDegree                 M at a whole a <= 0
//   LongSeries               what is left, if its terms do not cancel
//   ExtendedSeries           what is left, if they cancel by under 55 bits
//   Miller                   what is left, if some thousands of steps are enough
//
// The derivatives in x have the same methods. Those in a and b have the plain series, LargeRate
// and Miller.
#pragma once

#include "math/families/hypergeometric/kernel_bessel_forms.hpp"
#include "math/families/hypergeometric/kernel_edges.hpp"
#include "math/families/hypergeometric/kernel_expansions.hpp"
#include "math/families/hypergeometric/kernel_list.hpp"
#include "math/families/hypergeometric/kernel_miller.hpp"
#include "math/families/hypergeometric/kernel_polynomial.hpp"
#include "math/families/hypergeometric/kernel_regions.hpp"
#include "math/families/hypergeometric/kernel_saturated.hpp"
#include "math/families/hypergeometric/kernel_series.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::hypergeometric {

template <Wanted W, class... Methods>
struct LimitKernel : Kernel<2, LimitRegion<Methods, W>...> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V b, V x) {
    return limit_edges<W>(b, x);
  }
};

template <Wanted W, class... Methods>
struct KummerKernel : Kernel<3, KummerRegion<Methods, W>...> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V a, V b, V x) {
    return kummer_edges<W>(a, b, x);
  }
};

template <Wanted W, Confluent C = Confluent::limit>
using LimitValue = LimitKernel<W, ShortSeries<C>, SaturatedLimit, LogarithmSeries<C>, BesselI,
                               BesselJ<C>, LongSeries<C>, ExtendedSeries<C>, Miller<C>>;

template <Wanted W, Confluent C = Confluent::limit>
using LimitInParameter =
    LimitKernel<W, AtFullGrade<ShortSeries<C, W>>, LongSeries<C, W>, Miller<C, W>>;

template <Wanted W, Confluent C = Confluent::kummer>
using KummerValue = KummerKernel<W, ShortSeries<C>, SaturatedKummer, LogarithmSeries<C>,
                                 LargeRate<false>, LargeRate<true>, BesselJ<C>, ByDegree,
                                 LongSeries<C>, ExtendedSeries<C>, Miller<C>>;

template <Wanted W, Confluent C = Confluent::kummer>
using KummerInParameter = KummerKernel<W, AtFullGrade<ShortSeries<C, W>>, LargeRate<false, W>,
                                       LargeRate<true, W>, LongSeries<C, W>, Miller<C, W>>;

template <class... Regions>
Kernel<2, FirstTerms, Regions...> after_first_terms(Kernel<2, Regions...>);

struct Hyp0f1 : decltype(after_first_terms(LimitValue<Wanted::value>{})) {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V b, V x) {
    return limit_edges<Wanted::value>(b, x);
  }
};

struct Hyp0f1InX : LimitValue<Wanted::in_x> {};
struct Hyp0f1InB : LimitInParameter<Wanted::in_b> {};
struct Hyp1f1 : KummerValue<Wanted::value> {};
struct Hyp1f1InX : KummerValue<Wanted::in_x> {};
struct Hyp1f1InA : KummerInParameter<Wanted::in_a> {};
struct Hyp1f1InB : KummerInParameter<Wanted::in_b> {};

}  // namespace ndfn::math::hypergeometric
