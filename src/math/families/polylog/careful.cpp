// The methods of methods.hpp in long double.
#include "math/families/polylog/careful.hpp"

#include <vector>

#include "math/core/long_lane.hpp"
#include "math/families/gamma/careful_methods.hpp"
#include "math/families/polylog/kernel_polylog.hpp"
#include "math/families/summation/careful_differences.hpp"
#include "math/families/zeta/careful_methods.hpp"

namespace ndfn::math::polylog {
namespace {

LongDouble sommerfeld_weight(int k) {
  static const auto all = [] {
    std::array<LongDouble, sommerfeld_terms + 1> weights{};
    for (int i = 1; i <= sommerfeld_terms; ++i)
      weights[i] = (2 - std::ldexp(4.0L, -2 * i)) * zeta::riemann_zeta(2 * i);
    return weights;
  }();
  return all[k];
}

TrapezoidNode<LongDouble> node_at(LongDouble u) {
  const LongDouble v = std::exp(u);
  return {v, std::log(u > 48 ? u : std::log1p(v)), v / (1 + v)};
}

// The order is `base` + `whole`, which keeps its distance from the whole numbers.
struct Order {
  LongDouble base;
  int whole;

  LongDouble less(int n) const { return base + (whole - n); }
};

LongDouble by_series(const Point<LongLane>& at) {
  const LongDouble sum =
      power_sum(at, {true}, [](int k) { return std::log(static_cast<LongDouble>(k)); }).value;
  const bool is_second = first_term_of(at.form, at.wanted) == 2;
  const LongDouble halving = is_second ? at.s.value * std::numbers::ln2_v<LongDouble> : 0;
  if (at.form == Form::fermi_dirac)
    return (is_second ? -sum : sum) * std::exp((is_second ? 2 : 1) * at.m.value - halving);
  const LongDouble x = at.x.value;
  if (!is_second) return at.wanted == Wanted::value ? x * sum : sum;
  return sum * (at.wanted == Wanted::second ? 2 : x * x) * std::exp(-halving);
}

LongDouble by_sommerfeld(const Point<LongLane>& at, Order s) {
  const LongDouble m = at.m.value;
  const auto derivative = [&](int order) {
    const LongDouble sum =
        sommerfeld_sum<LongLane>(
            order, m, {true}, [&](int n) { return LongLane(s.less(n)); }, sommerfeld_weight)
            .value;
    const LongDouble reflected = (order == 1 ? 1 : -1) * cos_pi(s.less(0)) * std::exp(-m);
    return sum * std::exp(s.less(order) * std::log(m) - gamma::log_gamma(s.less(-1))) + reflected;
  };
  const int order = order_of(at.wanted);
  if (at.form == Form::fermi_dirac) return derivative(order);
  return order == 0   ? -derivative(0)
         : order == 1 ? -derivative(1) / at.x.value
                      : (derivative(1) - derivative(2)) / at.x.value / at.x.value;
}

LongDouble by_trapezoid(const Point<LongLane>& at, Order s) {
  constexpr double step = 0.375;
  const auto [sum, log_t, size] =
      trapezoid_sum(at, {true}, step, [](int k) { return node_at(k * LongDouble{step}); });
  return sum.value * std::exp(s.less(1) * log_t.value - gamma::log_gamma(s.less(-1)));
}

// Beside s = 0 and 1, Fermi and Dirac's second derivative can be far smaller than the integral's
// terms. It is then its value at that whole s, plus a part that is interpolated in s.
LongDouble beside_whole(Order s, int whole, LongDouble m, LongDouble at_whole) {
  constexpr std::array nodes{-0x1p-12L, -0x1p-13L, 0x1p-13L, 0x1p-12L};
  const LongDouble gap = s.less(whole);
  LongDouble rest = 0;
  for (const LongDouble node : nodes) {
    LongDouble weight = gap / node;
    for (const LongDouble other : nodes)
      weight *= other == node ? 1 : (gap - other) / (node - other);
    const Point<LongLane> at{Form::fermi_dirac, Wanted::second, whole + node, -std::exp(m), m};
    rest += weight * (by_trapezoid(at, {node, whole}) - at_whole);
  }
  return at_whole + rest;
}

LongDouble solved(Form form, Wanted wanted, Order order, LongDouble variable,
                  LongDouble first_term_reach = 0) {
  const LongDouble s = order.less(0);
  const bool is_fermi = form == Form::fermi_dirac;
  const LongDouble m = is_fermi ? variable : std::log(std::fmax(std::fabs(variable), 0x1p-1200L));
  const Point<LongLane> at{form, wanted,
                           s,    is_fermi ? -std::exp(std::clamp(m, -5000.0L, 5000.0L)) : variable,
                           m,    first_term_reach};
  if (any(suits_series(at.s, at.m))) return by_series(at);
  if (any(suits_sommerfeld(at.s, at.x, at.m))) return by_sommerfeld(at, order);
  // It is over e^(0.8 m) for an s over m / 2.
  if (m > 1000) return infinity;
  if (is_fermi && wanted == Wanted::second) {
    const LongDouble density = 0.25L / std::pow(std::cosh(m / 2), 2);
    if (m > 4 && std::fabs(order.less(1)) < 0x1p-14L) return beside_whole(order, 1, m, density);
    if (std::fabs(m) < 1 && std::fabs(s) < 0x1p-14L)
      return beside_whole(order, 0, m, -density * std::tanh(m / 2));
  }
  return by_trapezoid(at, order);
}

std::optional<double> edge_at(Form form, Wanted wanted, double order, double variable) {
  if (std::isnan(order) || std::isnan(variable)) return not_a_number;
  const Edges<OneLane> edges = polylog_edges<OneLane>(form, wanted, order, variable);
  return any(edges.settled) ? std::optional(edges.value.value) : std::nullopt;
}

}  // namespace

Table constants_table() {
  static const std::vector<double> constants = [] {
    std::vector<double> all(nodes_start);
    for (int k = 1; k <= series_terms; ++k) all[k] = std::log(k);
    for (int k = 1; k <= sommerfeld_terms; ++k)
      all[weights_start + k] = static_cast<double>(sommerfeld_weight(k));
    for (int k = lowest_node; k <= highest_node; ++k) {
      const auto [v, log_t, rate] = node_at(k * LongDouble{node_step});
      for (const LongDouble part : {v, log_t, rate}) all.push_back(static_cast<double>(part));
    }
    return all;
  }();
  return table_of(constants);
}

double careful_polylog(Form form, Wanted wanted, double order, double variable) {
  if (const auto edge = edge_at(form, wanted, order, variable)) return *edge;
  // Differences allow any constant to be left in.
  if (wanted == Wanted::varying) wanted = Wanted::value;
  if (form == Form::fermi_dirac)
    return static_cast<double>(solved(form, wanted, {order, 1}, variable));
  if (variable < 1 || order > 60)
    return static_cast<double>(solved(form, wanted, {order, 0}, variable));
  const LongDouble lowest = zeta::zeta_less_one(LongDouble{order} - order_of(wanted));
  return static_cast<double>(wanted == Wanted::second ? lowest - zeta::zeta_less_one(order - 1.0L)
                                                      : lowest + 1);
}

double careful_polylog_in_order(Form form, double order, double variable) {
  const bool is_fermi = form == Form::fermi_dirac;
  if (const auto edge = edge_at(form, Wanted::value, order, variable)) {
    return std::isfinite(*edge)                           ? 0
           : std::isinf(variable) && std::isfinite(order) ? *edge
                                                          : not_a_number;
  }
  if (!is_fermi && variable == 1) return static_cast<double>(zeta::riemann_zeta_derivative(order));
  const LongDouble s = order + (is_fermi ? 1.0L : 0);
  const LongDouble m = is_fermi ? variable : std::log(std::fabs(LongDouble{variable}));
  const auto moved = [&](LongDouble move) {
    return solved(form, Wanted::varying, {order + move, is_fermi ? 1 : 0}, variable, s + 1);
  };
  // The function is smooth through s = 0, and so are the methods.
  const LongDouble step = 0x1p-7L / (2 + std::log1p(std::fmax(m, 0)) -
                                     (variable > 0 && !is_fermi ? std::log1p(-variable) : 0));
  const LongDouble value = moved(0);
  if (value == 0 || std::isinf(value) || s > 0x1p50L)
    return std::fabs(value) < 1 ? 0 : static_cast<double>(m > s ? value : not_a_number);
  return static_cast<double>(summation::differenced(moved, {step, 1, 1, 0x1p-60L}));
}

}  // namespace ndfn::math::polylog
