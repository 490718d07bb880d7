// The kernels of Carlson's integrals and their derivatives, at arguments from 2^-150 to 2^150.
//
//   positive arguments, or one 0   duplication (kernel_symmetric.hpp)
//   a negative last argument       the principal value (kernel_principal.hpp)
//
// A derivative is in the first argument, unless it names another.
#pragma once

#include "math/families/elliptic/kernel_principal.hpp"
#include "math/families/elliptic/kernel_symmetric.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::elliptic {

// Where R_J(x, y, z, p) diverges it is `pole`, and where an argument is infinite it is `zero`.
// That serves the other integrals and the derivatives too.
template <Lanes V>
NDFN_LANE Edges<V> carlson_edges(V x, V y, V z, V p, Constant<V> pole, Constant<V> zero,
                                 Edges<V> others = {}) {
  const auto [least, middle, most] = sorted(x, y, z);
  const Mask<V> vanishes = (most == infinity) | (abs(p) == infinity);
  const Mask<V> diverges = (middle == 0.0) | (p == 0.0);
  return others.at(vanishes, zero)
      .at(diverges, pole)
      .undefined((least < 0.0) | (vanishes & diverges));
}

// The infinity of an integral that diverges: the negative one if p < 0.
template <Lanes V>
NDFN_LANE V pole_for(V p) {
  return select(p < 0.0, V(-infinity), V(infinity));
}

struct Rc : Kernel<2, RcByDuplication, PrincipalRc> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    return carlson_edges(x, V(1.0), V(1.0), y, infinity, 0.0);
  }
};

struct RcDerivative : Kernel<2, AtFullGrade<RcDerivativeByDuplication>, PrincipalRcDerivative> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    return carlson_edges(x, V(1.0), V(1.0), y, -infinity, -0.0,
                         Edges<V>().at(x == 0.0, -pole_for(y)));
  }
};

struct RcYDerivative : Kernel<2, AtFullGrade<RcYDerivativeByDuplication>, PrincipalRcYDerivative> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y) {
    return carlson_edges(x, V(1.0), V(1.0), y, copysign(V(infinity), -y), copysign(V(0.0), -y));
  }
};

struct Rf : Kernel<3, RfByDuplication> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z) {
    return carlson_edges(x, y, z, V(1.0), infinity, 0.0);
  }
};

struct RfDerivative : Kernel<3, RfDerivativeByDuplication> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z) {
    return carlson_edges(x, y, z, x, -infinity, -0.0);
  }
};

struct Rd : Kernel<3, RdByDuplication> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z) {
    return carlson_edges(x, y, z, z, infinity, 0.0);
  }
};

struct RdDerivative : Kernel<3, AtFullGrade<RdDerivativeByDuplication<false>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z) {
    return carlson_edges(x, y, z, lesser_of(x, z), -infinity, -0.0);
  }
};

struct RdZDerivative : Kernel<3, AtFullGrade<RdDerivativeByDuplication<true>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z) {
    return carlson_edges(x, y, z, z, -infinity, -0.0);
  }
};

struct Rg : Kernel<3, RgByDuplication> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z) {
    const auto [least, middle, most] = sorted(x, y, z);
    return Edges<V>()
        .at((middle == 0.0) | (most == infinity), 0.5 * sqrt(abs(most)))
        .undefined(least < 0.0);
  }
};

struct RgDerivative : Kernel<3, AtFullGrade<RgDerivativeByDuplication>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z) {
    return carlson_edges(x, y, z, V(1.0), infinity, 0.0)
        .at((y == 0.0) & (z == 0.0) & (x >= 0.0), 0.25 / sqrt(abs(x)));
  }
};

struct Rj : Kernel<4, RjByDuplication, PrincipalRj> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z, V p) {
    return carlson_edges(x, y, z, p, pole_for(p), 0.0);
  }
};

struct RjDerivative
    : Kernel<4, AtFullGrade<RjDerivativeByDuplication<false>>, PrincipalRjDerivative> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z, V p) {
    return carlson_edges(x, y, z, p, -pole_for(p), -0.0, Edges<V>().at(x == 0.0, -pole_for(p)));
  }
};

struct RjPDerivative
    : Kernel<4, AtFullGrade<RjDerivativeByDuplication<true>>, PrincipalRjPDerivative> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x, V y, V z, V p) {
    return carlson_edges(x, y, z, p, copysign(V(infinity), select(p == 0.0, -p, V(-1.0))), -0.0);
  }
};

}  // namespace ndfn::math::elliptic
