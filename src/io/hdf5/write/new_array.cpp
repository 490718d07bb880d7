#include "io/hdf5/write/new_array.hpp"

#include <algorithm>

#include "io/chunks/shape.hpp"
#include "io/hdf5/attributes.hpp"
#include "io/hdf5/filters.hpp"
#include "io/hdf5/types.hpp"
#include "io/hdf5/write/chunk_sink.hpp"
#include "io/records/raw_sink.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

std::vector<Stage> stages_for(const Result& result) {
  std::vector<Stage> stages;
  const auto size = static_cast<int>(size_of(result.array.dtype));
  if (result.compression && size > 1) stages.push_back({Codec::shuffle, size});
  if (result.compression) stages.push_back(*result.compression);
  if (result.checksum) stages.push_back({Codec::fletcher32});
  return stages;
}

void add_filter(hid_t properties, const Stage& stage) {
  const auto level = static_cast<unsigned>(stage.parameter);
  switch (stage.codec) {
    case Codec::shuffle: check(H5Pset_shuffle(properties)); break;
    case Codec::gzip: check(H5Pset_deflate(properties, level)); break;
    case Codec::fletcher32: check(H5Pset_fletcher32(properties)); break;
    case Codec::zstd:
      register_zstd_filter();
      check(H5Pset_filter(properties, zstd_filter, H5Z_FLAG_OPTIONAL, 1, &level));
      break;
    default: throw std::logic_error("a codec that HDF5 results do not have");
  }
}

Handle properties_for(const Result& result) {
  Handle properties = dataset_properties();
  if (const Attribute* fill = find_attribute(result.attributes, "_FillValue");
      fill != nullptr && fill->dtype == result.array.dtype && fill->values.size() == 1) {
    const auto [type, bytes] = in_memory(*fill);
    check(H5Pset_fill_value(properties, type, bytes.data()));
  }
  if (result.chunks.empty()) {
    check(H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER));
    check(H5Pset_alloc_time(properties, H5D_ALLOC_TIME_EARLY));
    return properties;
  }
  check(H5Pset_chunk(properties, static_cast<int>(result.chunks.size()),
                     sizes_of(result.chunks).data()));
  for (const Stage& stage : stages_for(result)) add_filter(properties, stage);
  return properties;
}

std::int64_t offset_of(hid_t dataset) {
  return check(static_cast<std::int64_t>(H5Dget_offset(dataset)), writing);
}

// Contiguous elements are written past the Overlay, so they must lie past the old end. A dataset
// that is given free space among the old bytes keeps it occupied while another is tried.
Handle create_dataset(const OverlaidFile& file, const Result& result, hid_t space) {
  const Handle properties = properties_for(result);
  for (std::vector<Handle> among_old_bytes;;) {
    Handle dataset = own(
        H5Dcreate_anon(file.id(), native_type(result.array.dtype), space, properties, H5P_DEFAULT),
        writing);
    file.require_written();
    if (!result.chunks.empty() || result.array.bytes() == 0 ||
        offset_of(dataset) >= file.overlay().old_size())
      return dataset;
    among_old_bytes.push_back(std::move(dataset));
  }
}

}  // namespace

Handle growing_space(const Dims& shape, const std::vector<bool>& grows) {
  std::vector<hsize_t> most = sizes_of(shape);
  for (std::size_t axis = 0; axis < grows.size(); ++axis) {
    if (grows[axis]) most[axis] = H5S_UNLIMITED;
  }
  return own(H5Screate_simple(static_cast<int>(shape.size()), sizes_of(shape).data(), most.data()));
}

void write_attributes_in(Model model, hid_t object, std::span<const Attribute> attributes) {
  for (const Attribute& attribute : attributes) {
    if (can_hold(model, attribute)) write_attribute(object, attribute_in(model, attribute));
  }
}

Handle create_array(const OverlaidFile& file, Result& result, const std::vector<bool>& grows) {
  const Dims& shape = result.array.shape;
  if (result.chunks.empty() && std::count(grows.begin(), grows.end(), true) > 0)
    result.chunks = default_chunks(shape, {});
  Handle dataset = create_dataset(file, result, growing_space(shape, grows));
  write_attributes_in(result.destination.model, dataset, result.attributes);
  file.require_written();
  return dataset;
}

std::unique_ptr<Sink> array_sink(const OverlaidFile& file, hid_t dataset, const Result& result) {
  const RawArray& array = result.array;
  if (!result.chunks.empty())
    return chunk_sink(file, dataset, array, result.chunks, stages_for(result));
  return std::make_unique<RawSink>(file.overlay().file(),
                                   array.bytes() > 0 ? offset_of(dataset) : 0, array);
}

}  // namespace ndfn::io::hdf5
