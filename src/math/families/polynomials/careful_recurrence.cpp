// A form by recurrence in the degree: the polynomials of parameters a and a + 1 in turn (DLMF
// 18.9.5, 18.9.6, 18.9.13 and 18.9.14). Unlike the three-term recurrence, this keeps a small z.
#include "math/families/polynomials/careful_methods.hpp"

namespace ndfn::math::polynomials {
namespace {

// Both terms share the exponent.
template <class T>
struct Terms {
  T value = 1;
  T other = 1;
  int exponent = 0;
};

template <class T>
Terms<T> recur(const Form<T>& form, bool confluent) {
  const T sum = form.a + form.b;
  const auto degree = static_cast<int>(form.degree);
  Terms<T> p;
  for (int step = 0; step < degree; ++step) {
    const LongDouble k = step;
    if (confluent) {
      p.value = ((form.a + k) * p.value - form.z * p.other) / (k + 1);
      p.other += p.value;
    } else {
      p.value = ((form.a + k) * p.value - (sum + 2 * k) * form.z * p.other) / (k + 1);
      // Dividing by a tiny a + b would make the first step's derivative cancel.
      p.other = step == 0 ? form.a + 1 - (sum + 1) * form.z
                          : ((sum + (2 * k + 1)) * p.value + (form.b + k) * p.other) / (sum + k);
    }
    if (std::fabs(value_of(p.other)) > 0x1p4000L) {
      p = {p.value * 0x1p-4000L, p.other * 0x1p-4000L, p.exponent + 4000};
    }
  }
  return p;
}

template <class T>
Scaled<T> factor_of(const Form<T>& form, Kind kind) {
  Scaled<T> factor{form.front};
  for (int step = 0; step < form.rising.count; ++step) {
    const LongDouble k = step;
    const T term = form.rising.start + form.rising.step * k;
    factor *= kind == Kind::gegenbauer ? term * (1 / (k + 0.5L)) : term;
  }
  return factor;
}

LongDouble wanted_part(LongDouble a) {
  return a;
}

LongDouble wanted_part(Dual a) {
  return a.derivative;
}

LongDouble unsigned_parts(LongDouble a) {
  return std::fabs(a);
}

Dual unsigned_parts(Dual a) {
  return {std::fabs(a.value), std::fabs(a.derivative)};
}

template <class T>
Recurred recurred(const Problem& problem, T alpha, T beta) {
  const Form<T> form = form_of<T>(problem, alpha, beta, problem.x);
  const Terms<T> p = recur(form, problem.is_confluent());
  const Scaled<T> factor = factor_of(form, problem.kind);
  const LongDouble result = wanted_part(factor.fraction * p.value);
  const LongDouble amplitude = wanted_part(unsigned_parts(factor.fraction) *
                                           (unsigned_parts(p.value) + unsigned_parts(p.other)));
  return {{result, factor.exponent + p.exponent}, std::fabs(result) < 0x1p-20L * amplitude};
}

}  // namespace

Recurred by_recurrence(const Problem& problem) {
  if (!problem.wants_parameter_derivative()) return recurred(problem, problem.alpha, problem.beta);
  return recurred(problem, Dual(problem.alpha, problem.derivative_of(Wanted::alpha)),
                  Dual(problem.beta, problem.derivative_of(Wanted::beta)));
}

}  // namespace ndfn::math::polynomials
