#include "io/hdf5/read/variable.hpp"

#include <algorithm>
#include <map>

#include "io/cf/links.hpp"
#include "io/hdf5/attributes.hpp"
#include "io/hdf5/checks/global_heap.hpp"
#include "io/hdf5/format.hpp"
#include "io/hdf5/open_file.hpp"
#include "io/hdf5/read/dataset.hpp"
#include "io/hdf5/read/dimensions.hpp"
#include "io/hdf5/types.hpp"
#include "tensor/copy.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::hdf5 {
namespace {

// Invalid unless there is one at that path of the holder's file.
Handle dataset_at(hid_t holder, const std::string& path) {
  if (H5Lexists(holder, path.c_str(), H5P_DEFAULT) > 0) require_sound_mappings(holder, path);
  Handle object(H5Oopen(holder, path.c_str(), H5P_DEFAULT));
  return object >= 0 && H5Iget_type(object) == H5I_DATASET ? std::move(object)
                                                           : Handle(H5I_INVALID_HID);
}

// That is the order in which netCDF lists them.
void sort_by_creation(hid_t dataset, std::vector<Attribute>& attributes) {
  std::map<std::string, std::uint32_t> ranks;
  for (const Attribute& attribute : attributes) {
    H5A_info_t info{};
    check(H5Aget_info_by_name(dataset, ".", attribute.name.c_str(), &info, H5P_DEFAULT));
    ranks[attribute.name] = info.corder_valid ? info.corder : 0;
  }
  std::stable_sort(
      attributes.begin(), attributes.end(),
      [&](const Attribute& a, const Attribute& b) { return ranks[a.name] < ranks[b.name]; });
}

}  // namespace

DatasetVariable::DatasetVariable(hid_t dataset) : dataset_(dataset) {
  H5Iinc_ref(dataset);
}

std::string DatasetVariable::file_name() const {
  return hdf5::file_name(dataset_);
}

std::string DatasetVariable::path() const {
  if (!path_) path_ = path_name(dataset_);
  return *path_;
}

const std::vector<Handle>& DatasetVariable::scales() const {
  if (!scales_) scales_ = scales_of(dataset_);
  return *scales_;
}

std::vector<StoredVariable::Axis> DatasetVariable::axes() const {
  std::vector<Axis> all;
  for (const Handle& scale : scales()) {
    Axis& axis = all.emplace_back();
    if (scale < 0) continue;
    axis.coordinates = std::make_unique<DatasetVariable>(scale);
    const std::string its_path = axis.coordinates->path();
    axis.name = its_path.substr(its_path.rfind('/') + 1);
    axis.is_unlimited = is_unlimited(scale);
  }
  return all;
}

StoredVariable::Values DatasetVariable::values() const {
  const ArrayInfo info = describe(dataset_);
  if (H5Sget_simple_extent_type(own(H5Dget_space(dataset_))) == H5S_NULL) return {};
  if (info.type == "string") {
    const Handle type = own(H5Dget_type(dataset_));
    return {.texts = read_texts(dataset_),
            .shape = info.shape,
            .are_characters = H5Tis_variable_str(type) == 0 && H5Tget_size(type) == 1};
  }
  if (info.unreadable) return {};
  SourcePtr numbers = dataset_array(reopened(dataset_), {.cache_bytes = 1 << 20}).source;
  if (numbers->shape().size() != info.shape.size() || is_complex(numbers->dtype())) return {};
  return {std::move(numbers)};
}

std::vector<Attribute> DatasetVariable::attributes() const {
  if (attributes_) return *attributes_;
  std::vector<Attribute> found = read_attributes(dataset_);
  std::erase_if(found, [](const Attribute& one) { return reserves_attribute(one.name); });
  sort_by_creation(dataset_, found);
  return attributes_.emplace(std::move(found));
}

bool DatasetVariable::has_attribute(const std::string& name) const {
  return H5Aexists(dataset_, name.c_str()) > 0;
}

bool DatasetVariable::file_has(const std::string& path) const {
  return check(H5Lexists(dataset_, path.c_str(), H5P_DEFAULT)) > 0;
}

StoredVariable::Ptr DatasetVariable::variable_at(const std::string& path) const {
  const Handle found = dataset_at(dataset_, path);
  if (found < 0) return nullptr;
  guard_linked_file(found, dataset_);
  return std::make_unique<DatasetVariable>(found);
}

// The rest is the dataset's fill value.
SourcePtr DatasetVariable::with_unwritten(const SourcePtr& numbers) const {
  if (!is_scale(dataset_) || !is_unlimited(dataset_)) return numbers;
  const auto length = static_cast<std::size_t>(length_of(dataset_));
  const Dims& shape = numbers->shape();
  if (length <= static_cast<std::size_t>(shape[0])) return numbers;
  const std::size_t size = size_of(numbers->dtype());
  const auto owner = std::make_shared<Buffer>();
  std::byte* values = owner->reserve(length * size);
  check(
      H5Pget_fill_value(own(H5Dget_create_plist(dataset_)), native_type(numbers->dtype()), values));
  repeat_element(values, length, size, values);
  if (Buffer buffer; shape[0] > 0)
    pack_elements(numbers->read(Box::whole(shape), buffer), shape, size, Order::c, values);
  return memory_source(numbers->dtype(), values,
                       Layout::contiguous({static_cast<std::int64_t>(length)}), owner);
}

std::vector<Handle> describers_of(hid_t dataset) {
  const DatasetVariable holder(dataset);
  std::vector<Handle> all = scales_of(dataset);
  for (const auto& links : {array_links, part_links}) {
    for (const std::string_view link : links) {
      for (const Linked& linked : linked_by(holder, link))
        all.push_back(dataset_at(dataset, linked.path));
    }
  }
  std::erase_if(all, [](const Handle& object) { return object < 0; });
  return all;
}

}  // namespace ndfn::io::hdf5
