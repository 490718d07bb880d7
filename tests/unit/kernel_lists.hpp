// The kernels that the tests run through the one-lane type, on the host and on a GPU.
#pragma once

#include <stdexcept>
#include <utility>

#include "math/airy/kernels.hpp"
#include "math/bessel/kernels.hpp"
#include "math/distributions/kernels.hpp"
#include "math/element.hpp"
#include "math/elementary/kernels.hpp"
#include "math/elliptic/kernels.hpp"
#include "math/erf/kernels.hpp"
#include "math/function.hpp"
#include "math/gamma/kernels.hpp"
#include "math/incomplete/kernels.hpp"
#include "math/information/kernels.hpp"
#include "math/integrals/kernels.hpp"
#include "math/lambert/kernels.hpp"
#include "math/modified_bessel/kernels.hpp"
#include "math/polynomials/kernels.hpp"
#include "math/zeta/kernels.hpp"

namespace ndfn::math {

// The table's entry that has this kernel, hidden or not.
inline const Function& function_with(const KernelByTarget& kernel) {
  for (const Family& family : families()) {
    for (const auto* functions : {&family.functions, &family.hidden}) {
      for (const Function& function : *functions) {
        if (function.kernel == kernel) return function;
      }
    }
  }
  throw std::logic_error("a kernel is not in the table");
}

template <class K>
concept HasRegions = requires {
  typename K::Regions;
};

template <class... K, class Visit>
void visit_kernels(KernelList<K...> list, const Visit& visit) {
  const auto visit_one = [&]<class One>(One kernel) {
    if constexpr (HasRegions<One>) visit(kernel, function_with(list.template of<One>()));
  };
  (visit_one(K{}), ...);
}

// Calls visit(kernel, entry) for every kernel that is a list of regions, outside the basic family.
template <class Visit>
void for_each_kernel(const Visit& visit) {
  visit_kernels(airy::Kernels{}, visit);
  visit_kernels(bessel::Kernels{}, visit);
  visit_kernels(distributions::Kernels{}, visit);
  visit_kernels(elementary::Kernels{}, visit);
  visit_kernels(elliptic::Kernels{}, visit);
  visit_kernels(erf::Kernels{}, visit);
  visit_kernels(gamma::Kernels{}, visit);
  visit_kernels(incomplete::Kernels{}, visit);
  visit_kernels(information::Kernels{}, visit);
  visit_kernels(integrals::Kernels{}, visit);
  visit_kernels(lambert::Kernels{}, visit);
  visit_kernels(modified_bessel::Kernels{}, visit);
  visit_kernels(polynomials::Kernels{}, visit);
  visit_kernels(zeta::Kernels{}, visit);
}

template <Grade G, class Evaluator, std::size_t... A>
NDFN_LANE Outcome<OneLane> evaluate_one(const Evaluator& kernel, const double* const* columns,
                                        std::size_t i, std::index_sequence<A...> /*args*/) {
  return kernel.template evaluate<G>(columns[A][i]...);
}

}  // namespace ndfn::math
