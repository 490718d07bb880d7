#include "io/hdf5/filters.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <array>
#include <cstring>
#include <memory>

namespace ndfn::io::hdf5 {
namespace {

constexpr H5Z_filter_t lzf_filter = 32000;

// HDF5's filter callback: it replaces the buffer and returns its size, or returns 0 on failure.
std::size_t apply_zstd(unsigned flags, std::size_t parameter_count, const unsigned* parameters,
                       std::size_t bytes, std::size_t* capacity, void** buffer) noexcept try {
  const Stage stage{Codec::zstd, parameter_count > 0 ? static_cast<int>(parameters[0]) : 0};
  const std::span from(static_cast<const std::byte*>(*buffer), bytes);
  const bool decodes = (flags & H5Z_FLAG_REVERSE) != 0;
  const auto encoded = decodes ? from : encode({&stage, 1}, from);
  const auto size = decodes ? ZSTD_getFrameContentSize(*buffer, bytes) : encoded.size();
  if (size == 0 || size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR) return 0;
  std::unique_ptr<void, decltype(&H5free_memory)> to(H5allocate_memory(size, false), H5free_memory);
  if (!to) return 0;
  if (decodes) {
    decode({&stage, 1}, from, {static_cast<std::byte*>(to.get()), size});
  } else {
    std::memcpy(to.get(), encoded.data(), size);
  }
  H5free_memory(std::exchange(*buffer, to.release()));
  return *capacity = size;
} catch (...) {
  return 0;
}

}  // namespace

void register_zstd_filter() {
  static const H5Z_class2_t filter{H5Z_CLASS_T_VERS, zstd_filter, 1,       1,
                                   "zstd",           nullptr,     nullptr, apply_zstd};
  const Lock lock;
  check(H5Zregister(&filter), "cannot register the zstd filter");
}

std::vector<Filter> filters_of(hid_t properties) {
  std::vector<Filter> filters;
  for (int i = 0; i < check(H5Pget_nfilters(properties)); ++i) {
    std::array<char, 64> text{};
    std::size_t parameter_count = 1;
    unsigned parameter = 0;
    const H5Z_filter_t id =
        check(H5Pget_filter2(properties, static_cast<unsigned>(i), nullptr, &parameter_count,
                             &parameter, text.size() - 1, text.data(), nullptr));
    std::string name(text.data(), std::strcspn(text.data(), ";:"));
    if (id == H5Z_FILTER_DEFLATE) name = "gzip";
    if (id == zstd_filter) name = "zstd";
    filters.push_back({id, name.empty() ? fmt::format("filter {}", id) : name, parameter});
  }
  return filters;
}

std::optional<std::vector<Stage>> stages_of(const std::vector<Filter>& filters) {
  std::vector<Stage> stages;
  for (const Filter& filter : filters) {
    const auto parameter = static_cast<int>(filter.parameter);
    if (filter.id == H5Z_FILTER_SHUFFLE && parameter > 0) {
      stages.push_back({Codec::shuffle, parameter});
    } else if (filter.id == H5Z_FILTER_DEFLATE || filter.id == zstd_filter) {
      stages.push_back({filter.id == zstd_filter ? Codec::zstd : Codec::gzip, parameter});
    } else if (filter.id == H5Z_FILTER_FLETCHER32) {
      stages.push_back({Codec::fletcher32});
    } else if (filter.id == lzf_filter) {
      stages.push_back({Codec::lzf});
    } else {
      return std::nullopt;
    }
  }
  return stages;
}

}  // namespace ndfn::io::hdf5
