// The Cauchy principal values of R_C and R_J, whose last argument is -q < 0, and their derivatives.
// They come from the integrals at positive arguments. A lane is declined beside a zero, where the
// terms cancel.
#pragma once

#include "math/families/elliptic/kernel_duplication.hpp"

namespace ndfn::math::elliptic {

// R_C(x, -q) = sqrt(x / (x + q)) R_C(x + q, q) (DLMF 19.2.20), or NaN where a step might overflow.
template <Lanes V, class T>
NDFN_OUTLINED T rc_beyond_pole(V x, T q) {
  const Mask<V> wanted = (x >= 0.0) & (value_of(q) >= 0x1p-500) & (x + value_of(q) <= 0x1p500);
  const T a = square_root(q + x);
  const V root_x = select(wanted, sqrt(x), V(not_a_number));
  return rc_of_root(a, q, wanted, series_spread<Grade::full>) * root_x / a;
}

template <class T>
struct PrincipalTerms {
  T first;
  T second;
  T third;

  NDFN_LANE T sum() const { return first + second - third; }
};

// With y between x and z, and p - y = (z - y) (y - x) / (y + q) (DLMF 19.20.14),
//
//   (y + q) R_J(x, y, z, -q) = (p - y) R_J(x, y, z, p) + 3 R_C(x z / y, -p q / y) - 3 R_F(x, y, z)
template <Lanes V, class T>
NDFN_LANE PrincipalTerms<T> rj_beyond_pole(Sorted<V> at, T q) {
  const auto [x, y, z] = at;
  const T inverse = 1.0 / (q + y);
  const T p_less_y = inverse * ((z - y) * (y - x));
  const T p = p_less_y + y;
  const auto [rf, rj] = rf_and_rj(T(x), T(y), T(z), p, series_spread<Grade::full>);
  const T pole = rc_beyond_pole(x * (z / y), p * q / y);
  return {p_less_y * rj * inverse, pole * inverse * 3.0, rf * inverse * 3.0};
}

struct PrincipalRc {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return (x >= 0.0) & (x <= greatest_argument) & has_moderate_size(-y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    return rc_beyond_pole(abs(x), -y);
  }
};

// (1 / sqrt(x) - R_C) / (2 (x - y)).
struct PrincipalRcDerivative : PrincipalRc {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y) {
    return has_moderate_size(x) & has_moderate_size(-y);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    const V pole = 1.0 / sqrt(x);
    return unless_cancelled(pole - rc_beyond_pole(x, -y), pole) / (2.0 * (x - y));
  }
};

// (R_C - sqrt(x) / y) / (2 (x - y)).
struct PrincipalRcYDerivative : PrincipalRc {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y) {
    return (rc_beyond_pole(abs(x), -y) - sqrt(x) / y) / (2.0 * (x - y));
  }
};

struct PrincipalRj {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V z, V p) {
    return suits_duplication(x, y, z) & has_moderate_size(-p);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z, V p) {
    const PrincipalTerms<V> terms = rj_beyond_pole(sorted(x, y, z), -p);
    return unless_cancelled(terms.sum(), terms.third);
  }
};

// (R_D(y, z, x) - R_J) / (2 (x - p)), by partial fractions.
struct PrincipalRjDerivative : PrincipalRj {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x, V y, V z, V p) {
    return PrincipalRj::covers(x, y, z, p) & (x >= least_argument);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z, V p) {
    const PrincipalTerms<V> terms = rj_beyond_pole(sorted(x, y, z), -p);
    const V rd = rf_and_rd<true>(y, z, x, series_spread<G>).rj;
    return unless_cancelled(rd - terms.sum(), rd + terms.third) / (2.0 * (x - p));
  }
};

struct PrincipalRjPDerivative : PrincipalRj {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x, V y, V z, V p) {
    const PrincipalTerms<Dual<V>> terms = rj_beyond_pole(sorted(x, y, z), Dual<V>(-p, -1.0));
    // Each term's derivative is itself a sum, with parts as large as that of the third.
    const V size = abs(terms.first.derivative) + abs(terms.second.derivative) +
                   abs(terms.third.derivative) * 2.0;
    return unless_cancelled(terms.sum().derivative, size);
  }
};

}  // namespace ndfn::math::elliptic
