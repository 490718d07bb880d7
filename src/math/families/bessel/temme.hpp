// The gamma coefficients of Temme's series for Y and K (J. Comput. Phys. 19, 1975), |mu| <= 1/2:
//
//   Gamma_1 = (1 / Gamma(1 - mu) - 1 / Gamma(1 + mu)) / (2 mu)
//   Gamma_2 = (1 / Gamma(1 - mu) + 1 / Gamma(1 + mu)) / 2
//
// So 1 / Gamma(1 +- mu) = Gamma_2 -+ mu Gamma_1. They are the odd and even parts of a Taylor
// series, which the compiler derives.
#pragma once

#include <array>
#include <cstddef>

#include "math/core/series_part.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::bessel {

// For whole s >= 2, by Euler and Maclaurin's formula (DLMF 25.2.9).
constexpr LongDouble whole_zeta(std::size_t s) {
  const auto inverse_power = [s](LongDouble base) {
    LongDouble power = 1;
    for (std::size_t i = 0; i < s; ++i) power *= base;
    return 1 / power;
  };
  constexpr int last = 64;
  LongDouble sum = LongDouble{last} / (s - 1) - 0.5L;
  LongDouble factor = LongDouble(s) / (2 * last);
  LongDouble k = 2;
  for (const LongDouble bernoulli : {1 / 6.0L, -1 / 30.0L, 1 / 42.0L, -1 / 30.0L, 5 / 66.0L}) {
    sum += bernoulli * factor;
    factor *= (s + k - 1) * (s + k) / ((k + 1) * (k + 2) * last * last);
    k += 2;
  }
  sum *= inverse_power(last);
  for (int n = last; n > 0; --n) sum += inverse_power(n);
  return sum;
}

// Of 1 / Gamma(1 + mu) (DLMF 5.7.2). The terms left out are under 2^-68.
constexpr std::array<LongDouble, 24> derive_reciprocal_gamma() {
  std::array<LongDouble, 24> zeta{0, std::numbers::egamma_v<LongDouble>};
  std::array<LongDouble, 24> c{1};
  for (std::size_t k = 1; k < c.size(); ++k) {
    if (k > 1) zeta[k] = whole_zeta(k);
    for (std::size_t j = k; j > 0; --j) c[k] = zeta[j] * c[k - j] - c[k];
    c[k] /= k;
  }
  return c;
}
inline constexpr auto reciprocal_gamma_series = derive_reciprocal_gamma();

// {Gamma_1, Gamma_2} for a LongDouble or a LongDual.
template <class T>
Pair<T> temme_gammas(T mu) {
  const T square = mu * mu;
  Pair<T> sums{0, 0};
  for (std::size_t k = reciprocal_gamma_series.size(); k > 0; k -= 2) {
    sums = {sums.first * square - reciprocal_gamma_series[k - 1],
            sums.second * square + reciprocal_gamma_series[k - 2]};
  }
  return sums;
}

template <std::size_t Parity>
inline constexpr auto reciprocal_gamma_part = series_part<8, 11>(reciprocal_gamma_series, Parity,
                                                                 0x1p-35, 0x1p-55);

// The same on lanes, within 2^-35 at single grade and an ULP at full.
template <Grade G, Lanes V>
NDFN_LANE Pair<V> temme_gammas(V mu) {
  const V square = mu * mu;
  return {-polynomial<G, reciprocal_gamma_part<1>>(square),
          polynomial<G, reciprocal_gamma_part<0>>(square)};
}

}  // namespace ndfn::math::bessel
