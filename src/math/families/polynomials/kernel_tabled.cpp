#include "math/families/polynomials/kernel_tabled.hpp"

#include <array>

#include "math/kernel/block_buffer.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::polynomials {
namespace {

// d p_(k+1) = (a x + b) p_k - c p_(k-1), which is DLMF 18.9.1 in whole numbers.
struct ThreeTerms {
  int d;
  int a;
  int b;
  int c;
};

ThreeTerms three_terms(Classical kind, int k) {
  if (kind == Classical::legendre) return {k + 1, 2 * k + 1, 0, k};
  if (kind == Classical::laguerre) return {k + 1, -1, 2 * k + 1, k};
  if (kind == Classical::hermite) return {1, 2, 0, 2 * k};
  if (kind == Classical::hermite_norm) return {1, 1, 0, k};
  return {1, kind == Classical::chebyshev_t && k == 0 ? 1 : 2, 0, 1};
}

// Runs the recurrence on Taylor series in u, in which x^2, or Laguerre's x, is centre^2 + u.
BlockBuffer taylor_rows(Classical kind) {
  using Series = std::array<LongDouble, terms_of(Classical::laguerre)>;
  const std::size_t terms = terms_of(kind);
  BlockBuffer rows;
  rows.reserve(terms * tabled_degrees * tabled_centres);
  for (int index = 0; index < tabled_centres; ++index) {
    const LongDouble centre = index * reach_of(kind) / (tabled_centres - 1);
    Series previous{};
    Series current{1};
    for (int k = 0; k < tabled_degrees; ++k) {
      const ThreeTerms rule = three_terms(kind, k);
      // From an even degree to an odd one, the factor x stays outside the series.
      const bool gains_power = kind == Classical::laguerre || k % 2 == 1;
      for (std::size_t j = 0; j < terms; ++j) {
        rows.push_back(static_cast<double>(current[j]));
        const LongDouble times_x =
            gains_power ? centre * centre * current[j] + (j > 0 ? current[j - 1] : 0) : current[j];
        previous[j] = (rule.a * times_x + rule.b * current[j] - rule.c * previous[j]) / rule.d;
      }
      current.swap(previous);
    }
  }
  return rows;
}

}  // namespace

template <Classical K>
Table taylor_table() {
  static const BlockBuffer rows = taylor_rows(K);
  return table_of(rows);
}

template Table taylor_table<Classical::legendre>();
template Table taylor_table<Classical::chebyshev_t>();
template Table taylor_table<Classical::chebyshev_u>();
template Table taylor_table<Classical::hermite>();
template Table taylor_table<Classical::hermite_norm>();
template Table taylor_table<Classical::laguerre>();

}  // namespace ndfn::math::polynomials
