// The series in long double, with an exponent of its own. A bound on each term runs beside it.
#include "math/families/hypergeometric/careful_series.hpp"

#include <initializer_list>

namespace ndfn::math::hypergeometric {
namespace {

// These leave time for the sum in BigFloats, within the 10 ms of an element.
constexpr int most_terms = 30000;
constexpr int most_terms_with_derivative = 10000;
constexpr int work_of_rescaling = 16;  // in terms
constexpr LongDouble step_of_scale = 0x1p6000L;
constexpr LongDouble log_of_step = 6000 * std::numbers::ln2_v<LongDouble>;

template <class Number>
Number shifted(const Parameter& p, LongDouble k) {
  if constexpr (is_dual<Number>) {
    return p.plus(k);
  } else {
    return p.plus(k).value;
  }
}

// Whether the later terms, and their derivatives, only add to the size of this sum.
bool only_grows(const Series& series, LongDouble k, LongDual term, LongDual sum) {
  const LongDual a = series.a ? series.a->plus(k) : LongDual(1);
  const LongDual b = series.b.plus(k);
  // For a < 0 and x < 0 the signs change in the end, but the function grows as a falls.
  const bool keeps_sign = series.x > 0 ? a.value > 0 && b.value > 0 : a.value < -1 && b.value > k;
  // With r the ratio of terms, the next term's derivative is r (term' + term r' / r).
  const LongDouble from_ratio = term.value * (a.derivative / a.value - b.derivative / b.value);
  return keeps_sign && term.value * sum.value > 0 && term.derivative * sum.derivative >= 0 &&
         from_ratio * sum.derivative >= 0;
}

template <class Number>
Approximation sum_of(const Series& series, const Goal& goal, int limit) {
  Number term = 1;
  Number bound = 1;
  Number sum = 1;
  Number size = 1;
  int steps_up = 0;
  int steps_down = 0;  // of the term alone, which may rise again beyond a pole
  const auto so_far = [&](LongDouble k) {
    return Approximation{sum, LongDual(size) * ((2 * k + 16) * epsilon_l),
                         series.scale + steps_up * log_of_step};
  };
  for (int count = 0; count < limit; ++count) {
    const LongDouble k = count;
    const Number numerator = series.a ? shifted<Number>(*series.a, k) * series.x : series.x;
    if (is_zero(numerator)) return so_far(k);
    const Number inverse = 1 / (shifted<Number>(series.b, k) * (k + 1));
    term *= numerator * inverse;
    bound *= abs_parts(numerator) * abs_parts(inverse);
    const bool is_tiny = sum_of_parts(bound) < 1 / step_of_scale;
    if (is_tiny || (steps_down > 0 && sum_of_parts(bound) > 1)) {
      term *= is_tiny ? step_of_scale : 1 / step_of_scale;
      bound *= is_tiny ? step_of_scale : 1 / step_of_scale;
      steps_down += is_tiny ? 1 : -1;
      limit -= work_of_rescaling;
    }
    if (steps_down == 0) {
      sum += term;
      size += bound;
    }
    if ((steps_down > 0 || is_negligible(bound * 4, size)) && series.falls_from(k + 1))
      return so_far(k);
    if (sum_of_parts(size) > step_of_scale) {
      for (Number* part : {&term, &bound, &sum, &size}) *part *= 1 / step_of_scale;
      ++steps_up;
      limit -= work_of_rescaling;
      if (only_grows(series, k + 1, term, sum) && std::isinf(goal.settle(so_far(k)).value_or(0)))
        return so_far(k);
    }
  }
  return {};
}

}  // namespace

bool Series::falls_from(LongDouble k) const {
  // No later ratio of terms exceeds this, over b + k.
  const LongDouble upper = a ? std::fabs(a->high + k) : 1;
  const LongDouble numerator = std::fabs(x) * (a && upper < k + 1 ? 1 : upper / (k + 1));
  const LongDouble lower = b.plus(k).value;
  if (lower > 0) return numerator < 0.97L * lower;
  // On the way to a distant pole, the terms fall by far more than it can raise them.
  return lower < -1000 && numerator < -lower / 4;
}

Approximation sum_in_long_double(const Series& series, const Goal& goal) {
  return goal.is_derivative ? sum_of<LongDual>(series, goal, most_terms_with_derivative)
                            : sum_of<LongDouble>(series, goal, most_terms);
}

}  // namespace ndfn::math::hypergeometric
