// The integral of r^power h(r) dr / r over r > 0, where the integrand has one peak, at or below
// r = 1, and h is smooth at 0. It is the trapezoidal rule in u = log(r), outwards from r = 1. The
// nodes towards 0 may die out slowly or not at all, so the last of them are summed as geometric
// series from three terms of h. That also continues the integral to a power over -1.
#pragma once

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::summation {

// A term of a sum is negligible under this share of it.
template <Lanes V>
inline constexpr double negligible_share = sizeof(typename V::Number) > sizeof(double) ? 0x1p-67
                                                                                       : 0x1p-56;

// The rule's error is the integrand's Fourier transform at 2 pi / step. `least` is the frequency
// that a wide peak needs: 32 if the integrand ends as exp(-r), and 56 if as exp(-r^2). The
// curvature is that of the integrand's logarithm.
template <Lanes V>
NDFN_LANE V step_for(V least, V curvature) {
  constexpr double margin = sizeof(typename V::Number) > sizeof(double) ? 1.2 : 1;
  return (6.28 / margin) / (least + sqrt(76.0 * at_least(curvature, 0)));
}

template <Lanes V>
struct Peak {
  V power;
  V step;
  // log(h) = first r + second r^2 + ..., and the third coefficient of h is under rate^3.
  V first;
  V second;
  V rate;
};

template <Lanes V>
struct Node {
  V u;
  V r;
  V excess;  // r - 1
};

// The nodes below the last one that was visited.
template <Lanes V>
struct LastNodes {
  Peak<V> peak;
  V r;
  V value;  // of r^power h(0); 0 if the nodes are negligible, and NaN if there were too many

  // The power times the sum of that alone.
  [[nodiscard]] NDFN_LANE V leading() const {
    const V rate = peak.power * peak.step;
    return value * select(abs(rate) < 0x1p-70, 1.0 / peak.step, peak.power / fall(0));
  }

  // The sum of the integrand times r^m, but for the leading part if m is 0.
  [[nodiscard]] NDFN_LANE V sum(int m) const {
    const V curved = mul_add(0.5 * peak.first, peak.first, peak.second);
    V total = r * mul_add(curved, r / fall(m + 2), peak.first / fall(m + 1));
    if (m > 0) total = total + 1.0 / fall(m);
    for (int k = 0; k < m; ++k) total = total * r;
    return select(value == 0.0, value, total * value);
  }

 private:
  [[nodiscard]] NDFN_OUTLINED V fall(int m) const {
    return expm1_of<Grade::full>(at_most((peak.power + static_cast<double>(m)) * peak.step, 700));
  }
};

// `exponent(node)` is the logarithm of the integrand over its value at r = 1, and `add(node,
// value)` takes each node's. The values times r^2 are followed until they are negligible too.
template <Lanes V, class Exponent, class Add>
NDFN_LANE LastNodes<V> visit_nodes(const Peak<V>& peak, Mask<V> wanted, Exponent exponent,
                                   Add add) {
  constexpr int most_nodes = sizeof(typename V::Number) > sizeof(double) ? 2000 : 600;
  constexpr double negligible = negligible_share<V>;
  const V spread = at_most(abs(peak.power) * peak.step, 1);
  LastNodes<V> last{peak, 0.0, select(wanted, V(0.0), V(not_a_number))};
  add(Node<V>{0.0, 1.0, 0.0}, V(1.0));
  for (int direction = 1; direction >= -1; direction -= 2) {
    const V step = peak.step * static_cast<double>(direction);
    const V growth = expm1_of<Grade::full>(step);
    Node<V> node{0.0, 1.0, 0.0};
    Mask<V> active = wanted;
    for (int k = 1; k <= most_nodes && any(active); ++k) {
      const V rise = select(active, node.r * growth, 0.0);
      node = {select(active, step * static_cast<double>(k), node.u), node.r + rise,
              node.excess + rise};
      const V value = select(active, exp_of_any<Grade::full>(exponent(node)), 0.0);
      add(node, value);
      if (direction > 0) {
        active = active & (value * (node.r * node.r) > negligible);
        continue;
      }
      const V reach = peak.rate * node.r;
      const Mask<V> is_near =
          active & (reach < 0.0625) &
          (value * (reach * reach * reach) < negligible * greater_of(spread, at_most(value, 1)));
      last.r = select(is_near, node.r, last.r);
      last.value = select(is_near, value, last.value);
      active = active & (!is_near) & (value >= negligible * spread);
    }
    last.value = select(active, not_a_number, last.value);
  }
  last.value =
      last.value * exp_of_any<Grade::full>(-last.r * mul_add(peak.second, last.r, peak.first));
  return last;
}

// log(value), which is 1 + excess. Each of the two is known to a small relative error.
template <Lanes V>
NDFN_LANE V log_of_either(V value, V excess) {
  const Extended<V> sum = ordered_sum(V(1.0), excess);
  return log_of_sum<Grade::full>(select_extended(abs(excess) < 0.5, sum, {value, 0.0}));
}

}  // namespace ndfn::math::summation
