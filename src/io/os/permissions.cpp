#include "io/os/permissions.hpp"

#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace ndfn::io {
namespace {

constexpr const char* posix_acl = "system.posix_acl_access";

void inherit_extended_attributes(int descriptor, const std::string& old_path) {
  std::string names(XATTR_LIST_MAX, '\0');
  names.resize(std::max<ssize_t>(listxattr(old_path.c_str(), names.data(), names.size()), 0));
  for (std::size_t at = 0; at < names.size(); at += std::strlen(&names[at]) + 1) {
    const std::string name = &names[at];
    const bool is_acl = name == posix_acl || name == "system.nfs4_acl";
    if (!is_acl && !name.starts_with("user.")) continue;
    std::string value(XATTR_SIZE_MAX, '\0');
    const ssize_t size = getxattr(old_path.c_str(), name.c_str(), value.data(), value.size());
    const bool is_kept =
        size >= 0 && fsetxattr(descriptor, name.c_str(), value.data(), size, 0) == 0;
    if (is_acl && !is_kept) throw_errno("cannot keep its access control list");
  }
}

}  // namespace

void inherit_permissions(const File& file, const std::string& old_path) {
  struct stat old {};
  if (stat(old_path.c_str(), &old) != 0) return;
  const int descriptor = file.descriptor();
  // Only root can give a file away, but its group is often ours to set.
  const bool keeps_group =
      fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, -1, old.st_gid) == 0;
  // Another group gets no more than everyone had.
  const mode_t allowed = keeps_group ? 0777 : 0707 | (old.st_mode & 07) << 3;
  fremovexattr(descriptor, posix_acl);  // which the folder's default list may have given it
  fchmod(descriptor, old.st_mode & allowed);
  inherit_extended_attributes(descriptor, old_path);
}

}  // namespace ndfn::io
