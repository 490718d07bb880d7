// A device's copy of a tensor's elements, and which of the two is current.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "ndfn/device.hpp"

namespace ndfn::detail {

class Mirror {
 public:
  Mirror() = default;
  Mirror(const Mirror& other);
  Mirror& operator=(const Mirror&) = delete;
  ~Mirror() = default;

  void swap(Mirror& other) noexcept {
    std::swap(current_, other.current_);
    std::swap(copy_, other.copy_);
  }

  // For elements that have no values yet, and so need no copying there.
  void start_on(Device device, std::size_t bytes);

  // Each makes its side current, and the other stale if the caller `writes`.
  void* on_device(Device device, void* host, std::size_t bytes, bool writes);
  void on_host(void* host, bool writes) {
    if (current_ == Current::device) download(host);
    if (writes && current_ == Current::both) current_ = Current::host;
  }

 private:
  enum class Current { host, device, both };
  struct Copy;

  void download(void* host);

  Current current_ = Current::host;
  std::shared_ptr<Copy> copy_;  // never shared; it lets Copy stay incomplete here
};

}  // namespace ndfn::detail
