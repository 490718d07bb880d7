// The bytes are an array's metadata, its attributes for version 2, and its first chunk, with a NUL
// after each of the first two.
#include "any_file.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ndfn::fuzz;
  std::string_view rest(reinterpret_cast<const char*>(data), size);
  const auto take = [&] {
    const std::string_view part = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
  };
  const std::string_view metadata = take();
  const std::string_view attributes = take();
  const bool is_version_3 = metadata.find("node_type") != std::string_view::npos;
  const std::string store = scratch(is_version_3 ? "3.zarr/" : "2.zarr/");
  write(store + ".zgroup", R"({"zarr_format":2})");
  write(store + (is_version_3 ? "x/zarr.json" : "x/.zarray"), metadata);
  if (!is_version_3) write(store + "x/.zattrs", attributes.empty() ? "{}" : attributes);
  for (const char* key : {"x/0", "x/0.0", "x/c/0/0"}) write(store + key, rest);
  read_all(store);
  return 0;
}
