// The singular points of the integrand g cut the real axis into intervals. Let I_k be the integral
// of |g| over the kth, continued analytically in the exponents, and theta_k the phase of g just
// above it. An integral between two singular points through the upper half plane is then the sum of
// I_k e^(i theta_k) over the intervals between them, and all follow from I_0 and I_1.
//
// A complex saddle joins two valleys, and so gives two real equations for those. A real saddle
// gives one: from its path along the axis, or from the imaginary part of its path up from the axis.
// No path cancels, so the integrals need only long double. The equations' coefficients are sines,
// in which the exponents are moved slightly off whole numbers. A coefficient that vanishes with
// that move is dropped, since its path may be vastly the greater.
#include "math/families/summation/careful_saddles.hpp"

#include <algorithm>
#include <vector>

#include "math/families/summation/careful_descent.hpp"

namespace ndfn::math::summation {
namespace {

struct BallPlace {
  Ball re;
  Ball im;
};

// e^(rate t) times the powers of t - places, which rise from 0 and 1. With three, the rate is 0.
struct Integrand {
  std::vector<Ball> places;
  std::vector<Ball> exponents;
  Ball rate;
  int limbs;  // for the places and the saddles
};

// The imaginary part of e^(-i pi angle) times the integral from one singular point to another. The
// angle is that of an interval, or none, less so many half turns.
struct Equation {
  std::size_t from;
  std::size_t to;
  std::optional<std::size_t> interval;
  LongDouble turn;
  Term value;
};

class Saddles {
 public:
  Saddles(const Integrand& g, const Effort& effort)
      : g_(g), effort_(effort), count_(g.places.size()) {}

  // Empty if the exponents are all small, or a path is too long.
  std::vector<Equation> equations() {
    if (!set_guide() || !find_saddles()) return {};
    const bool is_complex = !is_zero(marks_[0].im);
    if (is_complex || (interval_of(0) == interval_of(1) && are_close()))
      return through_pair(is_complex);
    std::vector<Equation> both;
    for (const std::size_t s : {0, 1}) {
      if (const auto equation = through_real(s)) both.push_back(*equation);
    }
    return both;
  }

 private:
  // A valley of the guide is one where the integral converges, and no exponent is near 0. A point
  // where g is almost regular must be a valley, as a path around it would cancel.
  bool set_guide() {
    guide_ = g_.exponents;
    Ball total;
    std::optional<std::size_t> valley;
    for (std::size_t i = 0; i < count_; ++i) {
      const LongDouble e = g_.exponents[i].rough();
      land_.is_valley[i] = e > -0.5L;
      land_.shifts[i] = std::fabs(e) >= 1 ? 0 : land_.is_valley[i] ? 1 : -1;
      if (land_.is_valley[i]) valley = i;
      total = total + g_.exponents[i];
    }
    land_.is_valley[count_] = count_ == 2 || total.rough() < -1.5L;
    if (count_ == 3) {
      const LongDouble guided = total.rough() + land_.shifts[0] + land_.shifts[1] + land_.shifts[2];
      if (!land_.is_valley[count_] && guided < 1) {
        if (!valley) return false;
        land_.shifts[*valley] += std::ceil(1 - guided);
      }
      for (std::size_t i = 0; i < count_ && land_.is_valley[count_] && guided > -1; ++i) {
        if (!land_.is_valley[i]) land_.shifts[i] -= 2;
      }
    }
    for (std::size_t i = 0; i < count_; ++i) guide_[i] = guide_[i] + land_.shifts[i];
    return true;
  }

  // They are the roots of a t^2 - b t + c.
  bool find_saddles() {
    const int limbs = g_.limbs;
    const auto& e = guide_;
    const Ball a = count_ == 2 ? g_.rate : e[0] + e[1] + e[2];
    const Ball b = count_ == 2 ? g_.rate - e[0] - e[1] : (e[0] + e[1]) * g_.places[2] + e[0] + e[2];
    const Ball c = count_ == 2 ? -e[0] : e[0] * g_.places[2];
    // A double root is parted, which does no harm.
    Ball discriminant = b * b - 4 * a * c;
    if (is_zero(discriminant) || discriminant.right_bits() < 64)
      discriminant = b * b * std::ldexp(1.0L, 100 - BigFloat::limb_bits * limbs);
    if (discriminant.rough() < 0) {
      const Ball im = quotient(root(-discriminant, limbs), 2 * a, limbs) * (a.rough() < 0 ? -1 : 1);
      marks_ = {{quotient(b, 2 * a, limbs), im}, {quotient(b, 2 * a, limbs), -im}};
    } else {
      const Ball half = (b + root(discriminant, limbs) * (b.rough() < 0 ? -1 : 1)) * 0.5L;
      marks_ = {{quotient(half, a, limbs), 0}, {quotient(c, half, limbs), 0}};
    }
    for (const Ball& place : g_.places) marks_.push_back({place, 0});
    land_.marks = marks_.size();
    land_.leading = a.rough();
    for (std::size_t m = 0; m < marks_.size(); ++m) {
      for (std::size_t n = 0; n < m; ++n) {
        const Ball gap = marks_[m].re - marks_[n].re;
        if (m >= 2 && is_zero(marks_[n].im) && gap.right_bits() < 70) return false;
        land_.gaps[m][n] = {gap.rough(), (marks_[m].im - marks_[n].im).rough()};
        land_.gaps[n][m] = -land_.gaps[m][n];
      }
    }
    return true;
  }

  std::size_t interval_of(std::size_t s) const {
    std::size_t k = 0;
    while (k < count_ && land_.gaps[s][2 + k].re.value > 0) ++k;
    return k;
  }

  // Whether |g| has a maximum along the axis there.
  bool is_summit(std::size_t s) const {
    const bool is_negative = (land_.leading < 0) != (land_.gaps[s][1 - s].re.value < 0);
    return is_negative != ((count_ - interval_of(s)) % 2 == 1);
  }

  bool are_close() const {
    return std::fabs(land_.gaps[0][1].re.value) < step_length(land_, 0, {});
  }

  struct Logarithm {
    Ball size;
    Ball half_turns;
  };

  Logarithm log_at(const BallPlace& t) const {
    const int limbs = g_.limbs;
    Logarithm sum{g_.rate * t.re, g_.rate * t.im};
    for (std::size_t i = 0; i < count_; ++i) {
      const Ball x = t.re - g_.places[i];
      sum.size = sum.size + g_.exponents[i] * log(x * x + t.im * t.im, limbs) * 0.5L;
      if (!is_zero(t.im)) sum.half_turns = sum.half_turns + g_.exponents[i] * atan2(t.im, x, limbs);
    }
    return {sum.size, quotient(sum.half_turns, Ball::pi(limbs), limbs)};
  }

  static Term with_error(LongDouble part, LongDouble size, const Ball& log_size) {
    return {Ball(part).widened(std::ilogb(size) - 58), log_size};
  }

  std::optional<Descent> path_from(std::size_t s, Place offset, Place direction) const {
    const auto path = descend(land_, s, offset, direction);
    return path && effort_.spend(path->work) ? path : std::nullopt;
  }

  std::optional<Equation> through_real(std::size_t s) const {
    const std::size_t k = interval_of(s);
    const Ball log_size = log_at(marks_[s]).size;
    if (!is_summit(s)) {
      const auto up = path_from(s, {}, {0, 1});
      if (!up) return std::nullopt;
      return Equation{k == 0 ? 0 : k - 1, up->valley, k, 0,
                      with_error(up->integral.im.value, up->size, log_size)};
    }
    const auto left = path_from(s, {}, {-1, 0});
    const auto right = left ? path_from(s, {}, {1, 0}) : left;
    if (!right) return std::nullopt;
    return Equation{left->valley, right->valley, k, 0.5L,
                    with_error((right->integral - left->integral).re.value,
                               left->size + right->size, log_size)};
  }

  // Here the function oscillates, or is about to, and its error is taken against its amplitude.
  std::vector<Equation> through_pair(bool is_complex) const {
    const LongDouble height = marks_[0].im.rough();
    const bool is_low = !is_complex || height < step_length(land_, 0, {}) / 2;
    const Place offset(0, is_low ? -height : 0);
    const Place first = steepest_from(land_, 0, offset, is_low ? Place(1, 0) : Place());
    const Place second = steepest_from(land_, 0, offset, is_low ? Place(-1, 0) : Place(-first));
    const auto out = path_from(0, offset, first);
    const auto back = out ? path_from(0, offset, second) : out;
    const Logarithm log = log_at({marks_[0].re, is_low ? Ball() : marks_[0].im});
    if (!back || (!is_low && log.half_turns.right_bits() < log.half_turns.size_exponent() + 60))
      return {};
    const Place turn(sin_pi(log.half_turns + 0.5L, 2).rough(), sin_pi(log.half_turns, 2).rough());
    const Place whole = (out->integral - back->integral) * turn;
    const auto interval = is_low ? std::optional(interval_of(0)) : std::nullopt;
    return {{back->valley, out->valley, interval, 0, {whole.im.value, log.size}},
            {back->valley, out->valley, interval, 0.5L, {whole.re.value, log.size}}};
  }

  const Integrand& g_;
  const Effort& effort_;
  std::size_t count_;
  std::vector<Ball> guide_;
  std::vector<BallPlace> marks_;
  Landscape land_{};
};

using Row = std::array<Ball, 2>;

class Phases {
 public:
  explicit Phases(const std::vector<Ball>& exponents) : phases_(exponents.size() + 1) {
    Ball total;
    int finest = 0;
    for (const Ball& e : exponents) {
      finest += fineness(e);
      total = total + e;
    }
    finest += fineness(total);
    dropped_ = -finest - 100;
    const int moved = 2 * finest + 140;
    limbs_ = (3 * moved + 128) / BigFloat::limb_bits;
    for (std::size_t k = exponents.size(); k-- > 0;)
      phases_[k] = phases_[k + 1] + exponents[k] + std::ldexp(1.0L, static_cast<int>(k) - moved);
  }

  int limbs() const { return limbs_; }
  bool is_dropped(const Ball& coefficient) const { return coefficient.size_exponent() < dropped_; }

  // Of pi times the exponent at a singular point.
  Ball sine_at(std::size_t i) const { return sin_pi(phases_[i] - phases_[i + 1], limbs_); }

  Row row_of(const Equation& equation) const {
    const Ball angle = (equation.interval ? phases_[*equation.interval] : Ball()) - equation.turn;
    const Row to = row_to(equation.to, angle);
    const Row from = row_to(equation.from, angle);
    return {to[0] - from[0], to[1] - from[1]};
  }

 private:
  // From -infinity to a singular point. The integral over the whole axis is 0, which gives I_2.
  Row row_to(std::size_t end, const Ball& angle) const {
    if (end + 1 == phases_.size()) return {};
    Row row;
    for (std::size_t k = 0; k <= std::min<std::size_t>(end, 1); ++k) {
      row[k] = end < 2 ? sin_pi(phases_[k] - angle, limbs_)
                       : quotient(sin_pi(phases_[2] - phases_[k], limbs_) * sin_pi(-angle, limbs_),
                                  sin_pi(phases_[2], limbs_), limbs_);
    }
    return row;
  }

  std::vector<Ball> phases_;  // in half turns
  int dropped_;
  int limbs_;
};

// I_0 or I_1, over Gamma(1 + e) for the exponent at each of its finite ends.
Found regular_integral(const Integrand& g, std::size_t interval, const Effort& effort) {
  const Phases phases(g.exponents);
  if (!effort.spend(1200.0 * phases.limbs() * phases.limbs() + 400.0 * g.limbs * g.limbs))
    return std::nullopt;
  const std::vector<Equation> equations = Saddles(g, effort).equations();
  if (equations.size() < 2) return std::nullopt;
  const std::array rows{phases.row_of(equations[0]), phases.row_of(equations[1])};
  Ball weight = quotient(1, rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0], phases.limbs());
  Found gammas = exactly(1);
  for (std::size_t end = 0; end <= interval; ++end) {
    const Ball& e = g.exponents[end];
    const bool reflects = e.rough() < -0.5L;
    gammas = gammas *
             (reflects ? effort.over(effort.gamma(-e), -Ball::pi(2)) : effort.over_gamma(e + 1));
    if (reflects) weight = weight * phases.sine_at(end);
  }
  Found total = exactly(0);
  for (std::size_t i = 0; i < 2; ++i) {
    const Ball coefficient = rows[1 - i][1 - interval] * weight * (i == interval ? 1 : -1);
    if (!phases.is_dropped(coefficient))
      total = effort.sum(total, exactly(quotient(coefficient, 1, 2)) * equations[i].value);
  }
  return total * gammas;
}

// Enough to resolve the saddles, and to give the logarithm of the integrand 100 bits after its
// point.
int limbs_for(std::initializer_list<Ball> numbers) {
  int largest = 0;
  int least = 0;
  for (const Ball& number : numbers) {
    if (is_zero(number)) continue;
    largest = std::max(largest, number.size_exponent());
    least = std::min(least, number.size_exponent());
  }
  return 3 + (2 * largest - least) / BigFloat::limb_bits;
}

Integrand confluent_integrand(const Ball& a, const Ball& b, const Ball& x) {
  return {{0, 1}, {a - 1, b - a - 1}, x, limbs_for({a * 4 + 1, b * 4 + 1, x})};
}

}  // namespace

Found euler_integral(const Ball& p, const Ball& q, const Ball& r, const Ball& above,
                     const Ball& below, const Effort& effort) {
  const int limbs = limbs_for({p * 4 + 1, q * 4 + 1, r * 4 + 1, quotient(above, below, 1)});
  const Ball pole = quotient(above, below, limbs) + 1;
  return regular_integral({{0, 1, pole}, {p - 1, q - 1, r}, 0, limbs}, 1, effort) *
         effort.power(pole, -r);
}

// DLMF 13.4.1, with Kummer's transformation for x < 0.
Found kummer_by_saddles(const Ball& a, const Ball& b, const Ball& x, const Effort& effort) {
  if (x.rough() < 0) return Term{1, x} * kummer_by_saddles(b - a, b, -x, effort);
  return regular_integral(confluent_integrand(a, b, x), 1, effort) * effort.gamma(b);
}

// DLMF 13.4.4.
Found tricomi_by_saddles(const Ball& a, const Ball& b, const Ball& x, const Effort& effort) {
  return regular_integral(confluent_integrand(a, b, x), 0, effort);
}

}  // namespace ndfn::math::summation
