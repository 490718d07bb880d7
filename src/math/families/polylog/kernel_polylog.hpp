// The regions of methods.hpp. The careful path takes an s over 250 that suits neither series,
// extreme arguments, and x = 1.
#pragma once

#include "math/families/polylog/careful.hpp"
#include "math/families/polylog/methods.hpp"
#include "math/families/summation/kernel_bounded.hpp"

namespace ndfn::math::polylog {

using summation::Bounded;
using summation::Split;

template <Lanes V>
NDFN_OUTLINED Point<V> point_at(Form form, Wanted wanted, const V& order, const V& variable) {
  if (form == Form::polylog) {
    return {form, wanted, order, variable,
            summation::plain_log(at_least(abs(variable), 0x1p-1022))};
  }
  return {form, wanted, order + 1.0,
          -exp_of_any<Grade::full>(at_least(at_most(variable, 700), -700)), variable};
}

template <Lanes V>
NDFN_LANE Mask<V> is_ordinary_point(const Point<V>& at) {
  return (at.s > 0x1p-100) & (at.s < 0x1p40) & (at.x < 1.0) & (abs(at.m) < 0x1p100) &
         (abs(at.x) > 0.0) & (at.x > -infinity);
}

// s, without the rounding of j + 1.
template <Lanes V>
NDFN_LANE Split<V> exact_order(const Point<V>& at, V order) {
  return summation::split(order, at.form == Form::polylog ? 0 : 1);
}

struct BySeries {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    return suits_series(at.s, at.m);
  }

  template <Lanes V>
  static NDFN_LANE V solve(const double* table, const Point<V>& at, V /*order*/, Mask<V> active) {
    const V sum = power_sum(
        at, active, [table](int k) __attribute__((always_inline)) { return table[k]; });
    const bool is_second = first_term_of(at.form, at.wanted) == 2;
    const Extended<V> halving = hypergeometric::log_of_two_to(is_second ? -at.s : V(0.0));
    if (at.form == Form::fermi_dirac) {
      const Extended<V> exponent = summation::sum_of(halving, {is_second ? 2.0 * at.m : at.m, 0.0});
      return modified_bessel::joined(is_second ? -sum : sum, summation::normalized(exponent));
    }
    if (!is_second) return at.wanted == Wanted::value ? at.x * sum : sum;
    return modified_bessel::joined(sum * (at.wanted == Wanted::second ? V(2.0) : at.x * at.x),
                                   summation::normalized(halving));
  }
};

struct BySommerfeld {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    return suits_sommerfeld(at.s, at.x, at.m);
  }

  template <Lanes V>
  static NDFN_LANE V solve(const double* table, const Point<V>& at, V order, Mask<V> active) {
    using namespace summation;
    const Split<V> s = exact_order(at, order);
    const Extended<V> m =
        at.form == Form::polylog ? log_of(Extended<V>{-at.x, 0.0}) : Extended<V>{at.m, 0.0};
    const auto sum_for = [&](int count) __attribute__((always_inline)) {
      return sommerfeld_sum(
          count, at.m, active,
          [&](int n) __attribute__((always_inline)) {
            return (s.whole - static_cast<double>(n)) + s.fraction.high;
          },
          [table](int k) __attribute__((always_inline)) { return table[weights_start + k]; });
    };
    const int count = order_of(at.wanted);
    V sum = sum_for(count);
    Bounded<V> scale = power_of(m, s.plus(-count)) * reciprocal_gamma(shifted(s, 1));
    if (at.form == Form::polylog) {
      // Each derivative in x brings a factor 1 / x.
      sum = count == 0 ? -sum : count == 1 ? sum : mul_sub(sum_for(1), at.m, sum);
      scale.exponent = sum_of(scale.exponent, product_of<Grade::full>(m, V(-count)));
    }
    // The term in e^-m counts only where the others vanish, at s = 1 or beside 0.
    const Mask<V> is_lost = abs(sum) < 0x1p-10 * exp_of_any<Grade::full>(44.0 - at.m);
    const V value = settled(scale.times(sum, 8), loose_error);
    if (count == 2 && at.form == Form::fermi_dirac) {
      return select(order == 0.0, exp_of_any<Grade::full>(-at.m),
                    select(is_lost, not_a_number, value));
    }
    return select(is_lost, not_a_number, value);
  }
};

struct ByTrapezoid {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(const Point<V>& at) {
    return (at.s < 250.0) & (at.m < 510.0) & (at.m > -100.0);
  }

  template <Lanes V>
  static NDFN_LANE V solve(const double* table, const Point<V>& at, V order, Mask<V> active) {
    using namespace summation;
    const Integral<V> found = trapezoid_sum(
        at, active, node_step, [table](int k) __attribute__((always_inline)) {
          const double* node =
              table + nodes_start + 3 * static_cast<std::ptrdiff_t>(k - lowest_node);
          return TrapezoidNode<double>{node[0], node[1], node[2]};
        });
    const Split<V> s = exact_order(at, order);
    // The rule's own error is greater where the poles are triple.
    const V error = (at.wanted == Wanted::second ? 72.0 : 8.0) * found.size;
    const Bounded<V> sum{select(found.size > 0x1p-900, found.sum, not_a_number),
                         product_of<Grade::full>(s.plus(-1), found.log_t), error};
    return settled(sum * reciprocal_gamma(shifted(s, 1)),
                   at.wanted == Wanted::second ? 10 * loose_error : loose_error);
  }
};

template <class Method, Lanes V>
NDFN_OUTLINED Mask<V> is_covered_by(Form form, const V& order, const V& variable) {
  const Point<V> at = point_at(form, Wanted::value, order, variable);
  return is_ordinary_point(at) & Method::covers(at);
}

template <class Method, Lanes V>
NDFN_OUTLINED V solved_by(const double* table, Form form, Wanted wanted, const V& order,
                          const V& variable) {
  const Point<V> at = point_at(form, wanted, order, variable);
  return Method::solve(table, at, order, is_ordinary_point(at) & Method::covers(at));
}

template <class Method, Form F, Wanted W>
struct PolylogRegion {
  static constexpr bool is_full_only = true;

  template <Grade G>
  __attribute__((always_inline)) static Table table() {
    return constants_table();
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V order, V variable) {
    return is_covered_by<Method>(F, order, variable);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V order, V variable) {
    return solved_by<Method>(table, F, W, order, variable);
  }
};

template <Lanes V>
NDFN_LANE Edges<V> polylog_edges(Form form, Wanted wanted, V order, V variable) {
  if (form == Form::fermi_dirac) {
    const V power = order + (1.0 - order_of(wanted));
    const V far = select(power > 0.0, V(infinity), select(power == 0.0, V(1.0), V(0.0)));
    Edges<V> edges = Edges<V>().at(variable == -infinity, 0.0).at(variable == infinity, far);
    if (wanted != Wanted::varying && any(order == infinity))
      edges = edges.at(order == infinity, exp_of_any<Grade::full>(variable));
    return edges.undefined(order <= -1.0);
  }
  const bool is_value = order_of(wanted) == 0;
  const V first_term = is_value ? variable : V(wanted == Wanted::first ? 1.0 : 0.0);
  return Edges<V>()
      .at(variable == -infinity, is_value ? -infinity : 0.0)
      .at((variable == 1.0) & (order <= 1.0 + order_of(wanted)), infinity)
      .at(wanted == Wanted::second ? order == infinity : (order == infinity) | (variable == 0.0),
          first_term)
      .undefined((order <= 0.0) | (variable > 1.0));
}

template <Form F, Wanted W>
struct Polylog : Kernel<2, PolylogRegion<BySeries, F, W>, PolylogRegion<BySommerfeld, F, W>,
                        PolylogRegion<ByTrapezoid, F, W>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V order, V variable) {
    return polylog_edges(F, W, order, variable);
  }
};

}  // namespace ndfn::math::polylog
