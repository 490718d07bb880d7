#pragma once

#include <cstdio>
#include <cstdlib>

#include "ndfn/device.hpp"

// Without one, ends the program with the status of a skipped test.
inline void require_gpu() {
  try {
    ndfn::require_device(ndfn::Device::cuda());
  } catch (const ndfn::Error& error) {
    std::printf("skipped: %s\n", error.what());
    std::exit(77);
  }
}
