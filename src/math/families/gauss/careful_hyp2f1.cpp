// Gauss's function in ball arithmetic: by the cheapest of the series in kernel_gauss_series.hpp and
// kernel_gauss_connection.hpp, and from the saddles of Euler's integral where those are too long.
#include <algorithm>

#include "math/families/gauss/careful.hpp"
#include "math/families/gauss/kernel_hyp2f1.hpp"
#include "math/families/summation/careful_edges.hpp"
#include "math/families/summation/careful_saddles.hpp"
#include "math/families/summation/careful_series.hpp"

namespace ndfn::math::gauss {
namespace {

struct Gauss {
  Ball a;
  Ball b;
  Ball c;

  Ball excess() const { return c - a - b; }
  Gauss by_euler() const { return {c - a, c - b, c}; }
  bool is_polynomial() const { return is_pole(a) || is_pole(b); }
  // Of a polynomial, so that its degree is -a.
  Gauss ordered() const {
    return is_pole(a) && !(is_pole(b) && (b - a).rough() > 0) ? *this : Gauss{b, a, c};
  }
  PowerSeries at(const Ball& z, const Ball& divisor = 1) const {
    return {{a, b}, {c, 1}, z, divisor};
  }
  Found at_one(const Effort& effort) const {
    return effort.gamma(c) * effort.gamma(excess()) * effort.over_gamma(c - a) *
           effort.over_gamma(c - b);
  }
};

Found sign_of_power(const Ball& whole) {
  return exactly((whole * 0.5L).is_whole() ? 1 : -1);
}

// (p)_n for a whole n >= 0.
Found rising(const Ball& p, const Ball& n, const Effort& effort) {
  if (!is_pole(p)) return effort.gamma(p + n) * effort.over_gamma(p);
  return sign_of_power(n) * effort.gamma(1 - p) * effort.over_gamma(1 - p - n);
}

// (p)_n / (c)_n, with the degree and the c of an ordered polynomial.
Found rising_over_c(const Ball& p, const Gauss& f, const Effort& effort) {
  const Found below = rising(f.c, -f.a, effort);
  if (!below) return std::nullopt;
  return effort.over(rising(p, -f.a, effort), below->factor) * Term{1, -below->exponent};
}

// F(w) from the series in y = 1 - w = above / below.
Found connected(const Gauss& f, const Ball& above, const Ball& below, const Effort& effort) {
  const auto formula = [&](const Effort& with, const Ball& move) -> Found {
    const Gauss g{f.a, f.b, f.c + move};
    const Ball s = g.excess();
    const Found first = sum_of(Gauss{g.a, g.b, 1 - s}.at(above, below), with);
    const Found second =
        first ? sum_of(Gauss{g.c - g.a, g.c - g.b, 1 + s}.at(above, below), with) : first;
    if (!second) return std::nullopt;
    return with.gamma(g.c) *
           with.sum(first * with.gamma(s) * with.over_gamma(g.c - g.a) * with.over_gamma(g.c - g.b),
                    second * with.gamma(-s) * with.over_gamma(g.a) * with.over_gamma(g.b) *
                        with.power(above, s) * with.power(below, -s));
  };
  if (!f.excess().is_whole()) return formula(effort, 0);
  // Moving c would spoil a series that ends.
  if (f.by_euler().is_polynomial()) return std::nullopt;
  return effort.limit_of(formula, fineness(f.c) + fineness(f.c - f.a) + fineness(f.c - f.b));
}

// Its sign is that of its leading power of 1 - x.
Found beside_pole_at_one(const Gauss& f, const Effort& effort) {
  return infinite(effort.gamma(f.c) * effort.over_gamma(f.a) * effort.over_gamma(f.b));
}

// For x > 1, from the value of a polynomial.
template <class Polynomial>
Found as_rational(const Gauss& f, double x, const Effort& effort, Polynomial polynomial) {
  if (f.is_polynomial()) return polynomial(f.ordered());
  if (!f.by_euler().is_polynomial() || !f.excess().is_whole()) return std::nullopt;
  return polynomial(f.by_euler().ordered()) * effort.power(Ball(x) - 1, f.excess()) *
         sign_of_power(f.excess());
}

Found by_series(const Gauss& f, double x, const Effort& effort) {
  const Ball rest = Ball(1) - x;
  if (x == 1 && f.is_polynomial()) {
    // Chu and Vandermonde's sum (DLMF 15.4.24).
    return rising_over_c(f.c - f.ordered().b, f.ordered(), effort);
  }
  if (x == 1) return f.excess().rough() > 0 ? f.at_one(effort) : beside_pole_at_one(f, effort);
  if (x > 1)
    return as_rational(f, x, effort, [&](const Gauss& g) { return sum_of(g.at(x), effort); });
  if (is_pole(f.c)) return sum_of(f.at(x), effort);
  const Gauss first = x < 0 ? Gauss{f.a, f.c - f.b, f.c} : f;
  const Ball power = x < 0 ? -f.a : Ball();
  const Ball divisor = x < 0 ? -rest : Ball(1);
  std::vector<std::pair<PowerSeries, Ball>> forms{
      {first.at(x, divisor), power}, {first.by_euler().at(x, divisor), x < 0 ? -f.b : f.excess()}};
  if (x < 0 && (x > -1 || f.is_polynomial())) forms.emplace_back(f.at(x), 0);
  const auto beside_one = [&] {
    return connected(first, x < 0 ? Ball(1) : rest, x < 0 ? rest : Ball(1), effort) *
           effort.power(rest, power);
  };
  const bool is_far =
      (x > 0.9 || x < -9) && !first.is_polynomial() && !first.by_euler().is_polynomial();
  if (Found found = is_far ? beside_one() : std::nullopt) return found;
  std::vector<double> work;
  work.reserve(forms.size());
  for (const auto& form : forms) work.push_back(work_for(form.first, effort));
  const auto least = std::min_element(work.begin(), work.end());
  if (const auto& [series, its_power] = forms[least - work.begin()]; std::isfinite(*least)) {
    if (const Found sum = sum_of(series, effort)) return sum * effort.power(rest, its_power);
  }
  return !is_far && (x > 0.5 || x < -1) ? beside_one() : std::nullopt;
}

// For x > 1, Euler's integral has a part on each side of t = 1 / x.
Found polynomial_by_saddles(const Gauss& f, double x, const Effort& effort) {
  const Ball n = -f.a;
  const Ball other = f.c - f.b;
  const Ball beyond = Ball(x) - 1;
  const Found near = euler_integral(f.b, n + 1, other - 1, beyond, 1, effort) *
                     effort.over_gamma(other) * effort.power(x, -f.b);
  const Found far = euler_integral(other, n + 1, f.b - 1, 1, beyond, effort) *
                    effort.over_gamma(f.b) * effort.power(beyond, other + n) *
                    effort.power(x, -other) * sign_of_power(n);
  return effort.sum(near, far) * effort.gamma(f.c) * effort.gamma(n + 1);
}

Found by_saddles(const Gauss& f, double x, const Effort& effort) {
  if (x == 1 || is_pole(f.c)) return std::nullopt;
  if (x > 1) {
    return as_rational(f, x, effort,
                       [&](const Gauss& g) { return polynomial_by_saddles(g, x, effort); });
  }
  const Ball rest = Ball(1) - x;
  if (x > 0) return euler_integral(f.b, f.c - f.b, -f.a, rest, x, effort) * effort.gamma(f.c);
  return euler_integral(f.c - f.b, f.b, -f.a, 1, -x, effort) * effort.gamma(f.c) *
         effort.power(rest, -f.a);
}

// From the leading power of -x, and its factor (DLMF 15.8.2, 15.8.6).
Found at_infinity(const Gauss& f, double x, const Effort& effort) {
  if (is_zero(f.a) || is_zero(f.b)) return exactly(1);
  if (f.is_polynomial()) {
    const Gauss g = f.ordered();
    return infinite(rising_over_c(g.b, g, effort) * sign_of_power(x > 0 ? g.a : Ball()));
  }
  if (f.by_euler().is_polynomial()) {
    const Gauss g = f.by_euler().ordered();
    if (x > 0 && !f.excess().is_whole()) return std::nullopt;
    return (f.excess() - g.a).rough() < 0 ? exactly(0) : infinite(rising_over_c(g.b, g, effort));
  }
  if (x > 0) return std::nullopt;
  const auto [low, high] = (f.b - f.a).rough() >= 0 ? std::pair(f.a, f.b) : std::pair(f.b, f.a);
  if (low.rough() > 0) return exactly(0);
  return infinite(effort.gamma(f.c) * effort.over_gamma(high) * effort.over_gamma(f.c - low));
}

template <class At>
Methods methods_at(double x, At at) {
  if (std::isinf(x)) {
    return {
        [=](const Effort& effort, const Ball& move) { return at_infinity(at(move), x, effort); },
        nullptr};
  }
  const auto by = [=](auto gauss) -> Method {
    return [=](const Effort& effort, const Ball& move) {
      const Gauss f = at(move);
      // From 1 on, the result may be infinite, or defined only at certain parameters.
      if (x >= 1) return gauss(f, x, effort);
      return effort.about_one(f.a, 1, [&](const Ball& a) {
        return effort.about_one(f.b, 1, [&](const Ball& b) {
          return effort.about_one(f.c, -1, [&](const Ball& c) {
            return gauss({a, b, c}, x, effort);
          });
        });
      });
    };
  };
  return {by(by_series), by(by_saddles)};
}

}  // namespace

template <int Order>
double careful_hyp2f1(double a, double b, double c, double x) {
  if (const auto edge = edge_of<Hyp2f1<Order>>(a, b, c, x)) return *edge;
  if (!std::isfinite(LongDouble{a} + b + c)) return not_a_number;
  if (Order > 0 && (x > 1 || std::isinf(x)) && std::isnan(careful_hyp2f1<0>(a, b, c, x)))
    return not_a_number;
  Ball above = 1;
  Ball below = 1;
  for (int k = 0; k < Order; ++k) {
    above = above * (Ball(a) + k) * (Ball(b) + k);
    below = below * (Ball(c) + k);
  }
  const Methods raised = methods_at(x, [&](const Ball& /*move*/) {
    return Gauss{Ball(a) + Order, Ball(b) + Order, Ball(c) + Order};
  });
  return value_by(raised.times(exactly(quotient(above, below, 2))));
}

template <int Index>
double careful_hyp2f1_in(double a, double b, double c, double x) {
  const auto edge = edge_of<Hyp2f1<0>>(a, b, c, x);
  const bool is_finite = std::isfinite(LongDouble{a} + b + c + x);
  if (edge && std::isnan(*edge)) return *edge;
  if (x == 0 || (Index != 0 && a == 0) || (Index != 1 && b == 0)) return 0;
  if (!is_finite) return edge && std::isfinite(*edge) && a * b != 0 ? 0 : not_a_number;
  // The function must be defined on both sides.
  const LongDouble ending = Index == 0   ? b
                            : Index == 1 ? a
                                         : std::fmax(a <= 0 && is_whole(a) ? a : -infinity,
                                                     b <= 0 && is_whole(b) ? b : -infinity);
  const bool still_ends = ending <= 0 && is_whole(ending);
  const bool has_pole = c <= 0 && is_whole(c);
  if ((x > 1 && !still_ends) || (has_pole && !(still_ends && ending >= c))) return not_a_number;
  if (has_pole && std::isnan(careful_hyp2f1<0>(a, b, c, x))) return not_a_number;
  const LongDouble excess = (Ball(c) - a - b).rough();
  if (x == 1 && !still_ends && excess <= 0) return not_a_number;
  LongDouble reach = x == 1 && !still_ends ? excess : infinity;
  if (Index == 2) reach = std::fmin(reach, c > 0 ? c : has_pole ? 1 : std::fabs(c - std::rint(c)));
  const Methods moved = methods_at(x, [&](const Ball& move) {
    return Gauss{a + (Index == 0 ? move : 0), b + (Index == 1 ? move : 0),
                 c + (Index == 2 ? move : 0)};
  });
  return derivative_by(moved, reach,
                       std::fabs(Index == 0   ? a
                                 : Index == 1 ? b
                                              : c),
                       are_simple({a, b, c, x}));
}

template double careful_hyp2f1<0>(double, double, double, double);
template double careful_hyp2f1<1>(double, double, double, double);
template double careful_hyp2f1<2>(double, double, double, double);
template double careful_hyp2f1_in<0>(double, double, double, double);
template double careful_hyp2f1_in<1>(double, double, double, double);
template double careful_hyp2f1_in<2>(double, double, double, double);

}  // namespace ndfn::math::gauss
