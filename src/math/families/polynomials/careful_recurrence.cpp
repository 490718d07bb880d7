// A form by recurrence in the degree: the polynomials of parameters a and a + 1 in turn (DLMF
// 18.9.5, 18.9.6, 18.9.13 and 18.9.14). Unlike the three-term recurrence, this keeps a small z.
#include "math/families/polynomials/careful_methods.hpp"

namespace ndfn::math::polynomials {
namespace {

// The polynomials of parameters a and a + 1, times 2^exponent. They are not two BinaryScaled
// numbers, because each step adds them and so needs them on one scale.
template <class T>
struct Terms {
  T p = 1;
  T q = 1;
  int exponent = 0;
};

// With p_k and q_k for the two polynomials of degree k, and s = a + b:
//
//   Jacobi     (k + 1) p_(k+1) = (a + k) p_k - (s + 2 k) z q_k
//              (s + k) q_(k+1) = (s + 2 k + 1) p_(k+1) + (b + k) q_k
//   Laguerre   (k + 1) p_(k+1) = (a + k) p_k - z q_k
//              q_(k+1) = p_(k+1) + q_k
template <class T>
Terms<T> recur(const Form<T>& form, bool confluent) {
  const T s = form.a + form.b;
  const auto degree = static_cast<int>(form.degree);
  Terms<T> at;
  for (int step = 0; step < degree; ++step) {
    const LongDouble k = step;
    if (confluent) {
      at.p = ((form.a + k) * at.p - form.z * at.q) / (k + 1);
      at.q += at.p;
    } else {
      at.p = ((form.a + k) * at.p - (s + 2 * k) * form.z * at.q) / (k + 1);
      // Dividing by a tiny a + b would make the first step's derivative cancel.
      at.q = step == 0 ? form.a + 1 - (s + 1) * form.z
                       : ((s + (2 * k + 1)) * at.p + (form.b + k) * at.q) / (s + k);
    }
    if (std::fabs(value_of(at.q)) > 0x1p4000L) {
      at = {at.p * 0x1p-4000L, at.q * 0x1p-4000L, at.exponent + 4000};
    }
  }
  return at;
}

template <class T>
BinaryScaled<T> factor_of(const Form<T>& form, Kind kind) {
  BinaryScaled<T> factor{form.multiplier};
  for (int step = 0; step < form.rising.count; ++step) {
    const LongDouble k = step;
    const T term = form.rising.start + form.rising.step * k;
    factor *= kind == Kind::gegenbauer ? term * (1 / (k + 0.5L)) : term;
  }
  return factor;
}

template <class T>
Recurred recurred(const Problem& problem, T alpha, T beta) {
  const Form<T> form = form_of<T>(problem, alpha, beta, problem.x);
  const Terms<T> at = recur(form, problem.is_confluent());
  const BinaryScaled<T> scale = factor_of(form, problem.kind);
  const LongDouble result = wanted_part(scale.factor * at.p);
  const LongDouble amplitude =
      wanted_part(abs_parts(scale.factor) * (abs_parts(at.p) + abs_parts(at.q)));
  return {{result, scale.exponent + at.exponent}, std::fabs(result) < 0x1p-20L * amplitude};
}

}  // namespace

Recurred by_recurrence(const Problem& problem) {
  if (!is_in_a_parameter(problem.part)) return recurred(problem, problem.alpha, problem.beta);
  return recurred(problem, problem.dual_alpha<LongDouble>(), problem.dual_beta<LongDouble>());
}

}  // namespace ndfn::math::polynomials
