#include "io/format.hpp"

#include <array>

#include "io/npy/header.hpp"

namespace ndfn::io {
namespace {

struct Foreign {
  std::string_view signature;
  std::string_view refusal;
};

constexpr std::array<Foreign, 4> foreign_formats{{
    {"CDF", "it is netCDF-3, which ndfn does not read; convert it with 'nccopy -k nc4'"},
    {"\x0e\x03\x13\x01", "it is HDF4, which ndfn does not read; convert it with h4toh5"},
    {"MATLAB 5", "it is a MATLAB 5 file, which ndfn does not read; save it with -v7.3"},
    {"\x1f\x8b", "it is compressed with gzip; decompress it, or pipe it in with zcat"},
}};

// The signature is at the start, or after a user block of 512, 1024, 2048, ... bytes.
bool is_hdf5(const File& file) {
  constexpr std::string_view signature = "\x89HDF\r\n\x1a\n";
  const std::int64_t size = file.size();
  for (std::int64_t offset = 0; offset < size; offset = offset == 0 ? 512 : 2 * offset) {
    if (file.read_text_at(offset, signature.size()) == signature) return true;
  }
  return false;
}

}  // namespace

Identity identify(const File& file) {
  const std::string start = file.read_text_at(0, 8);
  if (start.empty()) return {std::nullopt, "the file is empty"};
  if (start.starts_with(npy_magic) || npy_magic.starts_with(start)) return {Format::npy};
  // A zip archive starts with a member, or with the end of its directory if it has none.
  if (start.starts_with("PK\3\4") || start.starts_with("PK\5\6")) return {Format::npz, "", true};
  for (const auto& [signature, refusal] : foreign_formats) {
    if (start.starts_with(signature)) return {std::nullopt, std::string(refusal), true};
  }
  if (is_hdf5(file)) return {Format::hdf5, "", true};
  return {std::nullopt, "it is neither an NPY, an NPZ nor an HDF5 file"};
}

}  // namespace ndfn::io
