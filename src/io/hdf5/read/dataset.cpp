#include "io/hdf5/read/dataset.hpp"

#include <algorithm>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/checks/metadata.hpp"
#include "io/hdf5/checks/soundness.hpp"
#include "io/hdf5/element_types.hpp"
#include "io/hdf5/filters.hpp"
#include "io/hdf5/read/chunks.hpp"
#include "io/hdf5/read/linked_storage.hpp"
#include "io/hdf5/read/matlab.hpp"
#include "io/hdf5/read/plain_chunks.hpp"
#include "io/records/raw.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::hdf5 {
namespace {

// A virtual dataset has no chunks, but tiles should still cover those of its sources.
Dims chunks_of_sources(const std::vector<Handle>& sources, std::size_t rank) {
  for (const Handle& source : sources) {
    const Dims own_chunks = chunks_of(own(H5Dget_create_plist(source)));
    if (own_chunks.empty() || own_chunks.size() > rank) continue;
    Dims chunks = Dims::filled(rank, 1);
    std::copy_backward(own_chunks.begin(), own_chunks.end(), chunks.end());
    return chunks;
  }
  return {};
}

bool is_bare_netcdf_dimension(hid_t dataset) {
  return text_of_attribute(dataset, "NAME")
      .starts_with("This is a netCDF dimension but not a netCDF var");
}

std::optional<std::string> why_valueless(hid_t dataset) {
  if (H5Sget_simple_extent_type(own(H5Dget_space(dataset))) == H5S_NULL) return "it has no values";
  if (is_bare_netcdf_dimension(dataset)) return "it is a dimension without values";
  return std::nullopt;
}

// The copied descriptor shares HDF5's lock on the file, and so keeps writers out.
FilePtr file_of(hid_t dataset) {
  const std::optional<int> descriptor = descriptor_of(dataset);
  return descriptor ? File::duplicate(*descriptor) : nullptr;
}

// The offset of an unallocated dataset is not always HADDR_UNDEF, so its size is tested first.
bool lies_in_one_piece(hid_t dataset, std::int64_t bytes) {
  const Handle properties = own(H5Dget_create_plist(dataset));
  return H5Pget_layout(properties) == H5D_CONTIGUOUS && H5Pget_external_count(properties) == 0 &&
         bytes > 0 && H5Dget_storage_size(dataset) >= static_cast<hsize_t>(bytes) &&
         static_cast<std::int64_t>(H5Dget_offset(dataset)) >= 0;
}

// `as_stored` is whether records of the memory type are the bytes in the file.
ReaderPtr dataset_reader(Handle dataset, Handle memory_type, bool as_stored,
                         const OpenOptions& options) {
  std::vector<Handle> sources = open_linked_storage(dataset);
  for (const Handle& source : sources) {
    with_context("the virtual dataset's source " + file_name(source) + ":" + path_name(source),
                 [&] { require_sound_source(source); });
  }
  const Handle properties = own(H5Dget_create_plist(dataset));
  RecordGrid grid{shape_of(own(H5Dget_space(dataset))), H5Tget_size(memory_type)};
  if (as_stored && lies_in_one_piece(dataset, grid.bytes_in(grid.shape))) {
    if (const FilePtr file = file_of(dataset)) {
      const auto offset = static_cast<std::int64_t>(H5Dget_offset(dataset));
      require_whole(grid, file->size() - offset);
      return raw_reader(file, offset, grid);
    }
  }
  const bool chunked = H5Pget_layout(properties) == H5D_CHUNKED;
  grid.chunks = chunked ? chunks_of(properties) : chunks_of_sources(sources, grid.shape.size());
  if (chunked && (grid.chunks.size() != grid.shape.size() || element_count(grid.chunks) == 0)) {
    throw Error("the dataset is damaged: its chunks have the shape " + to_string(grid.chunks));
  }
  register_zstd_filter();
  const std::vector<Filter> filters = filters_of(properties);
  const bool is_plain = chunked && filters.empty() && as_stored;
  FilePtr file = is_plain ? file_of(dataset) : nullptr;
  auto library = std::make_unique<LibraryReader>(std::move(dataset), std::move(memory_type), grid,
                                                 std::move(sources));
  // Of a chunk without filters, HDF5 reports the nominal size but H5Dread_chunk delivers what the
  // index claims, so damage would overrun the buffer. There is nothing to decode in any case.
  if (is_plain) return plain_chunk_reader(std::move(library), std::move(file));
  if (!chunked || filters.empty()) return library;
  return filtered_reader(std::move(library), filters, as_stored, options.cache_bytes);
}

}  // namespace

ArrayInfo describe(hid_t dataset) {
  require_sound_dataset(dataset);
  if (auto empty = describe_matlab_empty(dataset)) return std::move(*empty);
  const Handle properties = own(H5Dget_create_plist(dataset));
  ArrayInfo info = describe_array(element_type(own(H5Dget_type(dataset))),
                                  shape_of(own(H5Dget_space(dataset))), Order::c);
  info.chunks = chunks_of(properties);
  while (!info.chunks.empty() && info.chunks.size() < info.shape.size()) {
    info.chunks.push_back(info.shape[info.chunks.size()]);
  }
  for (const Filter& filter : filters_of(properties)) info.filters.push_back(filter.name);
  if (const auto cause = why_valueless(dataset)) {
    info.unreadable = cause;
    info.is_only_dimension = is_bare_netcdf_dimension(dataset);
  }
  if (const auto cause = matlab_refusal(dataset)) {
    info.unreadable = cause;
    info.fields.clear();
  }
  return info;
}

std::string text_of_attribute(hid_t dataset, const char* name) {
  if (H5Aexists(dataset, name) <= 0) return "";
  for (const Attribute& attribute : read_attributes(dataset)) {
    if (attribute.name != name || attribute.values.empty()) continue;
    if (const auto* text = std::get_if<std::string>(attribute.values.data())) return *text;
  }
  return "";
}

OpenArray dataset_array(Handle dataset, const OpenOptions& options, FieldPath fields) {
  require_sound_dataset(dataset);
  if (const auto cause = why_valueless(dataset)) throw Error(*cause);
  if (const auto cause = matlab_refusal(dataset)) throw Error(*cause);
  Handle type = own(H5Dget_type(dataset));
  Selection selection = select_field(element_type(type), fields);
  OpenArray array{
      .source = nullptr, .caveat = matlab_caveat(dataset), .field_ranks = selection.field_ranks};
  if (const auto empty = describe_matlab_empty(dataset)) {
    if (empty->unreadable) throw Error(*empty->unreadable);
    array.source =
        memory_source(parse_dtype(empty->type), nullptr, Layout::contiguous(empty->shape), nullptr);
    return array;
  }
  std::optional<Handle> converted = converted_type(type, fields);
  const bool as_stored = !converted;
  if (converted) {
    type = std::move(*converted);
    selection = select_field(element_type(type), fields);
  }
  array.source = record_source(
      dataset_reader(std::move(dataset), std::move(type), as_stored, options), selection, Order::c);
  return array;
}

}  // namespace ndfn::io::hdf5
