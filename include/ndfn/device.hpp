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

// "cpu" or "cuda:0".
std::string to_string(Device device);

// Throws, with the cause, unless tensors can be kept there.
void require_device(Device device);

}  // namespace ndfn
