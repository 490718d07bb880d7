// The methods for Li_s(x), for the kernels and the careful path alike. With m = log|x|:
//
//   small |x|, or a large s   the power series, which is asymptotic for x < -1
//   x < 0 and m > 2 s + 44    Sommerfeld's series in 1 / m^2
//   elsewhere                 the integral of x t^(s - 1) / (e^t - x) (DLMF 25.12.11)
//
// The integral is a trapezoidal sum in u, with t = log(1 + v) and v = e^u. The denominator is then
// v + 1 - x, whose zeros lie pi from the axis whatever x is, and the nodes are the same for all
// lanes.
#pragma once

#include "math/families/polylog/kernel_list.hpp"
#include "math/families/summation/kernel_peak.hpp"

namespace ndfn::math::polylog {

using summation::negligible_share;

template <Lanes V>
inline constexpr bool is_long = sizeof(typename V::Number) > sizeof(double);

NDFN_LANE constexpr int order_of(Wanted wanted) {
  return wanted == Wanted::first ? 1 : wanted == Wanted::second ? 2 : 0;
}

template <Lanes V>
struct Point {
  Form form;
  Wanted wanted;
  V s;
  V x;  // for Fermi and Dirac's form, within a vast range
  V m;
  // Under this m, the part that varies with s is without the first term. It must stay the same
  // across a difference.
  V first_term_reach = 3.5;
};

inline constexpr int series_terms = 64;

// The kth term over the first is e^((k - 1) m - s log(k)), which is least at k = s / m.
template <Lanes V>
NDFN_LANE Mask<V> suits_series(V s, V m) {
  const V k = select(m * series_terms > s, at_least(s / m, 1), series_terms);
  // A derivative has a factor of k^2, and may start from the second term.
  const V fall = (s - 2.0) * log_of_normal<Grade::full>(0.5 * k) - (k - 2.0) * m;
  return (k >= 3.0) & (fall > (is_long<V> ? 46.0 : 38.0));
}

// The k of the first term that counts.
NDFN_LANE constexpr int first_term_of(Form form, Wanted wanted) {
  return wanted == Wanted::varying || (form == Form::polylog && wanted == Wanted::second) ? 2 : 1;
}

// Over its first term. `logs(k)` is log(k).
template <Lanes V, class Logs>
NDFN_LANE V power_sum(const Point<V>& at, Mask<V> active, Logs logs) {
  const int first = first_term_of(at.form, at.wanted);
  const int order = order_of(at.wanted);
  V sum = 1.0;
  V sign = 1.0;
  for (int k = first + 1; k <= series_terms && any(active); ++k) {
    const double weight = order == 0                 ? 1
                          : order == 1               ? k
                          : at.form == Form::polylog ? 0.5 * k * (k - 1)
                                                     : k * k;
    const V term = exp_of_any<Grade::full>(at.m * static_cast<double>(k - first) -
                                           at.s * (logs(k) - logs(first))) *
                   weight;
    sign = select(at.x < 0.0, -sign, sign);
    sum = select(active, mul_add(term, sign, sum), sum);
    active = active & (term > negligible_share<V>)&(at.m * static_cast<double>(k) < at.s);
  }
  return sum;
}

template <Lanes V>
NDFN_LANE Mask<V> suits_sommerfeld(V s, V x, V m) {
  return (x < 0.0) & (m > (is_long<V> ? 56.0 : 44.0)) & (m > 2.0 * s);
}

inline constexpr int sommerfeld_terms = 36;

// The sum of 2 eta(2 k) s (s - 1) ... (s - 2 k - order + 1) / m^(2 k), where `weights(k)` is 2
// eta(2 k). Times m^(s - order) / Gamma(s + 1), it is that derivative of -Li_s(-e^m), but for a
// term in e^-m. `below(n)` is s - n.
template <Lanes V, class Below, class Weights>
NDFN_LANE V sommerfeld_sum(int order, V m, Mask<V> active, Below below, Weights weights) {
  const V step = 1.0 / (m * m);
  V term = 1.0;
  for (int n = 0; n < order; ++n) term = term * below(n);
  V sum = term;
  for (int k = 1; k <= sommerfeld_terms && any(active); ++k) {
    const V ratio = below(order + 2 * k - 2) * below(order + 2 * k - 1) * step;
    active = active & (abs(ratio) < 1.0);
    term = select(active, term * ratio, 0.0);
    sum = mul_add(term, weights(k), sum);
    active = active & (abs(term) > abs(sum) * negligible_share<V>);
  }
  return sum;
}

template <class Number>
struct TrapezoidNode {
  Number v;
  Number log_t;
  Number rate;  // dt / du
};

template <Lanes V>
struct Integral {
  V sum;  // times e^((s - 1) log_t) / Gamma(s + 1), it is the result
  V log_t;
  V size;
};

// `nodes(k)` is the node at u = k step.
template <Lanes V, class Nodes>
NDFN_LANE Integral<V> trapezoid_sum(const Point<V>& at, Mask<V> active, double step, Nodes nodes) {
  constexpr double depth = is_long<V> ? 47 : 39;
  const V s = at.s;
  const V y = 1.0 - at.x;
  const V peak = at_least(greater_of(at.m, s), 1);
  const V log_peak = log_of_normal<Grade::full>(peak);
  const V root = sqrt(abs(s));
  // Near t = 0, two terms of the integrand's series in v are summed in closed form.
  const V low = select(s > 100.0, peak * (1.0 - 10.0 / root),
                       at_most(log_of_normal<Grade::full>(y), 0) - depth / (s + 2.0) - 1.0);
  const V first = select(active, floor(low / step), infinity);
  const V last = select(active, (peak + mul_add(root, 9.0, depth)) / step, -infinity);
  const bool is_plain = order_of(at.wanted) == 0;
  const Mask<V> skips_first = at.wanted == Wanted::varying ? at.m < at.first_term_reach : y < 0.0;
  Pair<V> sums{0.0, 0.0};
  Pair<V> start{0.0, 0.0};  // the first node's v and t^(s - 1) v
  const int end = any(active) ? static_cast<int>(largest(last)) : -1;
  for (int k = any(active) ? static_cast<int>(smallest(first)) : 0; k <= end; ++k) {
    const auto node = nodes(k);
    const double place = k;
    const V power = select((first <= place) & (last >= place),
                           exp_of_any<Grade::full>((s - 1.0) * (node.log_t - log_peak)), 0.0);
    const V inverse = 1.0 / (node.v + y);
    const V fall = y * inverse;
    if (is_plain) {
      sums.first = mul_add(
          power * fall, select(skips_first, V(node.rate / (1 + node.v)), V(node.rate)), sums.first);
    } else {
      const V term = power * fall * (node.v * inverse);
      sums = {sums.first + term, mul_add(term, fall, sums.second)};
    }
    if (node.v < 2) {
      start = {select(first == place, V(node.v), start.first),
               select(first == place, power * node.v, start.second)};
    }
  }
  // The integrand there is v^s (1 + slope v), times 1 or 1 / y.
  const V geometric =
      select(abs(s * step) < 0x1p-70, 1 / step, s / expm1_of<Grade::full>(at_most(s * step, 700)));
  const V next = s / expm1_of<Grade::full>(at_most((s + 1.0) * step, 700));
  const auto with_rest = [&](V sum, V slope) __attribute__((always_inline)) {
    const V own = 0.5 * (1.0 - s);
    const V rest = start.second * neg_mul_add(own, start.first, 1.0) *
                   mul_add((own + slope) * start.first, next, geometric);
    return mul_add(s, sum, is_plain ? rest : rest / y) * step;
  };
  const V share = at.x / y;
  if (is_plain) {
    const V sum = with_rest(sums.first, select(skips_first, V(-2.0), V(-1.0)) - 1.0 / y) *
                  select(skips_first, share * at.x, share);
    return {at.form == Form::polylog ? sum : -sum, log_peak, abs(sum)};
  }
  const V once = with_rest(sums.first, -2.0 / y);
  const V twice = with_rest(sums.second, -3.0 / y);
  if (at.form == Form::polylog) {
    const V sum = at.wanted == Wanted::first ? once / y : 2.0 * twice / y / y;
    return {sum, log_peak, sum};
  }
  if (at.wanted == Wanted::first) return {-share * once, log_peak, -share * once};
  return {-share * mul_add(2.0 * share, twice, once), log_peak, -share * once};
}

}  // namespace ndfn::math::polylog
