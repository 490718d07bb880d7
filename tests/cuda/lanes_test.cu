// The kernels' own source, compiled by nvcc through the one-lane type, gives the CPU's bits.
#include <cuda_runtime.h>

#include <bit>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

#include "../unit/kernel_lists.hpp"
#include "math/block_evaluator.hpp"

namespace {

using namespace ndfn::math;

constexpr std::size_t count = 1 << 17;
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

struct Columns {
  const double* starts[max_arity];
};

template <class K, Grade G>
__global__ void apply(ElementEvaluatorOf<K> kernel, Columns columns, double* out) {
  const std::size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto outcome =
      evaluate_one<G>(kernel, columns.starts, i, std::make_index_sequence<K::arity>{});
  out[i] = any(outcome.accepted) ? outcome.value.value : not_a_number;
}

// Half from the working range, and half from well beyond it.
std::vector<double> column_of(const Argument& argument, std::mt19937_64& random) {
  std::vector<double> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double inside = std::uniform_real_distribution(argument.low, argument.high)(random);
    const double beyond = argument.whole
                              ? static_cast<double>(random() % 200)
                              : std::exp2(std::uniform_real_distribution(-8.0, 24.0)(random));
    values[i] = i % 2 == 1 ? beyond : argument.whole ? std::rint(inside) : inside;
  }
  return values;
}

// `out` has what the device gave, with NaN for the lanes that it declined.
bool matches_host(const Function& function, Grade grade, const BlockArguments& arguments,
                  const double* out) {
  check(cudaGetLastError());
  std::vector<double> device(count);
  check(cudaMemcpy(device.data(), out, count * sizeof(double), cudaMemcpyDeviceToHost));

  bool same = true;
  for (const Target target : supported_targets()) {
    if (target == Target::baseline) continue;  // It does not fuse.
    std::vector<double> host(count);
    BlockEvaluator evaluator(target, count);
    evaluator.evaluate(function, grade, arguments, host.data(), count);
    std::int64_t declined = 0;
    std::int64_t different = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (std::isnan(device[i])) {
        ++declined;
      } else if (std::bit_cast<std::uint64_t>(device[i]) != std::bit_cast<std::uint64_t>(host[i])) {
        ++different;
      }
    }
    std::printf("%s, %s grade, against %s: %ld differ, %ld declined\n", function.name.data(),
                grade == Grade::single ? "single" : "full", name_of(target).data(), different,
                declined);
    same = same && different == 0 && declined == evaluator.careful_count();
  }
  return same;
}

// The same arguments on both sides, and room on the device for the results.
struct Sample {
  explicit Sample(const Function& function) {
    std::mt19937_64 random(1);
    for (std::size_t a = 0; a < function.arguments.size(); ++a) {
      values[a] = column_of(function.arguments[a], random);
      host[a] = values[a].data();
      device.starts[a] = upload(host[a], count);
    }
    out = upload(host[0], count);
  }

  std::vector<double> values[max_arity];
  BlockArguments host{};
  Columns device{};
  double* out = nullptr;
};

template <class K, Grade G>
bool agrees(const Function& function, const Sample& sample) {
  const ElementEvaluatorOf<K> kernel([](Table table) { return upload(table.data, table.size); });
  apply<K, G><<<count / threads_per_block, threads_per_block>>>(kernel, sample.device, sample.out);
  return matches_host(function, G, sample.host, sample.out);
}

}  // namespace

int main() {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("skipped: there is no GPU");
    return skipped;
  }
  bool same = true;
  for_each_kernel([&](auto kernel, const Function& function) {
    const Sample sample(function);
    same &= agrees<decltype(kernel), Grade::single>(function, sample);
    same &= agrees<decltype(kernel), Grade::full>(function, sample);
  });
  return same ? 0 : 1;
}
