// The kernels' own source, compiled by nvcc through the one-lane type, gives the CPU's bits.
#include <cuda_runtime.h>

#include <bit>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

#include "math/bessel/whole_order.hpp"
#include "math/block_evaluator.hpp"
#include "math/element.hpp"

namespace {

using namespace ndfn::math;

constexpr std::size_t count = 1 << 20;
constexpr unsigned threads_per_block = 256;
constexpr int skipped = 77;

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::printf("CUDA: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

// The memory lasts as long as the test.
double* upload(const double* values, std::size_t size) {
  double* copy = nullptr;
  if (size == 0) return copy;
  check(cudaMalloc(&copy, size * sizeof(double)));
  check(cudaMemcpy(copy, values, size * sizeof(double), cudaMemcpyHostToDevice));
  return copy;
}

template <class K, Grade G>
__global__ void apply(ElementEvaluatorOf<K> kernel, const double* n, const double* x, double* out) {
  const std::size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto outcome = kernel.template evaluate<G>(n[i], x[i]);
  out[i] = any(outcome.accepted) ? outcome.value.value : not_a_number;
}

template <class K, Grade G>
bool agrees(const char* name, const std::vector<double>& n, const std::vector<double>& x) {
  const ElementEvaluatorOf<K> kernel([](Table table) { return upload(table.data, table.size); });
  double* out = upload(x.data(), count);
  apply<K, G><<<count / threads_per_block, threads_per_block>>>(kernel, upload(n.data(), count),
                                                                upload(x.data(), count), out);
  check(cudaGetLastError());
  std::vector<double> device(count);
  check(cudaMemcpy(device.data(), out, count * sizeof(double), cudaMemcpyDeviceToHost));

  bool same = true;
  for (const Target target : supported_targets()) {
    if (target == Target::baseline) continue;  // It does not fuse.
    std::vector<double> host(count);
    BlockEvaluator evaluator(target, count);
    evaluator.evaluate(*find_function(name), G, {n.data(), x.data()}, host.data(), count);
    std::int64_t declined = 0;
    std::int64_t different = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (std::isnan(device[i])) {
        ++declined;
      } else if (std::bit_cast<std::uint64_t>(device[i]) != std::bit_cast<std::uint64_t>(host[i])) {
        ++different;
      }
    }
    std::printf("%s, %s grade, against %s: %ld differ, %ld declined\n", name,
                G == Grade::single ? "single" : "full", name_of(target).data(), different,
                declined);
    same = same && different == 0 && declined == evaluator.careful_count();
  }
  return same;
}

}  // namespace

int main() {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("skipped: there is no GPU");
    return skipped;
  }
  std::mt19937_64 random(1);
  std::vector<double> n(count);
  std::vector<double> x(count);
  for (std::size_t i = 0; i < count; ++i) {
    n[i] = static_cast<double>(random() % (i % 2 == 0 ? 16 : 200));
    x[i] = std::exp2(std::uniform_real_distribution(-8.0, 12.0)(random));
  }
  const bool results[] = {
      agrees<bessel::Yn, Grade::single>("yn", n, x), agrees<bessel::Yn, Grade::full>("yn", n, x),
      agrees<bessel::Jn, Grade::single>("jn", n, x), agrees<bessel::Jn, Grade::full>("jn", n, x)};
  return results[0] && results[1] && results[2] && results[3] ? 0 : 1;
}
