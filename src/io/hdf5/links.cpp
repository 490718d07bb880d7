#include "io/hdf5/links.hpp"

#include <set>

namespace ndfn::io::hdf5 {
namespace {

// The same for every name of one object in a file.
std::string identity_of(hid_t object) {
  const H5O_info_t info = basic_info(object);
#if H5_VERSION_GE(1, 12, 0)
  return {reinterpret_cast<const char*>(&info.token), sizeof info.token};
#else
  return std::to_string(info.addr);
#endif
}

void add_links(hid_t group, const std::string& path, std::set<std::string>& entered,
               std::vector<Link>& links) {
  if (!entered.insert(identity_of(group)).second) return;
  std::vector<Link> members;
  const auto collect = [](hid_t /*group*/, const char* name, const H5L_info_t* info,
                          void* to) noexcept {
    static_cast<decltype(members)*>(to)->push_back({name, info->type == H5L_TYPE_HARD});
    return herr_t{0};
  };
  check(H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &members));
  for (const auto& [name, hard] : members) {
    const std::string member_path = std::string(path).append("/").append(name);
    links.push_back({member_path, hard});
    if (!hard) continue;
    const Handle inner(H5Gopen2(group, name.c_str(), H5P_DEFAULT));
    if (inner >= 0) add_links(inner, member_path, entered, links);
  }
}

}  // namespace

std::vector<Link> links_of(hid_t file) {
  std::set<std::string> entered;
  std::vector<Link> links;
  add_links(own(H5Gopen2(file, "/", H5P_DEFAULT)), "", entered, links);
  return links;
}

}  // namespace ndfn::io::hdf5
