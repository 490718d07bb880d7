// Times yn on arrays that are on the GPU already, beside libdevice's ynf and yn.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ndfn/ndfn.hpp>
#include <random>
#include <utility>

#include "require_gpu.hpp"

namespace {

constexpr std::int64_t count = 1 << 26;
constexpr int rounds = 7;
constexpr int threads_per_block = 256;
constexpr ndfn::Device gpu = ndfn::Device::cuda();

template <class T>
__global__ void with_libdevice(const int* n, const T* x, T* y) {
  const std::int64_t i = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if constexpr (sizeof(T) == 4) {
    y[i] = ynf(n[i], x[i]);
  } else {
    y[i] = yn(n[i], x[i]);
  }
}

template <class Action>
double seconds_of(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  for (const cudaError_t status : {cudaGetLastError(), cudaDeviceSynchronize()}) {
    if (status != cudaSuccess) throw ndfn::Error(cudaGetErrorString(status));
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class T>
void race(const char* type) {
  std::mt19937_64 random(std::random_device{}());
  auto n = ndfn::Tensor<int>::empty({count});
  auto x = ndfn::Tensor<T>::empty({count});
  std::generate_n(n.data(), count, [&] { return static_cast<int>(random() % 16); });
  std::generate_n(x.data(), count,
                  [&] { return std::uniform_real_distribution<T>(0.1, 50)(random); });
  auto ours = ndfn::Tensor<T>::empty({count}, ndfn::Order::c, gpu);
  auto theirs = ndfn::Tensor<T>::empty({count}, ndfn::Order::c, gpu);
  const ndfn::ReadView<int> orders = std::as_const(n).view(gpu);
  const ndfn::ReadView<T> points = std::as_const(x).view(gpu);
  T* out = theirs.view(gpu).data();

  ndfn::Summary summary;
  const auto run_ours = [&] { summary = ndfn::apply("yn", {orders, points}, ours); };
  const auto run_theirs = [&] {
    with_libdevice<<<count / threads_per_block, threads_per_block>>>(orders.data(), points.data(),
                                                                     out);
  };
  double our_time = INFINITY;
  double their_time = INFINITY;
  for (int round = 0; round <= rounds; ++round) {
    our_time = std::min(our_time, seconds_of(run_ours));
    their_time = std::min(their_time, seconds_of(run_theirs));
  }

  const T* a = ours.data();
  const T* b = theirs.data();
  std::int64_t close = 0;
  for (std::int64_t i = 0; i < count; ++i)
    close += std::abs(a[i] - b[i]) <= 1e-3 * std::abs(a[i]) + 1e-5;
  if (close < 0.99 * count) throw ndfn::Error("libdevice disagrees with ndfn");
  std::printf("| %s | %.1f | %.1f | %.2f | %ld |\n", type, 1e12 * our_time / count,
              1e12 * their_time / count, their_time / our_time, summary.careful);
}

}  // namespace

int main() try {
  require_gpu();
  std::puts("| Type | ndfn, ps | libdevice, ps | Ratio | Finished on the host |");
  std::puts("| --- | --- | --- | --- | --- |");
  race<float>("float32");
  race<double>("float64");
} catch (const ndfn::Error& error) {
  std::puts(error.what());
  return 1;
}
