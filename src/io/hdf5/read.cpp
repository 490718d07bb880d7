#include "io/hdf5/read.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/hdf5/attributes.hpp"
#include "io/hdf5/conventions.hpp"
#include "io/hdf5/dataset.hpp"
#include "io/transaction.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

struct Link {
  std::string name;
  bool hard;
};

// HDF5 visits each group once, so that cycles end, and enters no soft or external link.
std::vector<Link> links_of(hid_t file) {
  std::vector<Link> links;
  const auto collect = [](hid_t /*group*/, const char* name, const H5L_info_t* info,
                          void* to) noexcept {
    static_cast<decltype(links)*>(to)->push_back(
        {std::string("/") + name, info->type == H5L_TYPE_HARD});
    return herr_t{0};
  };
  check(H5Lvisit(file, H5_INDEX_NAME, H5_ITER_INC, collect, &links));
  return links;
}

// A soft or external link may lead nowhere, but a hard link that does is damage.
template <class Visit>
void for_datasets(hid_t file, Visit visit) {
  for (const Link& link : links_of(file)) {
    const Handle object(H5Oopen(file, link.name.c_str(), H5P_DEFAULT));
    if (object < 0 && link.hard) fail("cannot open " + link.name);
    if (object >= 0 && H5Iget_type(object) == H5I_DATASET) visit(link, object);
  }
}

std::vector<std::string> numeric_datasets(hid_t file) {
  std::vector<std::string> hard;
  std::vector<std::string> linked;
  for_datasets(file, [&](const Link& link, hid_t dataset) {
    if (!describe(dataset).unreadable) (link.hard ? hard : linked).push_back(link.name);
  });
  return hard.empty() ? linked : hard;
}

std::string listing(const std::vector<std::string>& names) {
  constexpr std::size_t most = 12;
  if (names.empty()) return "no numeric dataset";
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    if (i > 0) text += ", ";
    for (const char c : names[i]) {  // spelled as in an operand
      if (c == '@' || c == '[') text += '\\';
      text += c;
    }
  }
  if (names.size() > most)
    text += fmt::format(" and {} more ('ndfn info' lists all)", names.size() - most);
  return text;
}

std::string only_dataset(hid_t file) {
  const auto names = numeric_datasets(file);
  if (names.size() == 1) return names[0];
  if (names.empty()) throw Error("the file holds no numeric dataset");
  throw Error("the file holds several arrays; name one as FILE:/NAME: " + listing(names));
}

std::optional<std::string> broken_link(hid_t file, const std::string& name) {
  H5L_info_t link{};
  check(H5Lget_info(file, name.c_str(), &link, H5P_DEFAULT));
  if (link.type != H5L_TYPE_SOFT && link.type != H5L_TYPE_EXTERNAL) return std::nullopt;
  std::string target(link.u.val_size, '\0');
  check(H5Lget_val(file, name.c_str(), target.data(), target.size(), H5P_DEFAULT));
  // An external link is a byte of flags, then a file and a path, each ended by a NUL.
  if (link.type == H5L_TYPE_EXTERNAL) target.erase(0, 1);
  if (target.ends_with('\0')) target.pop_back();
  std::replace(target.begin(), target.end(), '\0', ':');
  return "it is a link to " + target + ", which cannot be opened";
}

Handle open_named(hid_t file, const std::string& name) {
  if (H5Lexists(file, name.c_str(), H5P_DEFAULT) <= 0 && name != "/") {
    throw Error("there is no such dataset; the file holds " + listing(numeric_datasets(file)));
  }
  Handle object(H5Oopen(file, name.c_str(), H5P_DEFAULT));
  if (object < 0) {
    const std::string cause = last_cause();
    throw Error(broken_link(file, name).value_or("cannot open it: " + cause));
  }
  if (H5Iget_type(object) != H5I_DATASET) {
    throw Error("it is not a dataset; the file holds " + listing(numeric_datasets(file)));
  }
  return object;
}

}  // namespace

Handle open_file(const std::string& path) {
  recover_before_reading(path);
  const Handle access = own(H5Pcreate(H5P_FILE_ACCESS));
  if (WriteLock::is_held_here(path)) check(H5Pset_file_locking(access, false, true));
  return own(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access), "cannot open the HDF5 file");
}

OpenArray open_dataset(const std::string& path, const std::optional<std::string>& name,
                       const OpenOptions& options) {
  const Lock lock;
  const Handle file = open_file(path);
  Handle dataset = open_named(file, name ? *name : only_dataset(file));
  OpenArray array{dataset_source(own(H5Oopen(dataset, ".", H5P_DEFAULT)))};
  apply_conventions(dataset, options.raw, array);
  return array;
}

SourcePtr open_attribute(const std::string& path, const std::string& object,
                         const std::string& name) {
  const Lock lock;
  const Handle owner(H5Oopen(open_file(path), object.c_str(), H5P_DEFAULT));
  if (owner < 0)
    throw Error("there is no group or dataset " + object + "; write \\@ for an @ in a name");
  if (check(H5Aexists(owner, name.c_str())) > 0) return attribute_source(owner, name);
  const std::vector<std::string> names = attribute_names(owner);
  throw Error("there is no such attribute; " + object + " has " +
              (names.empty() ? "none" : listing(names)));
}

std::vector<ArrayInfo> list_datasets(const std::string& path) {
  const Lock lock;
  std::vector<ArrayInfo> arrays;
  for_datasets(open_file(path), [&](const Link& link, hid_t dataset) {
    ArrayInfo& info = arrays.emplace_back(describe(dataset));
    info.name = link.name;
    info.dimensions = read_dimensions(dataset, info.shape.size());
    info.attributes = read_attributes(dataset);
  });
  return arrays;
}

}  // namespace ndfn::io::hdf5
