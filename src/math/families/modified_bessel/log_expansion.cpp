#include "math/families/modified_bessel/log_expansion.hpp"

namespace ndfn::math::modified_bessel::second {
namespace {

constexpr std::size_t powers = 16;

// x d/dx takes y_k / S^k to t_k / S^k, with t_k = 2 q (1 - q) y_k' - k q y_k. The equation then
// gives y_0 = -q / 2 and 2 y_(k + 1) = -t_k - the sum of y_i y_(k - i).
LogExpansion expanded() {
  LogExpansion all{{{0, -0.5L}}, {}, {}};
  for (std::size_t k = 0; k < powers; ++k) {
    const std::vector<LongDouble> y = all.y[k];
    std::vector<LongDouble> t(y.size() + 1);
    std::vector<LongDouble>& w = all.w.emplace_back();
    for (std::size_t j = 0; j < y.size(); ++j) {
      t[j] += 2 * j * y[j];
      t[j + 1] -= (2 * j + k) * y[j];
      w.push_back(-y[j] * (2 * j + k));
    }
    std::vector<LongDouble>& z = all.z.emplace_back(t);
    for (std::size_t j = 0; j < y.size(); ++j) z[j] -= y[j];
    for (std::size_t i = 0; i <= k; ++i) {
      for (std::size_t a = 0; a < all.y[i].size(); ++a) {
        for (std::size_t b = 0; b < all.y[k - i].size(); ++b)
          t[a + b] += all.y[i][a] * all.y[k - i][b];
      }
    }
    for (LongDouble& coefficient : t) coefficient /= -2;
    if (k + 1 < powers) all.y.push_back(t);
  }
  return all;
}

}  // namespace

const LogExpansion& log_expansion() {
  static const LogExpansion all = expanded();
  return all;
}

}  // namespace ndfn::math::modified_bessel::second
