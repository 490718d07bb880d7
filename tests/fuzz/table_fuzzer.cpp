// The bytes are a text table.
#include "any_file.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ndfn::fuzz;
  write(scratch("a.csv"), std::string(data, data + size));
  read_all(scratch("a.csv"));
  return 0;
}
