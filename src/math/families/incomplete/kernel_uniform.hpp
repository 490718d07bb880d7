// Temme's uniform expansion of a tail at large shapes (DLMF 8.12 and 8.18(ii)). The gamma
// distribution is the beta with 1 / b = 0. T is V, or Dual<V> for a derivative in a shape.
//
// Let w^2 = 1 / a + 1 / b, and let exp(-zeta^2 / 2) be the density over its peak. Then the ratio of
// the upper tail to the density is
//
//   w exp(zeta^2 / 2) (the integral of exp(-t^2 / 2) g(w t) from zeta on)
//
// where g(eta) = eta / u, and u = -lambda w^2 solves u u' = eta (1 + d u - (1 - d^2) u^2 / 4) with
// d = (b - a) / (a + b). The power series of g converges for |eta| < sqrt(4 pi), and is integrated
// term by term. The lower tail is the same with -d.
//
// `scripts/lengths.py incomplete` checks the numbers of terms.
#pragma once

#include "math/families/incomplete/kernel_tail.hpp"

namespace ndfn::math::incomplete {

// With nu = 1 / w^2. The least nu and |u| <= 1/2 set the number of terms. Within 16 standard
// deviations zeta^2 / 2 is under 200, so that one double holds it to 2^-43.
template <Lanes V>
NDFN_LANE Mask<V> suits_uniform(V nu, V lambda) {
  return (nu >= 32.0) & (abs(lambda) <= nu * 0.5) & (lambda * lambda <= nu * 256.0);
}

inline constexpr std::size_t uniform_degree = 18;

// at[k][j] is the coefficient of eta^k d^j, which is 0 unless k - j is even and not negative.
struct DoubleSeries {
  double at[uniform_degree + 3][uniform_degree + 5];

  // The coefficient of eta^k d^j in the product with another series.
  [[nodiscard]] constexpr double times(const DoubleSeries& other, std::size_t k,
                                       std::size_t j) const {
    double sum = 0;
    for (std::size_t m = 0; m <= k; ++m) {
      for (std::size_t i = m % 2; i <= m && i <= j; i += 2)
        sum += at[m][i] * other.at[k - m][j - i];
    }
    return sum;
  }
};

// With v = u / eta, the equation for u gives (k + 2) (v^2)_k = 2 d v_(k-1) - (1 - d^2) (v^2)_(k-2)
// / 2. Each new coefficient is found from a product in which it is still 0.
inline constexpr DoubleSeries uniform_series = [] {
  DoubleSeries v{{{1}}};
  DoubleSeries square{{{1}}};
  DoubleSeries g{{{1}}};
  for (std::size_t k = 1; k <= uniform_degree; ++k) {
    for (std::size_t j = k % 2; j <= k; j += 2) {
      double sum = j > 0 ? 2 * v.at[k - 1][j - 1] : 0;
      if (k > 1) sum += ((j > 1 ? square.at[k - 2][j - 2] : 0) - square.at[k - 2][j]) / 2;
      square.at[k][j] = sum / static_cast<double>(k + 2);
      v.at[k][j] = (square.at[k][j] - v.times(v, k, j)) / 2;
      g.at[k][j] = -g.times(v, k, j);
    }
  }
  return g;
}();

template <std::size_t K, std::size_t J>
inline constexpr double uniform_coefficient = uniform_series.at[K][J];

// A d^2 that is known in advance, which makes each g_K a constant.
template <int Square>
struct KnownSquare {};

template <std::size_t K, int Square>
inline constexpr double known_uniform_term = [] {
  double sum = 0;
  for (std::size_t j = K % 2; j <= (Square == 0 ? K % 2 : K); j += 2)
    sum += uniform_series.at[K][j];
  return sum;
}();

// g_K, without its factor d if K is odd.
template <class T, std::size_t K, int Square>
NDFN_LANE T uniform_term(KnownSquare<Square> /*d_squared*/) {
  return T(known_uniform_term<K, Square>);
}

template <class T, std::size_t K, std::size_t J = K % 2>
NDFN_LANE T uniform_term(T d_squared) {
  if constexpr (J == K) {
    return T(uniform_coefficient<K, J>);
  } else {
    return mul_add(uniform_term<T, K, J + 2>(d_squared), d_squared, uniform_coefficient<K, J>);
  }
}

// c_K = g_(K+1) + (K + 2) w^2 c_(K+2), and c_K + c_(K+2) eta^2 + c_(K+4) eta^4 + ...
template <std::size_t K, std::size_t Degree, class Square, class T>
NDFN_LANE Pair<T> alternate_terms(Square d_squared, T w_squared, T eta_squared) {
  const T g = uniform_term<T, K + 1>(d_squared);
  if constexpr (K + 3 > Degree) {
    return {g, g};
  } else {
    const auto [later, sum] = alternate_terms<K + 2, Degree>(d_squared, w_squared, eta_squared);
    const T c = mul_add(w_squared * (K + 2.0), later, g);
    return {c, mul_add(sum, eta_squared, c)};
  }
}

template <Lanes V>
NDFN_LANE V mills_ratio(const double* table, V zeta) {
  return UsesTables::look_up<MillsPieces, Grade::full>(table, zeta + 1.0).value;
}

template <Lanes V>
NDFN_LANE Dual<V> mills_ratio(const double* table, Dual<V> zeta) {
  const V ratio = mills_ratio(table, zeta.value);
  return {ratio, mul_sub(zeta.value, ratio, 1.0) * zeta.derivative};
}

// The ratio over w, for zeta >= 0. Integration by parts, with Mills' ratio M, makes it
//
//   M(zeta) (1 + w^2 c_1) + w (c_0 + c_1 eta + c_2 eta^2 + ...),   eta = w zeta
template <Grade G, class T, class Square>
NDFN_OUTLINED T uniform_sum(const double* table, const T& w, const T& d, const Square& d_squared,
                            const T& zeta) {
  constexpr std::size_t degree = G == Grade::single ? 12 : uniform_degree;
  const T eta = w * zeta;
  const Pair<T> even = alternate_terms<0, degree>(d_squared, w * w, eta * eta);
  const Pair<T> odd = alternate_terms<1, degree>(d_squared, w * w, eta * eta);
  return mul_add(mills_ratio(table, zeta), mul_add(w * w, odd.first, 1.0),
                 w * mul_add(odd.second, eta, d * even.second));
}

// 2 (t - log(1 + t)) / t^2 for |t| <= 1/2. With v = 1 / (2 + t) and s = t v, it is
// 2 v (1 - 2 s v (1/3 + s^2 / 5 + ...)) (DLMF 4.6.4).
template <Grade G, class T>
NDFN_OUTLINED T log_defect_over_square(const T& t) {
  constexpr int terms = static_cast<int>(by_grade<G>(10, 15));
  const T v = 1.0 / (t + 2.0);
  const T s = t * v;
  const T square = s * s;
  T sum(1.0 / (2 * terms + 1));

  for (int k = terms - 1; k > 0; --k) sum = mul_add(sum, square, 1.0 / (2 * k + 1));
  return mul_add(s * v * sum, -4.0, 2.0) * v;
}

template <class T>
struct Uniform {
  T zeta_squared;
  T ratio;  // of the tail that lies away from the mean
};

// zeta^2 / 2 = a (t - log(1 + t)) at t = -lambda / a, plus the same in b at t = lambda / b.
template <Grade G, class T>
NDFN_OUTLINED Uniform<T> uniform_ratio(const double* table, const T& a, const T& b,
                                       const T& lambda) {
  const T inverse_a = 1.0 / a;
  const T inverse_b = 1.0 / b;
  const T curvature = mul_add(inverse_b, log_defect_over_square<G>(lambda * inverse_b),
                              inverse_a * log_defect_over_square<G>(-lambda * inverse_a));
  const auto is_upper = value_of(lambda) < 0.0;
  const T w = sqrt(inverse_a + inverse_b);
  const T d = (b - a) / (a + b);
  const T zeta = select(is_upper, -lambda, lambda) * sqrt(curvature);
  return {lambda * lambda * curvature,
          w * uniform_sum<G>(table, w, select(is_upper, d, -d), d * d, zeta)};
}

// The same for the gamma distribution.
template <Grade G, class T>
NDFN_OUTLINED Uniform<T> uniform_ratio(const double* table, const T& a, const T& lambda) {
  const T inverse_a = 1.0 / a;
  const T curvature = inverse_a * log_defect_over_square<G>(-lambda * inverse_a);
  const T w = sqrt(inverse_a);
  const T d = select(value_of(lambda) < 0.0, T(1.0), T(-1.0));
  return {lambda * lambda * curvature,
          w * uniform_sum<G>(table, w, d, KnownSquare<1>{}, -d * lambda * sqrt(curvature))};
}

// The density's peak is factor exp(delta).
template <Lanes V>
NDFN_LANE LaneTail<V> uniform_tail(const Uniform<V>& found, V lambda, V factor, V delta) {
  return {
      {{mul_add(found.zeta_squared, -0.5, delta), 0.0}, factor}, found.ratio, lambda, lambda < 0.0};
}

}  // namespace ndfn::math::incomplete
