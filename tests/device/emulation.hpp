#pragma once

#include <atomic>
#include <cstdint>

namespace ndfn::device {

// Between the host and a device, so far. Only the emulation counts them.
inline std::atomic<std::int64_t> crossed_bytes = 0;

}  // namespace ndfn::device
