// All that ndfn asks of a GPU. CUDA provides it, and so does the emulation that the tests link.
#pragma once

#include <cstddef>

#include "device/work.hpp"
#include "math/function.hpp"
#include "math/lanes/grade.hpp"

namespace ndfn::device {

enum class Side { device, pinned_host };

// Queues the threads of one step on the selected device.
using StepLauncher = void (*)(const Queue& queue, std::uint32_t count, math::Grade grade,
                              const Step& step);

// Each queues a thread for every element.
struct Launchers {
  // A function without a kernel gets one that declines everything.
  StepLauncher (*step_of)(const math::Function& function);
  void (*stretch)(const Queue&, std::uint32_t count, const StretchWork&);
  void (*gather)(const Queue&, std::uint32_t count, const Gather&);
  void (*to_double)(const Queue&, std::uint32_t count, const ToDouble&);
  void (*list_declined)(const Queue&, std::uint32_t count, const ListDeclined&);
  void (*place_declined)(const Queue&, std::uint32_t count, const PlaceDeclined&);
  void (*store)(const Queue&, std::uint32_t count, const Store&);
};

// Any call that is not noexcept throws ndfn::Error if it fails. A null stream is the default one.
class Driver {
 public:
  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  [[nodiscard]] virtual int device_count() const = 0;
  // For this thread's later calls.
  virtual void select(int ordinal) const = 0;

  // Null if there is too little memory.
  [[nodiscard]] virtual void* allocate(Side side, std::size_t bytes) const = 0;
  virtual void release(Side side, void* memory) const noexcept = 0;

  [[nodiscard]] virtual void* create_stream() const = 0;
  // Once its work is done.
  virtual void destroy_stream(void* stream) const noexcept = 0;
  // These two only queue their work. A copy goes between any two sides.
  virtual void copy(void* stream, void* to, const void* from, std::size_t bytes) const = 0;
  virtual void zero(void* stream, void* memory, std::size_t bytes) const = 0;
  virtual void wait(void* stream) const = 0;

  [[nodiscard]] virtual const Launchers& launchers() const = 0;
};

// Throws in a build without CUDA.
const Driver& driver();

}  // namespace ndfn::device
