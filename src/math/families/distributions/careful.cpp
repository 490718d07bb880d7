//   chi-square   P(df / 2, x / 2)
//   F            I(dfn / 2, dfd / 2) at dfn x / (dfn x + dfd)
//   Student      t^2 has the F distribution with 1 and df degrees of freedom
//   Poisson      Q(k + 1, m) (DLMF 8.4.10)
//   binomial     1 - I_p(k + 1, n - k) (8.17.5)
#include "math/families/distributions/careful.hpp"

#include "math/families/incomplete/careful_tail.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::distributions {

using incomplete::opposite;
using incomplete::sign_of;

LongDouble chi_square_tail(Side side, Part part, LongDouble df, LongDouble x) {
  return incomplete::gamma_tail(side, part, df / 2, x / 2) / (part == Part::value ? 1 : 2);
}

LongDouble chi_square_quantile(Side side, Part part, LongDouble df, LongDouble p) {
  return incomplete::gamma_quantile(side, part, df / 2, p) * (part == Part::in_parameter ? 1 : 2);
}

LongDouble fisher_tail(Side side, Part part, LongDouble dfn, LongDouble dfd, LongDouble x) {
  return incomplete::ratio_tail(side, part, dfn / 2, dfd / 2, x) /
         (is_in_a_parameter(part) ? 2 : 1);
}

LongDouble fisher_quantile(Side side, Part part, LongDouble dfn, LongDouble dfd, LongDouble p) {
  return incomplete::ratio_quantile(side, part, dfn / 2, dfd / 2, p) /
         (is_in_a_parameter(part) ? 2 : 1);
}

LongDouble student_tail(Side side, Part part, LongDouble df, LongDouble t) {
  const LongDouble size = t == 0 ? incomplete::vanishing : std::fabs(t);
  const LongDouble outward = sign_of(side) * (t < 0 ? 1 : -1);
  const Part of_square = part == Part::in_parameter ? Part::in_second_parameter : part;
  const LongDouble half = fisher_tail(Side::upper, of_square, 1, df, size * size) / 2;
  if (part == Part::value) return outward > 0 ? half : 1 - half;
  if (part == Part::in_parameter) return outward * half;
  return -sign_of(side) * half * 2 * incomplete::finite_positive(size);
}

LongDouble student_quantile(Side side, Part part, LongDouble df, LongDouble p) {
  const LongDouble both_tails = 2 * (p > 0.5L ? 1 - p : p);
  const LongDouble size = std::sqrt(fisher_quantile(Side::upper, Part::value, 1, df, both_tails));
  const LongDouble t = sign_of(side) * (p < 0.5L ? -size : size);
  if (part == Part::value || std::isnan(t)) return t;
  if (part == Part::in_variable) return 1 / student_tail(side, part, df, t);
  return t == 0
             ? 0
             : fisher_quantile(Side::upper, Part::in_second_parameter, 1, df, both_tails) / (2 * t);
}

LongDouble log_chi_square_tail(Side side, Part part, LongDouble df, LongDouble x) {
  return incomplete::log_gamma_tail(side, part, df / 2, x / 2) / (part == Part::value ? 1 : 2);
}

LongDouble log_fisher_tail(Side /*side*/, Part part, LongDouble dfn, LongDouble dfd, LongDouble x) {
  return incomplete::log_upper_ratio_tail(part, dfn / 2, dfd / 2, x) /
         (is_in_a_parameter(part) ? 2 : 1);
}

LongDouble log_student_tail(Side side, Part part, LongDouble df, LongDouble t) {
  if (t >= 0) {
    if (part == Part::value) return std::log1p(0 - student_tail(Side::upper, part, df, t));
    return student_tail(side, part, df, t) / student_tail(side, Part::value, df, t);
  }
  if (part == Part::in_variable && t == -infinity && df > 0) return std::isinf(df) ? infinity : 0;
  const Part of_square = part == Part::in_parameter ? Part::in_second_parameter : part;
  const LongDouble both = log_fisher_tail(Side::upper, of_square, 1, df, t * t);
  if (part == Part::value) return both + incomplete::log_of_half;
  return part == Part::in_variable ? both * 2 * t : both;
}

LongDouble gamma_rate_tail(Side side, Part part, LongDouble rate, LongDouble shape, LongDouble x) {
  const LongDouble z = rate * x;
  if (!(rate >= 0 && x >= 0 && z >= 0 && shape >= 0) || (z == shape && incomplete::is_limit(z)))
    return not_a_number;
  if (part == Part::in_variable && incomplete::is_limit(rate)) return 0;
  const LongDouble found =
      incomplete::gamma_tail_at(side, part, incomplete::gamma_point_of_product(shape, rate, x));
  return part == Part::in_variable ? found * rate : found;
}

LongDouble poisson_tail(Side side, Part part, LongDouble k, LongDouble m) {
  if (!(is_whole(k) && k >= 0 && m >= 0)) return not_a_number;
  const LongDouble mean = m == 0 ? 0 : incomplete::finite_positive(m);
  return incomplete::gamma_tail_at(opposite(side), part, {k + 1, mean, (k - mean) + 1});
}

LongDouble binomial_tail(Side side, Part part, LongDouble k, LongDouble n, LongDouble p) {
  if (!(is_whole(k) && is_whole(n) && k <= n && p >= 0 && p <= 1)) return not_a_number;
  if (k < 0) return side == Side::lower ? not_a_number : part == Part::value ? 1 : 0;
  if (k == n) return part == Part::value && side == Side::lower ? 1 : 0;
  const auto shortfall = static_cast<LongDouble>(k - n * static_cast<quad::Real>(p));
  return incomplete::beta_tail_at(opposite(side), part,
                                  {k + 1, n - k, p, 1 - p, shortfall + (1 - p)});
}

LongDouble negative_binomial_tail(Side side, Part part, LongDouble k, LongDouble n, LongDouble p) {
  if (!(is_whole(k) && is_whole(n) && k >= 0 && n >= 1 && p >= 0 && p <= 1)) return not_a_number;
  const quad::Real chance = p;
  const auto lambda = static_cast<LongDouble>(((n - k * chance) - n * chance) - chance);
  return incomplete::beta_tail_at(side, part, {n, k + 1, p, 1 - p, lambda});
}

}  // namespace ndfn::math::distributions
