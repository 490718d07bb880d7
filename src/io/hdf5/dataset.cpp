#include "io/hdf5/dataset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <filesystem>

#include "io/hdf5/attributes.hpp"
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

Handle selected(Handle space, const Box& box) {
  if (box.count.empty()) return space;
  check(H5Sselect_hyperslab(space, H5S_SELECT_SET, sizes_of(box.start).data(),
                            sizes_of(box.step).data(), sizes_of(box.count).data(), nullptr));
  return space;
}

// HDF5 reads zeros past the end of an external file. One that is missing, it reports itself.
void check_external_files(hid_t dataset, hsize_t bytes) {
  const Handle properties = own(H5Dget_create_plist(dataset));
  for (int i = 0; i < H5Pget_external_count(properties) && bytes > 0; ++i) {
    std::array<char, PATH_MAX + 1> name{};
    off_t offset = 0;
    hsize_t size = 0;
    check(H5Pget_external(properties, i, PATH_MAX, name.data(), &offset, &size));
    size = std::min(size, bytes);
    bytes -= size;
    std::error_code missing;
    if (std::filesystem::file_size(name.data(), missing) < offset + size && !missing) {
      throw Error(fmt::format("its external file {} is cut short", name.data()));
    }
  }
}

bool is_bare_netcdf_dimension(hid_t dataset) {
  if (H5Aexists(dataset, "NAME") <= 0) return false;
  for (const Attribute& attribute : read_attributes(dataset)) {
    if (attribute.name != "NAME" || attribute.values.empty()) continue;
    const auto* text = std::get_if<std::string>(attribute.values.data());
    return text != nullptr && text->starts_with("This is a netCDF dimension but not a netCDF var");
  }
  return false;
}

// Compact, chunked and external storage, and types that need converting.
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
    read_in_parts(box, Box::whole(box.count), data);
    if (swapped_) swap_bytes(data, count, size_of(dtype()));
    return {data, Layout::contiguous(box.count).strides};
  }

 private:
  // HDF5 takes several kilobytes for each chunk that one call touches.
  void read_in_parts(const Box& box, Box part, std::byte* data) const {
    constexpr std::int64_t most_chunks = 256;
    const Dims& chunks = storage().chunks;
    std::int64_t touched = 1;
    std::size_t split = 0;
    for (std::size_t axis = chunks.size(); axis-- > 0;) {
      const std::int64_t spanned = (part.count[axis] - 1) * box.step[axis] / chunks[axis] + 1;
      const std::int64_t along = std::min(part.count[axis], spanned);
      touched *= along;
      if (along > 1) split = axis;
    }
    if (touched <= most_chunks) return read_part(box, part, data);
    // At a whole number of chunks, so that none is decoded twice.
    const std::int64_t unit = std::max<std::int64_t>(chunks[split] / box.step[split], 1);
    Box rest = part;
    part.count[split] = std::max<std::int64_t>(part.count[split] / 2 / unit, 1) * unit;
    rest.start[split] += part.count[split];
    rest.count[split] -= part.count[split];
    read_in_parts(box, part, data);
    read_in_parts(box, rest, data);
  }

  // `part` counts from the start of `box`, which is what `data` holds.
  void read_part(const Box& box, const Box& part, std::byte* data) const {
    const Lock lock;
    Box in_file{box.start, part.count, box.step};
    for (std::size_t axis = 0; axis < box.start.size(); ++axis) {
      in_file.start[axis] += part.start[axis] * box.step[axis];
    }
    const Handle selection = selected(own(H5Dget_space(dataset_)), in_file);
    const Handle memory = selected(make_space(box.count), part);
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
  if (H5Sget_simple_extent_type(space) == H5S_NULL) info.unreadable = "it has no values";
  if (is_bare_netcdf_dimension(dataset)) info.unreadable = "it is a dimension without values";
  // HDF5 would silently give fill values for a source that is gone.
  if (H5Pget_layout(properties) == H5D_VIRTUAL) {
    info.unreadable = "it is a virtual dataset, which ndfn does not read; use its sources";
  }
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
  check_external_files(dataset, array.bytes());
  const Storage storage{array.dtype, Layout::contiguous(array.shape), info.chunks};
  return std::make_shared<LibrarySource>(std::move(dataset), type, storage);
}

}  // namespace ndfn::io::hdf5
