// A GPU on the host, as strict as it can be. Work runs only when it is waited for, and its threads
// last first. Fresh memory holds junk, and copies must lie within what was allocated.
//
// EMULATED_FAILURE=N fails the Nth call, EMULATED_MEMORY sets the bytes that the devices share,
// and EMULATED_DEVICES their number.
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "device/code/launch.hpp"
#include "device/code/launchers.hpp"
#include "emulation.hpp"
#include "ndfn/error.hpp"

namespace ndfn::device {
namespace {

using Pending = std::vector<std::function<void()>>;

thread_local int selected_ordinal = 0;

std::int64_t setting(const char* name, std::int64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::atoll(text) : otherwise;
}

class Emulation final : public Driver {
 public:
  void count_call() const {
    if (++calls_ == failing_call_) throw Error("CUDA cannot go on: an emulated failure");
  }

  [[nodiscard]] int device_count() const override {
    count_call();
    return static_cast<int>(setting("EMULATED_DEVICES", 2));
  }

  void select(int ordinal) const override {
    count_call();
    selected_ordinal = ordinal;
  }

  [[nodiscard]] void* allocate(Side side, std::size_t bytes) const override {
    count_call();
    const std::lock_guard lock(mutex_);
    if (side == Side::device && (free_ -= static_cast<std::int64_t>(bytes)) < 0) {
      free_ += static_cast<std::int64_t>(bytes);
      return nullptr;
    }
    auto* memory = static_cast<char*>(std::memset(std::malloc(bytes), 0x5a, bytes));
    blocks_[memory] = {side, bytes};
    return memory;
  }

  void release(Side side, void* memory) const noexcept override {
    const std::lock_guard lock(mutex_);
    const std::size_t bytes = blocks_.extract(static_cast<char*>(memory)).mapped().bytes;
    if (side == Side::device) free_ += static_cast<std::int64_t>(bytes);
    std::free(memory);
  }

  [[nodiscard]] void* create_stream() const override {
    count_call();
    return new Pending;
  }

  void destroy_stream(void* stream) const noexcept override {
    carry_out(stream);
    delete static_cast<Pending*>(stream);
  }

  void copy(void* stream, void* to, const void* from, std::size_t bytes) const override {
    const bool uploads = is_on_device(to, bytes);
    if (uploads != is_on_device(from, bytes)) crossed_bytes += static_cast<std::int64_t>(bytes);
    queue(stream, [=] { std::memcpy(to, from, bytes); });
  }

  void zero(void* stream, void* memory, std::size_t bytes) const override {
    if (!is_on_device(memory, bytes)) std::abort();
    queue(stream, [=] { std::memset(memory, 0, bytes); });
  }

  void wait(void* stream) const override {
    carry_out(stream);
    count_call();
  }

  [[nodiscard]] const Launchers& launchers() const override { return compiled_launchers(); }

  void queue(void* stream, std::function<void()> work) const {
    count_call();
    pending_of(stream).push_back(std::move(work));
  }

 private:
  struct Block {
    Side side;
    std::size_t bytes;
  };

  static Pending& pending_of(void* stream) {
    thread_local Pending by_default;
    return stream != nullptr ? *static_cast<Pending*>(stream) : by_default;
  }

  static void carry_out(void* stream) {
    for (const auto& work : std::exchange(pending_of(stream), {})) work();
  }

  bool is_on_device(const void* memory, std::size_t bytes) const {
    const auto* first = static_cast<const char*>(memory);
    const std::lock_guard lock(mutex_);
    auto block = blocks_.upper_bound(first);
    if (block == blocks_.begin()) return false;
    --block;
    const char* end = block->first + block->second.bytes;
    if (first < end && first + bytes > end) std::abort();
    return first < end && block->second.side == Side::device;
  }

  mutable std::mutex mutex_;
  mutable std::map<const char*, Block> blocks_;
  mutable std::int64_t free_ = setting("EMULATED_MEMORY", std::int64_t{1} << 30);
  mutable std::atomic<std::int64_t> calls_ = 0;
  std::int64_t failing_call_ = setting("EMULATED_FAILURE", 0);
};

const Emulation& emulation() {
  static const Emulation* const instance = new Emulation;
  return *instance;
}

}  // namespace

const Driver& driver() {
  return emulation();
}

// CUDA refuses a launch without threads, or on the stream of another device than the selected one.
void emulate_launch(const Queue& queue, std::uint32_t count,
                    const std::function<void(std::uint32_t)>& thread) {
  if (count == 0 || queue.ordinal != selected_ordinal) std::abort();
  emulation().queue(queue.stream, [=] {
    for (std::uint32_t i = count; i-- > 0;) thread(i);
  });
}

}  // namespace ndfn::device
