#include "io/publish/workshop.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdio>

#include "io/os/folder.hpp"
#include "io/os/leftovers.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {

Workshop::Workshop(const std::filesystem::path& parent)
    : path_(temporary_name_in(parent)), undo_(path_) {
  remove_leftovers_in(parent);
  if (mkdir(path_.c_str(), 0700) != 0) throw_errno("cannot create a folder in " + parent.string());
  lock_ = std::make_shared<File>(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  std::ignore = lock_->try_lock(LOCK_EX);
}

Workshop::~Workshop() {
  remove_whole(path_.c_str());
}

void move_folder(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return;
  if (errno == ENOTEMPTY || errno == EEXIST || errno == ENOTDIR)
    throw Error("another program created it meanwhile; it is left as it is");
  throw_errno("cannot create the folder");
}

void exchange_folders(const std::string& from, const std::string& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0) return;
  const std::string aside = to + ".ndfn-old";
  if (std::rename(to.c_str(), aside.c_str()) != 0)
    throw_errno("cannot move the old folder to " + aside);
  if (std::rename(from.c_str(), to.c_str()) != 0) {
    const int cause = errno;
    std::rename(aside.c_str(), to.c_str());
    errno = cause;
    throw_errno("cannot replace the folder");
  }
  std::rename(aside.c_str(), from.c_str());
}

}  // namespace ndfn::io
