#include "io/hdf5/dataset.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "io/hdf5/types.hpp"
#include "io/raw.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io::hdf5 {
namespace {

Dims chunks_of(hid_t properties) {
  if (H5Pget_layout(properties) != H5D_CHUNKED) return {};
  std::array<hsize_t, H5S_MAX_RANK> lengths{};
  const int rank = check(H5Pget_chunk(properties, H5S_MAX_RANK, lengths.data()));
  Dims chunks;
  for (int axis = 0; axis < rank; ++axis)
    chunks.push_back(static_cast<std::int64_t>(lengths.at(axis)));
  return chunks;
}

struct Filter {
  H5Z_filter_t id;
  std::string name;
};

std::vector<Filter> filters_of(hid_t properties) {
  std::vector<Filter> filters;
  for (int i = 0; i < check(H5Pget_nfilters(properties)); ++i) {
    std::array<char, 64> text{};
    const H5Z_filter_t id =
        check(H5Pget_filter2(properties, static_cast<unsigned>(i), nullptr, nullptr, nullptr,
                             text.size() - 1, text.data(), nullptr));
    std::string name(text.data(), std::strcspn(text.data(), ";:"));
    if (id == H5Z_FILTER_DEFLATE) name = "gzip";
    filters.push_back({id, name.empty() ? fmt::format("filter {}", id) : name});
  }
  return filters;
}

bool is_swapped(const StoredType& type) {
  return type.plain && type.big_endian == (std::endian::native == std::endian::little);
}

// Compact, chunked, external and virtual storage, and types that need converting.
class LibrarySource final : public Source {
 public:
  LibrarySource(Handle dataset, const StoredType& type, const Storage& storage)
      : Source(storage),
        dataset_(std::move(dataset)),
        memory_type_(type.plain ? own(H5Dget_type(dataset_)) : native_type(dtype())),
        swapped_(is_swapped(type)) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    const auto count = static_cast<std::size_t>(element_count(box.count));
    std::byte* data = buffer.reserve(count * size_of(dtype()));
    // HDF5 leaves unwritten parts alone if the dataset's fill time is "never".
    std::memset(data, 0, count * size_of(dtype()));
    read_into(box, data);
    if (swapped_) swap_bytes(data, count, size_of(dtype()));
    return {data, Layout::contiguous(box.count).strides};
  }

 private:
  void read_into(const Box& box, std::byte* data) const {
    const Lock lock;
    const Handle selection = own(H5Dget_space(dataset_));
    if (!box.count.empty()) {
      check(H5Sselect_hyperslab(selection, H5S_SELECT_SET, sizes_of(box.start).data(),
                                sizes_of(box.step).data(), sizes_of(box.count).data(), nullptr));
    }
    const Handle memory = make_space(box.count);
    if (H5Dread(dataset_, memory_type_, memory, selection, H5P_DEFAULT, data) >= 0) return;
    // A filter that is not there matters only once a chunk turns out to have used it.
    const hid_t stack = H5Eget_current_stack();
    for (const Filter& filter : filters_of(own(H5Dget_create_plist(dataset_)))) {
      if (H5Zfilter_avail(filter.id) > 0) continue;
      H5Eclose_stack(stack);
      throw Error(fmt::format(
          "it is compressed with {} (filter {}), for which HDF5 has no plugin; install one, or "
          "set HDF5_PLUGIN_PATH",
          filter.name, filter.id));
    }
    H5Eset_current_stack(stack);
    fail("cannot read the dataset");
  }

  Handle dataset_;
  Handle memory_type_;
  bool swapped_;
};

// The file that holds the dataset, which an external link can make another than the one opened.
// The copied descriptor shares HDF5's lock on the file, and so keeps writers out.
FilePtr file_of(hid_t dataset) {
  const Handle file = own(H5Iget_file_id(dataset));
  if (H5Pget_driver(own(H5Fget_access_plist(file))) != H5FD_SEC2) return nullptr;
  void* descriptor = nullptr;
  check(H5Fget_vfd_handle(file, H5P_DEFAULT, &descriptor));
  return File::duplicate(*static_cast<const int*>(descriptor));
}

// The offset of an unallocated dataset is not always HADDR_UNDEF, so its size is tested first.
bool lies_in_one_piece(hid_t dataset, const RawArray& array) {
  const Handle properties = own(H5Dget_create_plist(dataset));
  return H5Pget_layout(properties) == H5D_CONTIGUOUS && H5Pget_external_count(properties) == 0 &&
         array.bytes() > 0 && H5Dget_storage_size(dataset) >= static_cast<hsize_t>(array.bytes()) &&
         static_cast<std::int64_t>(H5Dget_offset(dataset)) >= 0;
}

}  // namespace

ArrayInfo describe(hid_t dataset) {
  const Handle type = own(H5Dget_type(dataset));
  const Handle space = own(H5Dget_space(dataset));
  const Handle properties = own(H5Dget_create_plist(dataset));
  const StoredType stored = classify(type);
  ArrayInfo info;
  info.type = stored.name;
  info.element_size = stored.dtype ? size_of(*stored.dtype) : H5Tget_size(type);
  info.big_endian = stored.big_endian;
  info.shape = shape_of(space);
  info.chunks = chunks_of(properties);
  for (const Filter& filter : filters_of(properties)) info.filters.push_back(filter.name);
  if (!stored.dtype) info.unreadable = stored.refusal;
  if (H5Sget_simple_extent_type(space) == H5S_NULL)
    info.unreadable = "it has no shape and no values";
  return info;
}

SourcePtr dataset_source(Handle dataset) {
  const ArrayInfo info = describe(dataset);
  if (info.unreadable) throw Error(*info.unreadable);
  const StoredType type = classify(own(H5Dget_type(dataset)));
  const RawArray array{type.dtype.value(), info.shape, Order::c, is_swapped(type)};
  if (type.plain && lies_in_one_piece(dataset, array)) {
    if (const FilePtr file = file_of(dataset)) {
      return raw_source(file, static_cast<std::int64_t>(H5Dget_offset(dataset)), array);
    }
  }
  const Storage storage{array.dtype, Layout::contiguous(array.shape), info.chunks};
  return std::make_shared<LibrarySource>(std::move(dataset), type, storage);
}

}  // namespace ndfn::io::hdf5
