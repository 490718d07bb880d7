//   chi-square   P(df / 2, x / 2)
//   F            I(dfn / 2, dfd / 2) at dfn x / (dfn x + dfd)
//   Student      t^2 has the F distribution with 1 and df degrees of freedom
//   Poisson      Q(k + 1, m) (DLMF 8.4.10)
//   binomial     1 - I_p(k + 1, n - k) (8.17.5)
#include "math/families/distributions/careful.hpp"

#include "math/precise/quad.hpp"

namespace ndfn::math::distributions {

using incomplete::opposite;
using incomplete::sign_of;

Wide chi_square_tail(Side side, Part part, Wide df, Wide x) {
  return incomplete::gamma_tail(side, part, df / 2, x / 2) / (part == Part::value ? 1 : 2);
}

Wide chi_square_quantile(Side side, Part part, Wide df, Wide p) {
  return incomplete::gamma_quantile(side, part, df / 2, p) * (part == Part::in_a ? 1 : 2);
}

Wide fisher_tail(Side side, Part part, Wide dfn, Wide dfd, Wide x) {
  const bool in_df = part == Part::in_a || part == Part::in_b;
  return incomplete::ratio_tail(side, part, dfn / 2, dfd / 2, x) / (in_df ? 2 : 1);
}

Wide fisher_quantile(Side side, Part part, Wide dfn, Wide dfd, Wide p) {
  const bool in_df = part == Part::in_a || part == Part::in_b;
  return incomplete::ratio_quantile(side, part, dfn / 2, dfd / 2, p) / (in_df ? 2 : 1);
}

Wide student_tail(Side side, Part part, Wide df, Wide t) {
  const Wide size = t == 0 ? incomplete::vanishing : std::fabs(t);
  const Wide outward = sign_of(side) * (t < 0 ? 1 : -1);
  const Part of_square = part == Part::in_a ? Part::in_b : part;
  const Wide half = fisher_tail(Side::upper, of_square, 1, df, size * size) / 2;
  if (part == Part::value) return outward > 0 ? half : 1 - half;
  if (part == Part::in_a) return outward * half;
  return -sign_of(side) * half * 2 * incomplete::finite_positive(size);
}

Wide student_quantile(Side side, Part part, Wide df, Wide p) {
  const Wide both_tails = 2 * (p > 0.5L ? 1 - p : p);
  const Wide size = std::sqrt(fisher_quantile(Side::upper, Part::value, 1, df, both_tails));
  const Wide t = sign_of(side) * (p < 0.5L ? -size : size);
  if (part == Part::value || std::isnan(t)) return t;
  if (part == Part::in_last) return 1 / student_tail(side, part, df, t);
  return t == 0 ? 0 : fisher_quantile(Side::upper, Part::in_b, 1, df, both_tails) / (2 * t);
}

Wide poisson_tail(Side side, Part part, Wide k, Wide m) {
  if (!(is_whole(k) && k >= 0 && m >= 0)) return not_a_number;
  const Wide mean = m == 0 ? 0 : incomplete::finite_positive(m);
  return incomplete::gamma_tail_at(opposite(side), part, {k + 1, mean, (k - mean) + 1});
}

Wide binomial_tail(Side side, Part part, Wide k, Wide n, Wide p) {
  if (!(is_whole(k) && is_whole(n) && k <= n && p >= 0 && p <= 1)) return not_a_number;
  if (k < 0) return side == Side::lower ? not_a_number : part == Part::value ? 1 : 0;
  if (k == n) return part == Part::value && side == Side::lower ? 1 : 0;
  const auto shortfall = static_cast<Wide>(k - n * static_cast<quad::Real>(p));
  return incomplete::beta_tail_at(opposite(side), part,
                                  {k + 1, n - k, p, 1 - p, shortfall + (1 - p)});
}

}  // namespace ndfn::math::distributions
