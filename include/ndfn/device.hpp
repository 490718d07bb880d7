#pragma once

#include <string>

#include "ndfn/error.hpp"

namespace ndfn {

// The host, or a GPU by its ordinal.
struct Device {
  static constexpr int host_ordinal = -1;
  int ordinal = host_ordinal;

  static constexpr Device cpu() { return {}; }
  static constexpr Device cuda(int index = 0) { return {index}; }

  [[nodiscard]] constexpr bool is_cpu() const { return ordinal == host_ordinal; }
  bool operator==(const Device&) const = default;
};

// Throws unless tensors can be kept there.
inline void require_device(Device device) {
  if (device.is_cpu()) return;
  throw Error("cuda:" + std::to_string(device.ordinal) +
              ": this build keeps tensors on the host only");
}

}  // namespace ndfn
