#include "math/families/summation/careful_terms.hpp"

#include <algorithm>
#include <numbers>

#include "math/families/summation/careful_differences.hpp"

namespace ndfn::math::summation {
namespace {

constexpr std::int64_t exact_work = 3'000'000;
constexpr std::int64_t coarse_work = 4'000'000;
constexpr int most_working_limbs = 48;
// No factor makes up for an exponent of this size.
constexpr LongDouble vast_exponent = 0x1p21L;
constexpr LongDouble log_of_two = std::numbers::ln2_v<LongDouble>;

// How many limbs lie before the point.
int whole_limbs(const Ball& x) {
  return std::max(x.size_exponent() + 40, 0) / BigFloat::limb_bits;
}

Ball two_to(int exponent) {
  return std::ldexp(1.0L, exponent);
}

// Roughly, of a bound on its size.
LongDouble log_size(const Term& a) {
  return a.exponent.rough() + a.factor.size_exponent() * log_of_two;
}

// Runs a formula in ever more limbs.
std::optional<LongDouble> refined(const std::function<Found(const Effort&)>& formula, int bits,
                                  std::int64_t work) {
  for (int limbs = 2; limbs <= most_working_limbs;) {
    const Found found = formula(Effort(limbs, work));
    if (!found) break;
    if (const auto result = settle(found, bits)) return result;
    const int right = found->factor.right_bits();
    limbs += right > 0 && right < bits ? (bits - right) / BigFloat::limb_bits + 1 : limbs;
  }
  return std::nullopt;
}

Found coarse_at(const Method& coarse, const Ball& move, std::int64_t& work) {
  return coarse ? coarse(Effort(2, work), move) : std::nullopt;
}

// A coarse result must have this many right bits.
constexpr int coarse_bits = 41;

}  // namespace

Found operator*(const Found& a, const Found& b) {
  if (!a || !b) return std::nullopt;
  return Term{a->factor * b->factor, a->exponent + b->exponent};
}

int fineness(const Ball& x) {
  const LongDouble fraction = x.fraction();
  return fraction == 0 ? 0 : -std::ilogb(fraction);
}

bool Effort::spend(double work) const {
  if (!(work <= static_cast<double>(*work_left_))) return false;
  *work_left_ -= static_cast<std::int64_t>(work);
  return true;
}

Found Effort::sum(const Found& a, const Found& b) const {
  if (!a || !b) return std::nullopt;
  if (is_zero(a->factor) || is_zero(b->factor)) return is_zero(a->factor) ? b : a;
  const Ball rise = b->exponent - a->exponent;
  if (rise.rough() > 0) return sum(b, a);
  if (rise.rough() < -vast_exponent && rise.right_bits() > 2)
    return Term{a->factor.widened(b->factor.size_exponent() - (1 << 20)), a->exponent};
  const Ball total = a->factor + b->factor * exp(rise, limbs_);
  return Term{quotient(total, 1, limbs_), a->exponent};
}

Found Effort::over(const Found& a, const Ball& b) const {
  return a ? Found(Term{quotient(a->factor, b, limbs_), a->exponent}) : a;
}

// The logarithm is taken only from 3 on, far from its zeros and poles, where x may be rounded.
Found Effort::gamma(const Ball& x) const {
  if (is_pole(x)) return std::nullopt;
  if (x.rough() < -4) return over(over_gamma(1 - x), sin_pi(x, limbs_)) * exactly(Ball::pi(limbs_));
  if (x.rough() < 3) return over(gamma(x + 1), x);
  // Stirling's series is short at a large x.
  const int limbs = limbs_ + whole_limbs(x);
  if (!spend(6000.0 * limbs_ * limbs_ + 3000.0 * limbs)) return std::nullopt;
  const Ball logarithm = log_gamma(Ball(rounded_to(x.exact_midpoint(), limbs)), limbs);
  return Term{1, logarithm.widened(x.size_exponent() + 12 - BigFloat::limb_bits * limbs)};
}

Found Effort::over_gamma(const Ball& x) const {
  if (is_pole(x)) return exactly(0);
  const Found found = gamma(x);
  return found ? Found(Term{quotient(1, found->factor, limbs_), -found->exponent}) : found;
}

Found Effort::power(const Ball& base, const Ball& exponent) const {
  if (is_zero(exponent)) return exactly(1);
  const int limbs = limbs_ + whole_limbs(exponent);
  if (!spend(2500.0 * limbs)) return std::nullopt;
  return Term{1, exponent * log(base, limbs)};
}

Found Effort::limit_of(const std::function<Found(const Effort&, const Ball&)>& formula,
                       int finest) const {
  const int right = BigFloat::limb_bits * limbs_ - 56;
  // The rate of change is under 2^12 over the least distance from a pole.
  const int lost = right + finest + 12;
  const Found found = formula(with_more(lost / BigFloat::limb_bits), two_to(-lost));
  if (!found) return std::nullopt;
  return Term{found->factor.widened(found->factor.size_exponent() - right), found->exponent};
}

Found Effort::about_one(const Ball& p, int power,
                        const std::function<Found(const Ball&)>& formula) const {
  constexpr int least = -100;
  if (is_zero(p) || p.size_exponent() > least) return formula(p);
  const Ball ratio = power > 0 ? p * two_to(-least) : quotient(two_to(least), p, limbs_);
  return sum(exactly(1), sum(formula(two_to(least)), exactly(-1)) * exactly(ratio));
}

std::optional<LongDouble> settle(const Found& found, int bits) {
  if (!found) return std::nullopt;
  const auto& [factor, exponent] = *found;
  if (is_zero(factor)) return 0;
  const LongDouble size = log_size(*found);
  const LongDouble sign = factor.right_bits() > 1 && factor.midpoint().factor < 0 ? -1 : 1;
  if (exponent.right_bits() > 8 || exponent.size_exponent() < 1) {
    const LongDouble doubt =
        std::fabs(exponent.rough()) * std::ldexp(1.0L, -std::min(exponent.right_bits(), 60)) + 2;
    if (size + doubt < -746) return sign * 0;
    if (size - doubt > 710 && factor.right_bits() > 1) return sign * infinity;
  }
  if (std::fabs(exponent.rough()) > vast_exponent) return std::nullopt;
  const Ball value = factor * exp(exponent, 2);
  return value.right_bits() >= bits ? std::optional(value.rough()) : std::nullopt;
}

Methods Methods::times(const Found& factor) const {
  const auto scaled = [&](const Method& method) -> Method {
    if (!method) return method;
    return [=](const Effort& effort, const Ball& move) { return method(effort, move) * factor; };
  };
  return {scaled(exact), scaled(coarse)};
}

double value_by(const Methods& methods) {
  auto value =
      refined([&](const Effort& effort) { return methods.exact(effort, 0); }, 56, exact_work);
  std::int64_t work = coarse_work;
  if (!value) value = settle(coarse_at(methods.coarse, 0, work), coarse_bits);
  return static_cast<double>(value.value_or(not_a_number));
}

bool are_simple(std::initializer_list<double> arguments) {
  return std::ranges::all_of(arguments,
                             [](double a) { return std::fabs(a) <= 64 && is_whole(64 * a); });
}

double derivative_by(const Methods& methods, LongDouble reach, LongDouble size, bool is_simple) {
  const int step = std::ilogb(std::fmin(reach, 1)) - 48;
  const auto fine = [&](const Effort& effort) -> Found {
    const Found up = methods.exact(effort, two_to(step));
    if (!up) return std::nullopt;
    const Found rate = effort.sum(up, methods.exact(effort, -two_to(step)) * exactly(-1)) *
                       exactly(two_to(-step - 1));
    const bool is_lost = rate && log_size(*rate) < log_size(*up) - 72 * log_of_two;
    return is_simple && is_lost ? exactly(0) : rate;
  };
  if (const auto found = refined(fine, 36, is_simple ? 2 * exact_work : exact_work))
    return static_cast<double>(*found);

  // The differences are of the function over its size at the first step.
  std::optional<Term> unit;
  std::int64_t work = coarse_work;
  const auto relative = [&](LongDouble move) -> LongDouble {
    const Found found = coarse_at(methods.coarse, move, work);
    if (!found || found->factor.right_bits() < 52) return not_a_number;
    if (!unit) unit = Term{1, found->exponent + found->factor.midpoint().exponent * log_of_two};
    const Ball exponent = found->exponent - unit->exponent;
    return std::fabs(exponent.rough()) > vast_exponent ? not_a_number
                                                       : (found->factor * exp(exponent, 2)).rough();
  };
  const LongDouble rate =
      differenced(relative, {0x1p-10L, std::fmin(reach, size + 1) / 128, 2, 0x1p-55L});
  if (std::isnan(rate)) return not_a_number;
  return static_cast<double>(settle(unit * exactly(rate), coarse_bits).value_or(not_a_number));
}

}  // namespace ndfn::math::summation
