#include "io/hdf5/write.hpp"

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/chunk_sink.hpp"
#include "io/hdf5/conventions.hpp"
#include "io/hdf5/filters.hpp"
#include "io/hdf5/scales.hpp"
#include "io/hdf5/types.hpp"
#include "io/raw_sink.hpp"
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
    case Codec::lzf: throw Error("cannot compress with lzf");
    case Codec::zstd:
      register_zstd_filter();
      check(H5Pset_filter(properties, zstd_filter, H5Z_FLAG_OPTIONAL, 1, &level));
  }
}

Handle properties_for(const Result& result) {
  Handle properties = dataset_properties();
  if (const Attribute* fill = find_attribute(result.attributes, "_FillValue")) {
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
// that is given a free gap among the old bytes keeps it occupied while another is tried.
Handle create_dataset(const OverlaidFile& file, const Result& result, hid_t space) {
  const Handle properties = properties_for(result);
  for (std::vector<Handle> in_gaps;;) {
    Handle dataset = own(
        H5Dcreate_anon(file.id(), native_type(result.array.dtype), space, properties, H5P_DEFAULT),
        writing);
    file.require_written();
    if (!result.chunks.empty() || result.array.bytes() == 0 ||
        offset_of(dataset) >= file.overlay().old_size())
      return dataset;
    in_gaps.push_back(std::move(dataset));
  }
}

// Returns the path of the last, with a slash at its end.
std::string create_groups(hid_t file, const std::string& name) {
  for (auto end = name.find('/', 1); end != std::string::npos; end = name.find('/', end + 1)) {
    const std::string parent = name.substr(0, end);
    if (check(H5Lexists(file, parent.c_str(), H5P_DEFAULT), writing) > 0) continue;
    own(H5Gcreate2(file, parent.c_str(), link_properties(), group_properties(H5P_GROUP_CREATE),
                   H5P_DEFAULT),
        writing);
  }
  return name.substr(0, name.rfind('/') + 1);
}

unsigned names_of(hid_t object) {
#if H5_VERSION_GE(1, 12, 0)
  H5O_info2_t info{};
  check(H5Oget_info3(object, &info, H5O_INFO_BASIC));
#else
  H5O_info_t info{};
  check(H5Oget_info2(object, &info, H5O_INFO_BASIC));
#endif
  return info.rc;
}

void remove_link(hid_t file, const std::string& name) {
  if (is_hard_link(file, name)) {
    const Handle old = own(H5Oopen(file, name.c_str(), H5P_DEFAULT));
    if (names_of(old) == 1) detach_scales(old);
  }
  check(H5Ldelete(file, name.c_str(), H5P_DEFAULT), writing);
}

}  // namespace

NewDataset::NewDataset(const OverlaidFile& file, const Result& result,
                       std::span<const std::string> reserved)
    : file_(file), result_(result), dataset_(H5I_INVALID_HID) {
  const std::string group = create_groups(file.id(), result.destination.name.value());
  for (std::size_t axis = 0; axis < result.dimensions.size(); ++axis) {
    scales_.push_back(
        scale_for(file, group, result.dimensions[axis], result.array.shape[axis], reserved));
  }
  // Along an unlimited dimension it must be able to grow, for which it needs chunks.
  const Dims& shape = result.array.shape;
  std::vector<hsize_t> most = sizes_of(shape);
  for (std::size_t axis = 0; axis < scales_.size(); ++axis) {
    if (is_unlimited(scales_[axis])) most[axis] = H5S_UNLIMITED;
  }
  if (result_.chunks.empty() && most != sizes_of(shape)) result_.chunks = default_chunks(shape, {});
  dataset_ = create_dataset(
      file, result_,
      own(H5Screate_simple(static_cast<int>(shape.size()), sizes_of(shape).data(), most.data())));
  for (const Attribute& attribute : result.attributes) write_attribute(dataset_, attribute);
  file.require_written();
}

std::unique_ptr<Sink> NewDataset::sink() {
  const RawArray& array = result_.array;
  if (!result_.chunks.empty())
    return chunk_sink(file_, dataset_, array, result_.chunks, stages_for(result_));
  return std::make_unique<RawSink>(file_.overlay().file(),
                                   array.bytes() > 0 ? offset_of(dataset_) : 0, array);
}

void NewDataset::free_name() {
  const std::string& name = result_.destination.name.value();
  if (check(H5Lexists(file_.id(), name.c_str(), H5P_DEFAULT)) > 0) remove_link(file_.id(), name);
}

void NewDataset::link() {
  const std::string& name = result_.destination.name.value();
  if (check(H5Lexists(file_.id(), name.c_str(), H5P_DEFAULT)) > 0)
    throw Error("two outputs would go to the same place, through a link");
  check(H5Olink(dataset_, file_.id(), name.c_str(), link_properties(), H5P_DEFAULT), writing);
  attach_scales(dataset_, scales_);
  dataset_.close(writing);
  scales_.clear();
}

}  // namespace ndfn::io::hdf5
