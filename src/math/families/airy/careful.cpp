// Ai and Bi with their derivatives, in long double.
//
//   |x| <= 11   Taylor's series about the nearest multiple of 1/4, from w'' = x w (DLMF 9.2.1)
//   x > 11      the exponential expansions (DLMF 9.7.5 to 9.7.8)
//   x < -11     the oscillating ones (DLMF 9.7.9 to 9.7.12)
#include "math/families/airy/careful.hpp"

#include "math/families/airy/careful_zeta.hpp"
#include "math/families/airy/series.hpp"

namespace ndfn::math::airy {
namespace {

// There the least term of the expansions, about e^(-2 zeta), is under 2^-70.
constexpr LongDouble taylor_limit = 11;
constexpr LongDouble spacing = 0.25;
constexpr std::size_t middle_anchor = 44;
constexpr LongDouble saturation_l = 500;  // where long double itself is nearly out of range

// For |h| <= spacing and |x| <= taylor_limit.
Solution stepped(Solution at, LongDouble x, LongDouble h) {
  // The series of the value, each term divided by h.
  LongDouble older = at.derivative;
  LongDouble old = x * at.value * h / 2;
  LongDouble term = (x * at.derivative + at.value) * h * h / 6;
  Solution change{old + term, 2 * old + 3 * term};
  const LongDouble negligible = epsilon_l / 64 * (std::fabs(at.value) + std::fabs(at.derivative));
  for (int k = 4; k < 40 && std::fabs(older) + std::fabs(old) > negligible; ++k) {
    const LongDouble next = (x * old + h * older) * (h * h / (k * (k - 1)));
    change = {change.value + next, change.derivative + k * next};
    older = old;
    old = term;
    term = next;
  }
  return {at.value + h * (at.derivative + change.value), at.derivative + change.derivative};
}

// The even and the odd terms in 1 / zeta. Where `square` is negative, each alternates.
template <bool Derivative>
Pair<LongDouble> sums_of(LongDouble inverse, LongDouble square) {
  Pair<LongDouble> sums{0, 0};
  for (std::size_t k = expansion<Derivative>.size(); k > 0; k -= 2) {
    sums = {sums.first * square + expansion<Derivative>[k - 2],
            sums.second * square + expansion<Derivative>[k - 1]};
  }
  return {sums.first, sums.second * inverse};
}

// The sign is that of the exponent: -1 for Ai and 1 for Bi.
Solution exponential(LongDouble x, LongDouble sign) {
  const LongDouble t = std::fmin(x, saturation_l);
  const auto [zeta, low] = zeta_of(t);
  const auto [u_even, u_odd] = sums_of<false>(sign / zeta, 1 / (zeta * zeta));
  const auto [v_even, v_odd] = sums_of<true>(sign / zeta, 1 / (zeta * zeta));
  const LongDouble size =
      std::exp(sign * zeta) * (1 + sign * low) / std::sqrt(pi_l) * (sign + 3) / 4;
  const LongDouble root = std::sqrt(std::sqrt(t));
  return {size / root * (u_even + u_odd), sign * size * root * (v_even + v_odd)};
}

// At x = -t. Bi is Ai a right angle further on.
Solution oscillating(LongDouble t, bool is_bi) {
  if (std::isinf(t)) return {0, not_a_number};
  const auto [c, s] = phase_of(t);
  const LongDouble cosine = is_bi ? c - s : c + s;
  const LongDouble sine = is_bi ? c + s : s - c;
  const LongDouble inverse = 1.5L / (t * std::sqrt(t));
  const auto [u_even, u_odd] = sums_of<false>(inverse, -inverse * inverse);
  const auto [v_even, v_odd] = sums_of<true>(inverse, -inverse * inverse);
  const LongDouble size = 1 / std::sqrt(2 * pi_l);
  const LongDouble root = std::sqrt(std::sqrt(t));
  return {size / root * (cosine * u_even + sine * u_odd),
          size * root * (sine * v_even - cosine * v_odd)};
}

using Anchors = std::array<Solution, 2 * middle_anchor + 1>;

LongDouble place_of(std::size_t anchor) {
  return static_cast<LongDouble>(anchor) * spacing - taylor_limit;
}

// From the values at 0 (DLMF 9.2.3 to 9.2.6). Where Ai decays, it is only stable from the right.
Anchors anchors_of(bool is_bi) {
  const LongDouble value = 1 / (std::cbrt(9.0L) * std::tgamma(2 / 3.0L));
  const LongDouble derivative = 1 / (std::cbrt(3.0L) * std::tgamma(1 / 3.0L));
  Anchors at{};
  const auto walk = [&at](std::size_t from, std::size_t to) {
    while (from != to) {
      const std::size_t next = from < to ? from + 1 : from - 1;
      at[next] = stepped(at[from], place_of(from), place_of(next) - place_of(from));
      from = next;
    }
  };
  if (is_bi) {
    at[middle_anchor] = {std::sqrt(3.0L) * value, std::sqrt(3.0L) * derivative};
    walk(middle_anchor, at.size() - 1);
  } else {
    at[middle_anchor] = {value, -derivative};
    at.back() = exponential(taylor_limit, -1);
    walk(at.size() - 1, middle_anchor + 1);
  }
  walk(middle_anchor, 0);
  return at;
}

template <bool IsBi>
Solution solution_at(LongDouble x) {
  if (std::isnan(x)) return {x, x};
  if (x > taylor_limit) return exponential(x, IsBi ? 1 : -1);
  if (x < -taylor_limit) return oscillating(-x, IsBi);
  static const Anchors anchors = anchors_of(IsBi);
  const auto nearest = static_cast<std::size_t>(std::lrint((x + taylor_limit) / spacing));
  return stepped(anchors[nearest], place_of(nearest), x - place_of(nearest));
}

}  // namespace

Solution ai_l(LongDouble x) {
  return solution_at<false>(x);
}

Solution bi_l(LongDouble x) {
  return solution_at<true>(x);
}

}  // namespace ndfn::math::airy
