// The kernels that the tests run through the one-lane type, on the host and on a GPU.
#pragma once

#include <stdexcept>

#include "math/bessel/whole_order.hpp"
#include "math/element.hpp"
#include "math/elementary/kernels.hpp"
#include "math/function.hpp"
#include "math/information/kernels.hpp"

namespace ndfn::math {

// The table's entry that has this kernel, hidden or not.
template <class K>
const Function& function_with() {
  for (const Family& family : families()) {
    for (const auto* functions : {&family.functions, &family.hidden}) {
      for (const Function& function : *functions) {
        if (function.kernel == kernel_of<K>()) return function;
      }
    }
  }
  throw std::logic_error("a kernel is not in the table");
}

template <class... K>
struct KernelList {};

using OneLaneKernels = KernelList<
    bessel::Jn, bessel::Yn, elementary::Sin, elementary::Cos, elementary::Tan, elementary::Sinpi,
    elementary::Cospi, elementary::Asin, elementary::Acos, elementary::Atan, elementary::Atan2,
    elementary::Sinh, elementary::Cosh, elementary::Tanh, elementary::Asinh, elementary::Acosh,
    elementary::Atanh, elementary::Exp, elementary::Exp2, elementary::Exp10, elementary::Expm1,
    elementary::Log, elementary::Log2, elementary::Log10, elementary::Log1p, elementary::Logaddexp,
    elementary::Sqrt, elementary::Rsqrt, elementary::Cbrt, elementary::Hypot, elementary::Pow,
    elementary::Atan2Slope, elementary::HypotSlope, elementary::PowSlope, information::Expit,
    information::LogExpit, information::Logit, information::Exprel, information::Sinc,
    information::Entr, information::Xlogy, information::Xlog1py, information::RelEntr,
    information::KlDiv, information::Boxcox, information::InvBoxcox, information::Huber,
    information::PseudoHuber, information::ExprelSlope, information::SincSlope,
    information::LogRatio, information::RelEntrSlope, information::BoxcoxLmbdaSlope,
    information::InvBoxcoxSlope>;

template <Grade G, class K>
NDFN_LANE Outcome<OneLane> evaluate_one(const ElementEvaluatorOf<K>& kernel, double first,
                                        double second) {
  if constexpr (K::arity == 1) {
    return kernel.template evaluate<G>(first);
  } else {
    return kernel.template evaluate<G>(first, second);
  }
}

}  // namespace ndfn::math
