#include "device/resources.hpp"

#include <fmt/core.h>

namespace ndfn {

std::string to_string(Device device) {
  return device.is_cpu() ? "cpu" : fmt::format("cuda:{}", device.ordinal);
}

void require_device(Device device) {
  if (!device.is_cpu()) device::select(device);
}

namespace device {

void select(Device device) {
  with_context(to_string(device), [&] {
    const int count = driver().device_count();
    if (device.ordinal < 0 || device.ordinal >= count)
      throw Error(fmt::format("there is no such GPU; this process sees {}, from cuda:0 on", count));
    driver().select(device.ordinal);
  });
}

void copy_now(Device device, void* to, const void* from, std::size_t bytes) {
  select(device);
  if (bytes == 0) return;
  driver().copy(nullptr, to, from, bytes);
  driver().wait(nullptr);
}

void Memory::grow(std::size_t bytes) {
  memory_.reset();
  capacity_ = 0;
  const Side side = memory_.get_deleter().side;
  memory_.reset(driver().allocate(side, bytes));
  if (!memory_) {
    throw Error(fmt::format("too little {} is free for {} more bytes",
                            side == Side::device ? "GPU memory" : "pinned memory", bytes));
  }
  capacity_ = bytes;
}

Stream::Stream(Device device) : queue_{device.ordinal, nullptr} {
  select(device);
  queue_.stream = driver().create_stream();
}

}  // namespace device
}  // namespace ndfn
