// The kernels' methods in long double, and the limits at infinity.
#include "math/families/complex_integrals/careful.hpp"

#include <algorithm>

#include "math/core/complex/long_lane.hpp"
#include "math/families/complex_integrals/kernel_hyperbolic.hpp"
#include "math/families/complex_integrals/kernel_lambert.hpp"

namespace ndfn::math::complex_integrals {
namespace {

// An infinite part becomes one so large that the terms which fade are 0 in a double.
template <class K, class F>
std::complex<double> integral(const double* z) {
  constexpr LongDouble far = 1e400L;
  const auto edges = complex_edges_of<K>(LongLane(z[0]), LongLane(z[1]));
  if (any(edges.accepted)) return as_result(edges.value);
  if (std::isinf(z[0]) && std::isinf(z[1])) return complex_nan;
  const LongLane x = std::clamp<LongDouble>(z[0], -far, far);
  const LongLane y = std::clamp<LongDouble>(z[1], -far, far);
  return as_result(any(suits_series(F::as_exp1(LongComplex{x, y})))
                       ? ByMethod<F, true>::evaluate(x, y)
                       : ByMethod<F, false>::evaluate(x, y));
}

}  // namespace

std::complex<double> careful_exp1(const double* z) {
  return integral<Exp1, DecayingIntegral>(z);
}

std::complex<double> careful_expi(const double* z) {
  return integral<Expi, GrowingIntegral>(z);
}

std::complex<double> careful_shi(const double* z) {
  return integral<Shi, PairedIntegral<Form::shi>>(z);
}

std::complex<double> careful_chi(const double* z) {
  return integral<Chi, PairedIntegral<Form::chi>>(z);
}

std::complex<double> careful_ci(const double* z) {
  return integral<Ci, PairedIntegral<Form::ci>>(z);
}

std::complex<double> careful_lambert(const double* args) {
  const LongLane x = args[0];
  const LongLane y = args[1];
  const LongLane k = args[2];
  const auto edges = complex_edges_of<Lambert>(x, y, k);
  if (any(edges.accepted)) return as_result(edges.value);
  if (std::isinf(args[0]) || std::isinf(args[1]))
    return {infinity, std::atan2(args[1], args[0]) + 2 * std::numbers::pi * args[2]};
  return as_result(AnyBranch::evaluate(x, y, k));
}

}  // namespace ndfn::math::complex_integrals
