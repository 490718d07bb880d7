#include "math/families/fallback/kernel_list.hpp"
#include "math/second_rules.hpp"

namespace ndfn::math {

KernelByIsa fallback_kernel(std::size_t arity) {
  using fallback::Kernels;
  using fallback::OnlyNan;
  constexpr std::array kernels{Kernels::of<OnlyNan<1>>(), Kernels::of<OnlyNan<2>>(),
                               Kernels::of<OnlyNan<3>>(), Kernels::of<OnlyNan<4>>()};
  return kernels.at(arity - 1);
}

}  // namespace ndfn::math
