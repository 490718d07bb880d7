// The polynomials without parameters, at degrees under 24, from tables of their own Taylor
// coefficients about 65 centres. Lanes of different degrees then cost the same, and need no
// sorting. Where the tables end is a matter of speed and size: a recurrence takes the rest.
//
//   with a parity   x^(n mod 2) times a polynomial in u = x^2 - centre^2, with all its terms
//   Laguerre        16 terms in u = x - centre^2. The centres are evenly spaced in sqrt(x), as the
//                   zeros are. `scripts/lengths.py polynomials` checks the truncation.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/core/polynomial.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::polynomials {

enum class Classical { legendre, chebyshev_t, chebyshev_u, hermite, hermite_norm, laguerre };

inline constexpr int tabled_degrees = 24;
inline constexpr int tabled_centres = 65;

// The last centre.
NDFN_LANE constexpr double reach_of(Classical kind) {
  if (kind == Classical::laguerre) return 5;
  return kind == Classical::hermite || kind == Classical::hermite_norm ? 8 : 1;
}

NDFN_LANE constexpr std::size_t terms_of(Classical kind) {
  return kind == Classical::laguerre ? 16 : tabled_degrees / 2;
}

// A row for each centre and degree, in that order.
template <Classical K>
Table taylor_table();

template <Classical K>
struct TabledDegrees {
  template <Grade G>
  static Table table() {
    return taylor_table<K>();
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    constexpr double reach = reach_of(K);
    const auto inside =
        K == Classical::laguerre ? (x >= 0.0) & (x <= reach * reach) : abs(x) <= reach;
    return inside & (rint(abs(n)) == n) & (n < double{tabled_degrees});
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V n, V x) {
    constexpr double spacing = reach_of(K) / (tabled_centres - 1);
    const V size = K == Classical::laguerre ? sqrt(x) : abs(x);
    const V index = rint(size * (1 / spacing));
    const V centre = index * spacing;
    const V u = K == Classical::laguerre ? x - centre * centre : (size - centre) * (size + centre);
    const auto row = bits_of(mul_add(index, double{tabled_degrees}, n + rounding_shift));
    const auto [c0, q] =
        row_polynomial<terms_of(K)>(table, tabled_centres * tabled_degrees, row, u);
    const V value = mul_add(q, u, c0);
    // c0 and q are not both small, so |c0| + |q| / 64 measures the amplitude. The rounding error is
    // estimated at 2^-43 of that.
    const V floor = mul_add(abs(q), 1.0 / 64, abs(c0)) * floor_of(0x1p-43);
    if constexpr (K == Classical::laguerre) return {value, floor};
    const V factor = select(rint(0.5 * n) == 0.5 * n, V(1.0), x);
    return {factor * value, abs(factor) * floor};
  }
};

}  // namespace ndfn::math::polynomials
