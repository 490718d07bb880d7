#include "math/families/summation/careful_descent.hpp"

#include <algorithm>
#include <tuple>

namespace ndfn::math::summation {
namespace {

constexpr std::size_t saddle_count = 2;
// A step is at most this share of the distance to a singular point, and changes the guide's
// logarithm by at most about twice the second.
constexpr LongDouble step_share = 0.25L;
constexpr LongDouble step_change = 1.5L;

LongDouble modulus(Place z) {
  return std::sqrt(norm(z).value);
}

class Position {
 public:
  Position(const Landscape& land, std::size_t mark, Place offset) : land_(&land) {
    set(mark, offset);
  }

  void move(Place step) {
    Place offset = from_[nearest_] + step;
    const LongLane height = (offset + land_->gaps[nearest_][saddle_count]).im;
    if (height.value < 0) offset.im = offset.im - height;
    set(nearest_, offset);
  }

  // The step, cut off at the real axis.
  Place clipped(Place step) const {
    return {step.re, greater_of(step.im, -from_[saddle_count].im)};
  }

  Place from(std::size_t mark) const { return from_[mark]; }
  LongDouble to_saddle() const { return std::min(distances_[0], distances_[1]); }

  LongDouble to_singular_point() const {
    return *std::min_element(distances_.begin() + saddle_count, distances_.begin() + land_->marks);
  }

  // Of the guide's logarithm, a step away.
  Place slope(Place step = {}) const {
    Place below = from_[saddle_count] + step;
    for (std::size_t m = saddle_count + 1; m < land_->marks; ++m) below = below * (from_[m] + step);
    return (from_[0] + step) / below * (from_[1] + step) * LongLane(land_->leading);
  }

  LongDouble step_length() const {
    LongDouble room = step_change / std::fabs(land_->leading);
    for (std::size_t m = saddle_count; m < land_->marks; ++m) room *= distances_[m];
    LongDouble length =
        std::min({step_share * to_singular_point(), room / (distances_[0] * distances_[1]),
                  std::sqrt(room / (distances_[0] + distances_[1]))});
    if (length * length * length > room) length = std::cbrt(room);
    return length;
  }

  Place steepest(LongDouble length, Place ahead) const {
    constexpr int directions = 24;
    static const auto all = [] {
      std::array<Place, directions> turns;
      for (int k = 0; k < directions; ++k)
        turns[k] = {cos_pi(2.0L * k / directions), sin_pi(2.0L * k / directions)};
      return turns;
    }();
    Place best;
    LongDouble least = infinity;
    for (const Place direction : all) {
      const Place step = clipped(direction * LongLane(length));
      const bool is_ahead = norm(ahead).value == 0 || (direction * conj(ahead)).re.value > 0.01L;
      if (!is_ahead || modulus(step) < length / 2) continue;
      // Gauss's rule of two points.
      const LongDouble change =
          ((slope(step * LongLane(0.2113L)) + slope(step * LongLane(0.7887L))) * step).re.value;
      if (change < least) std::tie(least, best) = std::pair(change, direction);
    }
    return best;
  }

  // The valley from which the guide's descent cannot escape, if there is one.
  std::optional<std::size_t> valley() const {
    LongDouble widest = 0;
    LongDouble closest = infinity;
    for (std::size_t m = 0; m < land_->marks; ++m) {
      if (m == nearest_) continue;
      widest = std::max(widest, norm(land_->gaps[nearest_][m]).value);
      closest = std::min(closest, norm(land_->gaps[nearest_][m]).value);
    }
    const LongDouble square = distances_[nearest_] * distances_[nearest_];
    const std::size_t at_infinity = land_->marks - saddle_count;
    if (square > 64 * widest && land_->is_valley[at_infinity]) return at_infinity;
    if (64 * square < closest && nearest_ >= saddle_count &&
        land_->is_valley[nearest_ - saddle_count])
      return nearest_ - saddle_count;
    return std::nullopt;
  }

 private:
  void set(std::size_t mark, Place offset) {
    nearest_ = 0;
    for (std::size_t m = 0; m < land_->marks; ++m) {
      from_[m] = offset + land_->gaps[mark][m];
      distances_[m] = modulus(from_[m]);
      if (distances_[m] < distances_[nearest_]) nearest_ = m;
    }
  }

  const Landscape* land_;
  std::size_t nearest_ = 0;
  std::array<Place, Landscape::most_marks> from_;
  std::array<LongDouble, Landscape::most_marks> distances_{};
};

using Cubic = std::array<Place, 4>;

// Times 1 + rate s.
Cubic with_factor(Cubic p, Place rate) {
  for (std::size_t k = p.size() - 1; k > 0; --k) p[k] = mul_add(p[k - 1], rate, p[k]);
  return p;
}

struct Stepped {
  Place growth;
  Place mean;
};

// Along t + s step for s from 0 to 1, g over its first value solves P(s) g' = Q(s) g.
Stepped taylor_step(const Landscape& land, const Position& at, Place step) {
  Cubic p{Place(1, 0)};
  Cubic shifted{};
  Place scale = step * LongLane(land.leading);
  for (std::size_t m = saddle_count; m < land.marks; ++m) {
    const Place inverse = reciprocal(at.from(m));
    const Place rate = step * inverse;
    shifted = with_factor(shifted, rate);
    for (std::size_t k = 0; k < p.size(); ++k)
      shifted[k] = mul_add(p[k], rate * LongLane(land.shifts[m - saddle_count]), shifted[k]);
    p = with_factor(p, rate);
    scale = scale * inverse;
  }
  const std::array<Place, 3> q{scale * at.from(0) * at.from(1) - shifted[0],
                               scale * (at.from(0) + at.from(1)) * step - shifted[1],
                               scale * step * step - shifted[2]};
  std::array<Place, 3> last{Place(1, 0)};
  Stepped sums{last[0], last[0]};
  for (int n = 0; n < 100; ++n) {
    Place next;
    for (int j = 0; j < 3; ++j) next = mul_add(q[j] - p[j + 1] * LongLane(n - j), last[j], next);
    last = {next * LongLane(1.0L / (n + 1)), last[0], last[1]};
    sums = {sums.growth + last[0], mul_add(last[0], LongLane(1.0L / (n + 2)), sums.mean)};
    if (n > 2 && (norm(last[0]) + norm(last[1]) + norm(last[2])).value < 0x1p-132L) break;
  }
  return sums;
}

}  // namespace

LongDouble step_length(const Landscape& land, std::size_t mark, Place offset) {
  return Position(land, mark, offset).step_length();
}

Place steepest_from(const Landscape& land, std::size_t mark, Place offset, Place ahead) {
  const Position at(land, mark, offset);
  return at.steepest(at.step_length(), ahead);
}

std::optional<Descent> descend(const Landscape& land, std::size_t mark, Place offset,
                               Place direction) {
  // The work, in steps that only follow the guide.
  constexpr int most_work = 12000;
  constexpr int work_of_summing = 20;
  constexpr int nanoseconds_of_work = 70;
  Position at(land, mark, offset);
  Descent path{0, {}, 0, 0};
  Place g(1, 0);
  bool is_summing = true;
  for (int work = 0; work < most_work; ++work) {
    LongDouble length = at.step_length();
    is_summing = is_summing && !(16 * modulus(g) * length < 0x1p-62L * path.size);
    if (!is_summing) {
      if (const auto valley = at.valley())
        return Descent{*valley, path.integral, path.size, work * nanoseconds_of_work};
      length = std::min(step_share * at.to_singular_point(), std::max(length, at.to_saddle() / 3));
    }
    if (work > 0 && at.to_saddle() < 2 * length) {
      direction = at.steepest(length, {});
      work += work_of_summing;
    } else if (work > 0) {
      const Place slope = at.slope();
      direction = conj(slope) * LongLane(-1 / modulus(slope));
    }
    const Place step = at.clipped(direction * LongLane(length));
    if (is_summing) {
      const auto [growth, mean] = taylor_step(land, at, step);
      const Place part = g * step * mean;
      path.integral = path.integral + part;
      path.size += modulus(part);
      g = g * growth;
      work += work_of_summing;
    }
    at.move(step);
  }
  return std::nullopt;
}

}  // namespace ndfn::math::summation
