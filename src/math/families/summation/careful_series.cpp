// A pass in long double finds the largest term, and where the terms are negligible for good: after
// a negative parameter below, or one above that is nearly whole, they can fall and rise again. The
// sum is then kept over the product of the denominators, so that a step has no division.
#include "math/families/summation/careful_series.hpp"

#include <algorithm>
#include <numbers>

#include "math/families/gamma/careful_methods.hpp"

namespace ndfn::math::summation {
namespace {

constexpr int most_series_terms = 6000;

struct RoughParameter {
  LongDouble whole;
  LongDouble fraction;

  explicit RoughParameter(const Ball& p)
      : whole(unscaled(nearest_whole(p.exact_midpoint()).leading())), fraction(p.fraction()) {}

  LongDouble plus(LongDouble n) const { return (whole + n) + fraction; }

  // log|(p)_n|, by reflection where the factors are negative.
  LongDouble log_rising(LongDouble n) const {
    if (plus(0) > 0) return gamma::log_gamma_ratio(plus(0), n);
    if (plus(n - 1) < 0) return gamma::log_gamma_ratio(-plus(n - 1), n);
    return gamma::log_gamma(-plus(-1)) + std::log(std::fabs(sin_pi(fraction)) / pi_l) +
           gamma::log_gamma(plus(n));
  }
};

class RoughSeries {
 public:
  explicit RoughSeries(const PowerSeries& series)
      : above_(series.above.begin(), series.above.end()),
        below_(series.below.begin(), series.below.end()),
        z_(series.z.rough() / series.divisor.rough()) {
    for (const RoughParameter& p : above_) {
      if (p.fraction == 0 && p.whole <= 0) length_ = std::min(length_, 1 - p.whole);
    }
  }

  LongDouble length() const { return z_ == 0 ? 1 : length_; }

  LongDouble ratio(LongDouble n) const {
    LongDouble top = z_;
    LongDouble bottom = 1;
    for (const RoughParameter& p : above_) top *= p.plus(n);
    for (const RoughParameter& p : below_) bottom *= p.plus(n);
    return top / bottom;
  }

  double work_of_search() const { return 100.0 * std::ilogb(horizon() + 1); }

  // The place of the last peak after `from` that is over 2^least, or 0.
  LongDouble last_peak(LongDouble from, LongDouble least) const {
    const LongDouble end = std::min(horizon(), length_ - 1);
    LongDouble last = 0;
    for (LongDouble n = from; n < end;) {
      LongDouble next = std::min(std::ceil(n * 1.5L), end);
      for (const RoughParameter& p : below_) {
        if (-p.whole > n) next = std::min(next, -p.whole);
      }
      if (rises(n) && (!rises(next) || next == end)) {
        const LongDouble peak = peak_between(n, next);
        if (!(log_term(peak) < least * std::numbers::ln2_v<LongDouble>)) last = peak;
      }
      n = next;
    }
    return last;
  }

 private:
  bool rises(LongDouble n) const { return !(std::fabs(ratio(n)) < 1); }

  LongDouble peak_between(LongDouble low, LongDouble high) const {
    for (int step = 0; step < 64 && high - low > 1; ++step) {
      const LongDouble middle = std::floor((low + high) / 2);
      (rises(middle) ? low : high) = middle;
    }
    return high;
  }

  LongDouble log_term(LongDouble n) const {
    LongDouble sum = n * std::log(std::fabs(z_));
    for (const RoughParameter& p : above_) sum += p.log_rising(n);
    for (const RoughParameter& p : below_) sum -= p.log_rising(n);
    return sum;
  }

  // Beyond this no term rises, or it does not count that it does.
  LongDouble horizon() const {
    LongDouble sizes = 1;
    LongDouble negative = 0;
    for (const RoughParameter& p : above_) negative = std::max(negative, -p.whole);
    if (above_.size() > below_.size()) return negative;
    for (const auto* side : {&above_, &below_}) {
      for (const RoughParameter& p : *side) sizes += std::fabs(p.whole);
    }
    if (above_.size() < below_.size()) return 8 * (sizes + std::fabs(z_));
    return 8 * sizes / std::max(1 - std::fabs(z_), 0x1p-80L);
  }

  std::vector<RoughParameter> above_;
  std::vector<RoughParameter> below_;
  LongDouble z_;
  LongDouble length_ = infinity;
};

struct Plan {
  int terms;
  int peak_exponent;
  int likely_exponent;  // of the sum, if it cancels: that of the greater of its two ends
  bool is_whole_series;
  bool changes_sign;
};

// The terms that are left out add up to under 2^-bits of the largest.
std::optional<Plan> plan_of(const PowerSeries& series, int bits, const Effort& effort) {
  constexpr int stride = 4;
  constexpr int margin = 16;
  const RoughSeries rough(series);
  Plan plan{1, 0, 0, false, false};
  LongDouble term = 1;
  int exponent = 0;
  LongDouble least_terms = 0;
  for (; plan.terms < most_series_terms; ++plan.terms) {
    if (plan.terms >= rough.length()) {
      plan.is_whole_series = true;
      plan.likely_exponent = std::max(exponent, 0);
      return plan;
    }
    const LongDouble ratio = rough.ratio(plan.terms - 1);
    if (!std::isfinite(ratio)) break;
    plan.changes_sign = plan.changes_sign || ratio < 0;
    int change = 0;
    term = std::frexp(term * ratio, &change);
    exponent += change;
    plan.peak_exponent = std::max(plan.peak_exponent, exponent);
    const int least = plan.peak_exponent - bits - margin;
    if (exponent > least || plan.terms <= least_terms || plan.terms % stride != 0) continue;
    if (!effort.spend(rough.work_of_search())) break;
    least_terms = series.ends_at_first_dip ? 0 : rough.last_peak(plan.terms, least);
    if (least_terms == 0) return plan;
    if (least_terms > most_series_terms) break;
  }
  return std::nullopt;
}

double work_of(const PowerSeries& series, const Plan& plan, int limbs) {
  int length =
      series.z.exact_midpoint().limbs_in_use() + series.divisor.exact_midpoint().limbs_in_use();
  for (const auto* side : {&series.above, &series.below}) {
    for (const Ball& p : *side) length += p.exact_midpoint().limbs_in_use() + 1;
  }
  return plan.terms * (300.0 + limbs * (6.0 + std::min(length, 2 * limbs)));
}

// scale (p + n)..., for n = 0, 1, 2 and so on, by its exact differences.
class Products {
 public:
  Products(const std::vector<Ball>& parameters, const Ball& scale) {
    const auto at = [&](int n) {
      BigFloat product = scale.exact_midpoint();
      for (const Ball& p : parameters) product = product * (p.exact_midpoint() + n);
      return product;
    };
    value_ = at(0);
    first_ = at(1) - value_;
    second_ = (at(2) - at(1)) - first_;
  }

  const BigFloat& value() const { return value_; }

  void advance() {
    value_ = value_ + first_;
    if (!is_zero(second_)) first_ = first_ + second_;
  }

 private:
  BigFloat value_;
  BigFloat first_;
  BigFloat second_;
};

Ball sum_in_limbs(const PowerSeries& series, const Plan& plan, int limbs) {
  Products above(series.above, series.z);
  Products below(series.below, series.divisor);
  BigFloat term = rounded_to(BigFloat(1), limbs);
  BigFloat sum = term;
  BigFloat common = term;
  bool is_exact = plan.is_whole_series;
  for (int n = 1; n < plan.terms; ++n) {
    term = term * above.value();
    const BigFloat carried = sum * below.value();
    sum = carried + term;
    common = common * below.value();
    is_exact = is_exact && !term.was_rounded() && !carried.was_rounded() && !sum.was_rounded() &&
               !common.was_rounded();
    above.advance();
    below.advance();
  }
  const Ball result = quotient(Ball(sum), Ball(common), limbs);
  const int count_bits = std::ilogb(plan.terms) + 1;
  return is_exact ? result
                  : result.widened(plan.peak_exponent + 2 * count_bits + 2 -
                                   BigFloat::limb_bits * limbs);
}

int limbs_for(const Plan& plan, const Effort& effort) {
  const int lost = plan.changes_sign ? plan.peak_exponent - plan.likely_exponent : 0;
  return effort.limbs() + lost / BigFloat::limb_bits;
}

}  // namespace

double work_for(const PowerSeries& series, const Effort& effort) {
  const auto plan = plan_of(series, BigFloat::limb_bits * effort.limbs(), effort);
  if (!plan || limbs_for(*plan, effort) > BigFloat::most_limbs) return infinity;
  return work_of(series, *plan, limbs_for(*plan, effort));
}

Found sum_of(const PowerSeries& series, const Effort& effort) {
  const int wanted = BigFloat::limb_bits * effort.limbs() - 40;
  for (int limbs = effort.limbs(); limbs <= BigFloat::most_limbs / 2;) {
    const auto plan = plan_of(series, BigFloat::limb_bits * limbs, effort);
    if (!plan) break;
    if (limbs < limbs_for(*plan, effort)) {
      limbs = limbs_for(*plan, effort);
      continue;
    }
    if (!effort.spend(work_of(series, *plan, limbs))) break;
    const Ball sum = sum_in_limbs(series, *plan, limbs);
    const int right = sum.right_bits();
    // A sum that may be exactly 0 is left to the formula around it.
    if (right >= wanted || sum.size_exponent() < -1024 - wanted) return exactly(sum);
    limbs += right > 0 ? (wanted - right) / BigFloat::limb_bits + 1 : limbs;
  }
  return std::nullopt;
}

Found kummer_far_out(const Ball& a, const Ball& b, const Ball& x, const Effort& effort) {
  if (x.rough() < 0) return Term{1, x} * kummer_far_out(b - a, b, -x, effort);
  const LongDouble sizes = std::fabs(a.rough()) + std::fabs(b.rough());
  const int bits = BigFloat::limb_bits * effort.limbs() + fineness(a);
  if (x.rough() < bits + 4 * sizes * std::log1p(x.rough()) || is_pole(a)) return std::nullopt;
  const Found sum = sum_of({{b - a, 1 - a}, {1}, 1, x}, effort);
  if (!sum) return std::nullopt;
  return sum * effort.gamma(b) * effort.over_gamma(a) * effort.power(x, a - b) * Term{1, x};
}

}  // namespace ndfn::math::summation
