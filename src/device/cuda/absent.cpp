// For a build without CUDA.
#include "device/driver.hpp"
#include "ndfn/error.hpp"

namespace ndfn::device {

const Driver& driver() {
  throw Error("this ndfn was built without CUDA; build it where CMake finds nvcc 12 or later");
}

}  // namespace ndfn::device
