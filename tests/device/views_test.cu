// Views in a user's own kernel.
#include <ndfn/ndfn.hpp>
#include <utility>

#include "require_gpu.hpp"

namespace {

// y = 2 x at the odd positions, and its backward pass.
__global__ void double_odd(ndfn::DiffTensor<float> x, ndfn::WDiffTensor<float> y) {
  const std::int64_t i = threadIdx.x;
  const bool is_odd = i % 2 == 1;
  y.store_masked({i}, x.load_masked({i}, is_odd) + x(i), is_odd);
  if (is_odd) x.add_gradient({i}, 2 * y.load_gradient({i}));
}

}  // namespace

int main() {
  require_gpu();
  constexpr ndfn::Device gpu = ndfn::Device::cuda();
  const ndfn::Tensor<float> x({1, 2, 3, 4}, {4});
  auto y = ndfn::Tensor<float>::zeros({4});
  auto derivative = ndfn::Tensor<float>::zeros({4});
  double_odd<<<1, 4>>>(ndfn::DiffTensor<float>(x.view(gpu), derivative.view(gpu)),
                       ndfn::WDiffTensor<float>(y.view(gpu), x.view(gpu)));
  const bool is_right = y(2) == 0 && y(3) == 8 && derivative(0) == 0 && derivative(1) == 4;
  std::puts(is_right ? "views work in a kernel" : "views fail in a kernel");
  return is_right ? 0 : 1;
}
