// Every call of CUDA's runtime.
#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include "device/code/launchers.hpp"
#include "ndfn/error.hpp"

namespace ndfn::device {
namespace {

// A failure is also left as the thread's last error, where the caller would take it for its own.
bool succeeded(cudaError_t status) {
  if (status != cudaSuccess) cudaGetLastError();
  return status == cudaSuccess;
}

void check(cudaError_t status, std::string_view action) {
  if (!succeeded(status))
    throw Error(fmt::format("CUDA cannot {}: {}", action, cudaGetErrorString(status)));
}

class CudaDriver final : public Driver {
 public:
  [[nodiscard]] int device_count() const override {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    // Its own words for this would speak of a version where there is no driver at all.
    if (status == cudaErrorInsufficientDriver) {
      throw Error(fmt::format("there is no NVIDIA driver for CUDA {}.{} or later",
                              CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10));
    }
    check(status, "find a GPU");
    return count;
  }

  void select(int ordinal) const override { check(cudaSetDevice(ordinal), "use the GPU"); }

  [[nodiscard]] void* allocate(Side side, std::size_t bytes) const override {
    void* memory = nullptr;
    const cudaError_t status =
        side == Side::device ? cudaMalloc(&memory, bytes) : cudaMallocHost(&memory, bytes);
    if (status == cudaErrorMemoryAllocation && !succeeded(status)) return nullptr;
    check(status, "allocate memory");
    return memory;
  }

  // These two fail only after another call has, or while the process ends.
  void release(Side side, void* memory) const noexcept override {
    succeeded(side == Side::device ? cudaFree(memory) : cudaFreeHost(memory));
  }

  void destroy_stream(void* stream) const noexcept override {
    succeeded(cudaStreamSynchronize(static_cast<cudaStream_t>(stream)));
    succeeded(cudaStreamDestroy(static_cast<cudaStream_t>(stream)));
  }

  // Such a stream waits for the default one, where a caller's own kernels may be.
  [[nodiscard]] void* create_stream() const override {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreate(&stream), "create a stream");
    return stream;
  }

  void copy(void* stream, void* to, const void* from, std::size_t bytes) const override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, static_cast<cudaStream_t>(stream)),
          "copy elements");
  }

  void zero(void* stream, void* memory, std::size_t bytes) const override {
    check(cudaMemsetAsync(memory, 0, bytes, static_cast<cudaStream_t>(stream)), "clear a count");
  }

  void wait(void* stream) const override {
    check(cudaStreamSynchronize(static_cast<cudaStream_t>(stream)), "finish the work");
  }

  [[nodiscard]] const Launchers& launchers() const override { return compiled_launchers(); }
};

}  // namespace

void check_launch(cudaError_t status) {
  check(status, "start a kernel");
}

// Never destroyed, since tensors with static storage may outlive it.
const Driver& driver() {
  static const Driver* const cuda = new CudaDriver;
  return *cuda;
}

}  // namespace ndfn::device
