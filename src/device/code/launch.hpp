// Starts a thread for each element. This is all that differs between nvcc's build of this folder
// and the one that the tests run on the host.
#pragma once

#include <functional>

#include "device/work.hpp"

namespace ndfn::device {

#ifdef __CUDACC__

// Throws if the launch was refused.
void check_launch(cudaError_t status);

inline constexpr std::uint32_t block = 128;
// A kernel's rare regions would otherwise claim so many registers that too few threads run at once
// to hide the time of a load.
inline constexpr int blocks_at_once = 12;

template <class Thread>
__global__ void __launch_bounds__(block, blocks_at_once)
    run_threads(const __grid_constant__ Thread thread, std::uint32_t count) {
  const std::uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) thread(i);
}

template <class Thread>
void launch(const Queue& queue, std::uint32_t count, const Thread& thread) {
  // Unlike <<< >>>, this returns its own status. The thread's last error may be the caller's.
  void* arguments[] = {const_cast<Thread*>(&thread), &count};
  check_launch(cudaLaunchKernel(run_threads<Thread>, (count + block - 1) / block, block, arguments,
                                0, static_cast<cudaStream_t>(queue.stream)));
}

// Returns the earlier count.
template <class T>
__device__ T count_one(T* counter) {
  return atomicAdd(counter, T{1});
}

#define NDFN_THREAD __device__

#else

void emulate_launch(const Queue& queue, std::uint32_t count,
                    const std::function<void(std::uint32_t)>& thread);

template <class Thread>
void launch(const Queue& queue, std::uint32_t count, const Thread& thread) {
  emulate_launch(queue, count, thread);
}

template <class T>
T count_one(T* counter) {
  return (*counter)++;
}

#define NDFN_THREAD

#endif

}  // namespace ndfn::device
