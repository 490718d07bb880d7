// Every kernel of the family. The quick regions of a working range come first, and then the general
// methods, of which Debye's expansions take all of hypot(v, x) >= 32.
#pragma once

#include "math/families/modified_bessel/kernel_first_kind.hpp"
#include "math/families/modified_bessel/kernel_list.hpp"
#include "math/families/modified_bessel/kernel_order01_derivative.hpp"
#include "math/families/modified_bessel/kernel_regions.hpp"

namespace ndfn::math::modified_bessel {

template <Kind K, Form F, Part P, class... Regions>
struct CylinderKernel : Kernel<2, Regions..., Cylinder<ByDebye<K>, F, P>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V v, V x) {
    return cylinder_edges<K, F, P>(v, x);
  }
};

template <Form F, Part P, class... Quick>
using KernelOfI = CylinderKernel<Kind::i, F, P, Quick..., Cylinder<BySeries, F, P>>;

template <Form F, class... Regions>
using KernelOfK = CylinderKernel<Kind::k, F, Part::value, Regions...>;

struct Iv : KernelOfI<Form::plain, Part::value, PowerSeries<Form::plain>> {};
struct Ive : KernelOfI<Form::scaled, Part::value, PowerSeries<Form::scaled>> {};
struct LogIv : KernelOfI<Form::logarithm, Part::value, LogDebye<Kind::i>, LogSeries> {};
struct Kv : KernelOfK<Form::plain, FarTemme<Form::plain>, NearTemme<Form::plain>> {};
struct Kve : KernelOfK<Form::scaled, FarTemme<Form::scaled>, NearTemme<Form::scaled>> {};
struct LogKv : KernelOfK<Form::logarithm, LogDebye<Kind::k>, FarTemme<Form::logarithm>,
                         NearTemme<Form::logarithm>, Cylinder<ByTemme<false>, Form::logarithm>> {};

template <Form F, Part P>
struct Derivative<Kind::i, F, P> : KernelOfI<F, P> {};

template <Form F, Part P>
struct Derivative<Kind::k, F, P>
    : CylinderKernel<Kind::k, F, P, Cylinder<ByTemme<true>, F, P>, Cylinder<ByTemme<false>, F, P>> {
};

struct Kn : Kernel<2, WholeOrder, AtWholeOrder<Cylinder<ByDebye<Kind::k>, Form::plain>>,
                   AtWholeOrder<Cylinder<ByTemme<false>, Form::plain>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    return cylinder_edges<Kind::k, Form::plain, Part::value>(n, x).undefined(!is_whole_number(n));
  }
};

template <Kind K, Part P, class... Regions>
struct SphericalKernel : Kernel<2, Regions..., Spherical<ByDebye<K>, P>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    return spherical_edges<K, P>(n, x);
  }
};

template <Part P, class First>
using SphericalKernelOfK =
    SphericalKernel<Kind::k, P, First, Spherical<ByTemme<false>, P>,
                    Spherical<BeyondZero<BySeries>, P>, Spherical<BeyondZero<ByDebye<Kind::i>>, P>>;

struct SphericalIn : SphericalKernel<Kind::i, Part::value, SphericalSeries> {};
struct SphericalKn : SphericalKernelOfK<Part::value, HalfOddOrder> {};

template <>
struct SphericalDerivative<Kind::i>
    : SphericalKernel<Kind::i, Part::in_variable, Spherical<BySeries, Part::in_variable>> {};

template <>
struct SphericalDerivative<Kind::k>
    : SphericalKernelOfK<Part::in_variable, Spherical<ByTemme<true>, Part::in_variable>> {};

template <class... Regions>
Kernel<3, KeepEstimate, WithoutEstimate<Regions>...> after_estimate(Kernel<2, Regions...>);

// The derivative K, for the lanes where a rule's own estimate is NaN.
template <class K>
struct Estimated : TakesNan<decltype(after_estimate(K{}))> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V v, V x, V estimate) {
    const Edges<V> its = edges_of<K>(v, x);
    return {its.value, its.settled & is_nan(estimate)};
  }
};

}  // namespace ndfn::math::modified_bessel
