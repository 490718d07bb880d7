// The second derivative of the logarithm L of a beta or F tail in its variable. With h the first,
// it is h (slope - h). Far in the tail that cancels. There h is written as the mean of the slope
// over the tail, and the difference is taken under the integral, in u = the change in log(x / y).
#include "math/families/incomplete/careful_beta_tail.hpp"
#include "math/families/incomplete/careful_second.hpp"

namespace ndfn::math::incomplete::second {
namespace {

// The density then falls faster than any of the differences grow.
bool falls_steeply(Side side, const BetaPoint<LongDouble>& at) {
  return sign_of(side) * at.lambda > 10;
}

template <class Difference>
LongDouble mean_over_tail(Side side, const BetaPoint<LongDouble>& at, Difference difference) {
  const LongDouble scale = 1 / (std::fabs(at.lambda) + std::sqrt((at.a + at.b) * at.x * at.y));
  const auto integral = [&](auto factor) {
    return half_line_integral<LongDouble>(scale, [&](LongDouble t) {
      const LongDouble u = -sign_of(side) * t;
      return ExpScaled<LongDouble>{factor(u), beta_log_density_change(at, u)};
    });
  };
  return integral(difference) / integral([](LongDouble /*u*/) { return 1.0L; });
}

// The relative change in x.
LongDouble rise(const BetaPoint<LongDouble>& at, LongDouble u) {
  return at.y * expm1(u) / (at.y + at.x * exp(u));
}

}  // namespace

LongDouble of_log_beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x) {
  const LongDouble h = log_beta_tail(side, part, a, b, x);
  if (std::isnan(h) || is_limit(a) || is_limit(b)) return not_a_number;
  const bool is_lower = side == Side::lower;
  if (x == (is_lower ? 1 : 0))
    return of_beta_tail(side, part, a, b, x) - (std::isfinite(h) ? h * h : 0);
  if (x == 0 || x == 1) return -infinity;
  const BetaPoint<LongDouble> at = beta_point_at(a, b, x);
  if ((is_lower ? b : a) == 1) return is_lower ? -a / (at.x * at.x) : -b / (at.y * at.y);
  if (!falls_steeply(side, at)) return h * (beta_slope(at) / (at.x * at.y) - h);
  return h * mean_over_tail(side, at, [&](LongDouble u) {
           return (b - 1) * at.x / at.y * expm1(u) - (a - 1) * at.y / at.x * expm1(-u);
         });
}

LongDouble of_log_upper_ratio_tail(LongDouble a, LongDouble b, LongDouble f) {
  constexpr Side upper = Side::upper;
  const LongDouble h = log_upper_ratio_tail(Part::in_variable, a, b, f);
  if (std::isnan(h)) return h;
  if (f == 0)
    return of_ratio_tail(upper, Part::in_variable, a, b, f) - (std::isfinite(h) ? h * h : 0);
  if (f == infinity) return 0;
  const BetaPoint<LongDouble> at =
      beta_point_of_ratio(finite_positive(a), finite_positive(b), f, f - 1);
  if (a == 1) return at.y * at.y / at.b;
  if (!falls_steeply(upper, at)) return h * (ratio_slope(at) / f - h);
  // The slope is (a - 1) / f - (a + b) x / f. For a > b, the two would cancel.
  return h / f * mean_over_tail(upper, at, [&](LongDouble u) {
           const LongDouble r = rise(mirrored(at), -u);
           if (at.a < at.b) return (1 - at.a) * expm1(-u) + (at.a + at.b) * at.x * r;
           return (1 + at.b) * expm1(-u) - (at.a + at.b) * at.y * (r + (1 + r) * expm1(-u));
         });
}

}  // namespace ndfn::math::incomplete::second
