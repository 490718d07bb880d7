#include "ndfn/mirror.hpp"

#include "device/resources.hpp"

namespace ndfn::detail {

struct Mirror::Copy {
  Copy(Device on, std::size_t size) : device(on), bytes(size) {
    device::select(device);
    data = memory.reserve(bytes);
  }

  Device device;
  std::size_t bytes;
  device::Memory memory;
  void* data;
};

// Where the host's elements are current, the copy is made when it is needed.
Mirror::Mirror(const Mirror& other) {
  if (other.current_ != Current::device) return;
  const Copy& from = *other.copy_;
  start_on(from.device, from.bytes);
  device::copy_now(from.device, copy_->data, from.data, from.bytes);
}

void Mirror::start_on(Device device, std::size_t bytes) {
  copy_ = std::make_shared<Copy>(device, bytes);
  current_ = Current::device;
}

void* Mirror::on_device(Device device, void* host, std::size_t bytes, bool writes) {
  if (!copy_ || copy_->device != device || copy_->bytes != bytes) {
    on_host(host, true);
    copy_.reset();
    copy_ = std::make_shared<Copy>(device, bytes);
  }
  if (current_ == Current::host) {
    device::copy_now(device, copy_->data, host, bytes);
    current_ = Current::both;
  }
  if (writes && current_ == Current::both) current_ = Current::device;
  return copy_->data;
}

void Mirror::download(void* host) {
  device::copy_now(copy_->device, host, copy_->data, copy_->bytes);
  current_ = Current::both;
}

}  // namespace ndfn::detail
