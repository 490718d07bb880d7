#include "io/hdf5/read/linked_storage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <sstream>

#include "io/hdf5/checks/global_heap.hpp"
#include "io/hdf5/open_file.hpp"
#include "io/os/watch.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

using Path = std::filesystem::path;

// HDF5 reads zeros past the end of an external file. One that is missing, it does not name.
void check_external_files(hid_t dataset, hid_t properties) {
  const int count = check(H5Pget_external_count(properties));
  if (count == 0) return;
  hsize_t bytes = H5Tget_size(own(H5Dget_type(dataset))) *
                  static_cast<hsize_t>(element_count(shape_of(own(H5Dget_space(dataset)))));
  for (int i = 0; i < count && bytes > 0; ++i) {
    std::array<char, PATH_MAX + 1> name{};
    off_t offset = 0;
    hsize_t size = 0;
    check(H5Pget_external(properties, i, PATH_MAX, name.data(), &offset, &size));
    size = std::min(size, bytes);
    bytes -= size;
    watch(name.data());
    std::error_code missing;
    if (std::filesystem::file_size(name.data(), missing) < offset + size && !missing) {
      throw Error(fmt::format("its external file {} is cut short", name.data()));
    }
    if (missing && std::getenv("HDF5_EXTFILE_PREFIX") == nullptr) {
      throw Error(fmt::format("its external file {}: {}", name.data(), missing.message()));
    }
  }
}

// In the order of H5Pset_virtual's documentation. Last, HDF5 looks where a symbolic link leads.
std::vector<Path> places_of_source(Path name, const Path& holder) {
  std::vector<Path> places;
  if (name.is_absolute()) {
    places.push_back(name);
    name = name.filename();
  }
  const char* variable = std::getenv("HDF5_VDS_PREFIX");
  const std::string prefixes = variable != nullptr ? variable : "";
  std::istringstream list(prefixes);
  for (std::string prefix; std::getline(list, prefix, ':');) {
    if (!prefix.empty()) places.push_back(prefix / name);
  }
  std::error_code ignored;
  const Path folder = std::filesystem::absolute(holder, ignored).parent_path();
  if (constexpr std::string_view origin = "${ORIGIN}"; prefixes.starts_with(origin)) {
    places.push_back(Path(folder.string() + "/" + prefixes.substr(origin.size())) / name);
  }
  places.push_back(folder / name);
  places.push_back(name);
  places.push_back(std::filesystem::canonical(holder, ignored).parent_path() / name);
  return places;
}

Path find_source_file(const std::string& name, const Path& holder) {
  for (const Path& place : places_of_source(name, holder)) {
    std::error_code ignored;
    if (std::filesystem::exists(place, ignored)) return place;
  }
  throw Error("there is no such file");
}

// In a mapping's names, %b is the number of a block and %% is a percent sign.
std::string name_of_block(std::string_view pattern, hsize_t block) {
  std::string name;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const bool is_escape = pattern[i] == '%' && i + 1 < pattern.size();
    if (is_escape) ++i;
    name += is_escape && pattern[i] == 'b' ? std::to_string(block) : std::string(1, pattern[i]);
  }
  return name;
}

// How many blocks of an unlimited selection begin within the dataset.
hsize_t blocks_within(hid_t selection, const Dims& shape) {
  std::array<hsize_t, H5S_MAX_RANK> start{};
  std::array<hsize_t, H5S_MAX_RANK> stride{};
  std::array<hsize_t, H5S_MAX_RANK> count{};
  check(H5Sget_regular_hyperslab(selection, start.data(), stride.data(), count.data(), nullptr));
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const auto length = static_cast<hsize_t>(shape[axis]);
    if (count[axis] == H5S_UNLIMITED && stride[axis] > 0 && length > start[axis]) {
      return (length - start[axis] - 1) / stride[axis] + 1;
    }
  }
  return 0;
}

// Past the end of a source that has shrunk, HDF5 reads whatever follows it in the file. An
// unlimited selection has no count, and ends with its source.
void check_extent(hid_t source, hid_t taken, hid_t filled) {
  const Dims shape = shape_of(own(H5Dget_space(source)));
  const hssize_t count = H5Sget_select_npoints(filled);
  bool fits = count <= element_count(shape);
  if (H5Sget_select_type(taken) != H5S_SEL_ALL && H5Sget_select_npoints(taken) > 0) {
    std::array<hsize_t, H5S_MAX_RANK> first{};
    std::array<hsize_t, H5S_MAX_RANK> last{};
    check(H5Sget_select_bounds(taken, first.data(), last.data()));
    const auto is_inside = [](auto length, hsize_t at) {
      return static_cast<hsize_t>(length) > at;
    };
    fits = std::equal(shape.begin(), shape.end(), last.begin(), is_inside) &&
           H5Sget_simple_extent_ndims(taken) == static_cast<int>(shape.size());
  }
  if (!fits) throw Error("its shape " + to_string(shape) + " lacks the part that is mapped");
}

class SourceSearch {
 public:
  void visit(hid_t dataset) {
    const Handle properties = own(H5Dget_create_plist(dataset));
    if (H5Pget_layout(properties) != H5D_VIRTUAL) return check_external_files(dataset, properties);
    std::size_t count = 0;
    check(H5Pget_virtual_count(properties, &count));
    for (std::size_t i = 0; i < count; ++i) visit_mapping(dataset, properties, i);
  }

  std::vector<Handle> sources;

 private:
  void visit_mapping(hid_t dataset, hid_t properties, std::size_t i) {
    const Handle selection = own(H5Pget_virtual_vspace(properties, i));
    if (H5Sget_select_type(selection) == H5S_SEL_NONE) return;
    const std::string files = fetch_text([&](char* to, std::size_t size) {
      return H5Pget_virtual_filename(properties, i, to, size);
    });
    const std::string names = fetch_text([&](char* to, std::size_t size) {
      return H5Pget_virtual_dsetname(properties, i, to, size);
    });
    const Handle taken = own(H5Pget_virtual_srcspace(properties, i));
    const bool numbered = name_of_block(files, 0) != name_of_block(files, 1) ||
                          name_of_block(names, 0) != name_of_block(names, 1);
    const hsize_t blocks =
        numbered ? blocks_within(selection, shape_of(own(H5Dget_space(dataset)))) : 1;
    for (hsize_t block = 0; block < std::max<hsize_t>(blocks, 1); ++block) {
      const std::string file = name_of_block(files, block);
      const std::string name = name_of_block(names, block);
      with_context(fmt::format("the virtual dataset's source {}:{}", file, name),
                   [&] { check_extent(open_source(dataset, file, name), taken, selection); });
    }
  }

  hid_t open_source(hid_t holder, const std::string& file, const std::string& name) {
    const Path own_file = file_name(holder);
    const Path found = file == "." ? own_file : find_source_file(file, own_file);
    std::error_code ignored;
    const auto [state, is_new] =
        checked_.try_emplace({std::filesystem::canonical(found, ignored), name}, H5I_INVALID_HID);
    if (!is_new && state->second < 0) throw Error("it is among its own sources");
    if (!is_new) return state->second;
    const Handle container = file == "." ? own(H5Iget_file_id(holder)) : open_file(found);
    if (H5Lexists(container, name.c_str(), H5P_DEFAULT) <= 0) {
      throw Error("there is no such dataset");
    }
    require_sound_mappings(container, name);
    Handle source = own(H5Dopen2(container, name.c_str(), H5P_DEFAULT), "cannot open it");
    guard_linked_file(source, container);
    visit(source);
    return state->second = sources.emplace_back(std::move(source));
  }

  // By file and name. Invalid while the dataset's own sources are being visited.
  std::map<std::pair<Path, std::string>, hid_t> checked_;
};

}  // namespace

std::vector<Handle> open_linked_storage(hid_t dataset) {
  SourceSearch search;
  search.visit(dataset);
  return std::move(search.sources);
}

}  // namespace ndfn::io::hdf5
