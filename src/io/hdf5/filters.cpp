#include "io/hdf5/filters.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <array>
#include <cstring>
#include <memory>
#include <utility>

#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

constexpr H5Z_filter_t lzf_filter = 32000;
constexpr H5Z_filter_t blosc_filter = 32001;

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
    decltype(Filter::parameters) parameters{};
    std::size_t parameter_count = parameters.size();
    const H5Z_filter_t id =
        check(H5Pget_filter2(properties, static_cast<unsigned>(i), nullptr, &parameter_count,
                             parameters.data(), text.size() - 1, text.data(), nullptr));
    std::string name(text.data(), std::strcspn(text.data(), ";:"));
    if (id == H5Z_FILTER_DEFLATE) name = "gzip";
    if (id == zstd_filter) name = "zstd";
    filters.push_back({id, name.empty() ? fmt::format("filter {}", id) : name, parameters});
  }
  return filters;
}

std::optional<std::vector<Stage>> stages_of(const std::vector<Filter>& filters) {
  std::vector<Stage> stages;
  for (const Filter& filter : filters) {
    const auto parameter = static_cast<int>(filter.parameters[0]);
    if (filter.id == H5Z_FILTER_SHUFFLE && parameter > 0) {
      stages.push_back({Codec::shuffle, parameter});
    } else if (filter.id == H5Z_FILTER_DEFLATE || filter.id == zstd_filter) {
      stages.push_back({filter.id == zstd_filter ? Codec::zstd : Codec::gzip, parameter});
    } else if (filter.id == H5Z_FILTER_FLETCHER32) {
      stages.push_back({Codec::fletcher32});
    } else if (filter.id == lzf_filter || filter.id == blosc_filter) {
      stages.push_back({filter.id == lzf_filter ? Codec::lzf : Codec::blosc});
    } else {
      return std::nullopt;
    }
  }
  return stages;
}

// The chunk starts with the number of bits that each element has. Integers that were to keep all of
// their bits are stored as they are.
void require_sound_scaled_chunk(const Filter& filter, std::span<const std::byte> stored) {
  constexpr std::size_t header_bytes = 21;
  const std::uint64_t all_bits = std::uint64_t{8} * filter.parameters[Filter::element_size];
  if (filter.parameters[0] != H5Z_SO_FLOAT_DSCALE && filter.parameters[1] == all_bits) return;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(stored.size(), 4); ++i)
    bits |= std::to_integer<std::uint64_t>(stored[i]) << 8 * i;
  if (bits > all_bits ||
      stored.size() < header_bytes + bits * filter.parameters[Filter::element_count] / 8)
    throw Error("its scale-offset data is invalid");
}

}  // namespace ndfn::io::hdf5
