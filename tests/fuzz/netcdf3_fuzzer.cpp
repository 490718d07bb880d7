// The bytes are a netCDF-3 file after its "CDF".
#include "any_file.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ndfn::fuzz;
  write(scratch("a.nc"), "CDF" + std::string(data, data + size));
  read_all(scratch("a.nc"));
  return 0;
}
