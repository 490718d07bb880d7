#include "io/publish/new_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "io/os/leftovers.hpp"
#include "io/os/permissions.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

namespace fs = std::filesystem;

// Unlike fs::canonical, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code not_a_link;
  for (int i = 0; i < most_links; ++i) {
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = path.parent_path() / target;
  }
  throw Error("its symbolic links form a loop");
}

// Where the file system has no such rename, as on NFS, a hard link is as exclusive. Where it has
// neither, as on exFAT and many FUSE mounts, a lock on the folder keeps out at least other runs.
bool rename_without_replacing(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  if (errno == EEXIST) return false;
  if (link(from.c_str(), to.c_str()) == 0) {
    unlink(from.c_str());
    return true;
  }
  if (errno == EEXIST) return false;
  const File folder(open(to.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  for (int tries = 0; tries < 1000 && !folder.try_lock(LOCK_EX); ++tries) usleep(1000);
  if (struct stat status{}; lstat(to.c_str(), &status) == 0) return false;
  if (rename(from.c_str(), to.c_str()) != 0) throw_errno("cannot create the file");
  return true;
}

mode_t first_mode(const NewFileOptions& options) {
  return options.replace ? 0600 : 0666;
}

}  // namespace

fs::path final_path(const fs::path& path) {
  const fs::path target = follow_links(path);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  std::error_code error;
  const fs::path resolved = fs::canonical(folder, error);
  if (error) throw Error("cannot create a file in " + folder.string() + ": " + error.message());
  return resolved / target.filename();
}

NewFile::NewFile(const fs::path& path, const NewFileOptions& options)
    : path_(final_path(path)),
      options_(options),
      temporary_(temporary_name_in(path_.parent_path())),
      undo_(temporary_) {
  options_.sync = options.sync || options.replace;
  remove_leftovers_in(path_.parent_path());
  const int descriptor =
      options.is_shared
          ? -1
          : open(path_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, first_mode(options));
  if (descriptor < 0) {
    create_named();
  } else {
    file_ = std::make_shared<File>(descriptor);
  }
  std::ignore = file_->try_lock(LOCK_SH);
}

NewFile::~NewFile() {
  if (has_temporary_name_) unlink(temporary_.c_str());
}

void NewFile::create_named() {
  const int descriptor =
      open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, first_mode(options_));
  if (descriptor < 0) throw_errno("cannot create a file in " + path_.parent_path().string());
  has_temporary_name_ = true;
  file_ = std::make_shared<File>(descriptor);
  file_->sharing = {temporary_, options_.sync};
}

bool NewFile::link_as(const std::string& name) const {
  const std::string self = "/proc/self/fd/" + std::to_string(file_->descriptor());
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

// A nameless file that cannot be linked, for want of /proc or of hard links, is copied.
void NewFile::take_temporary_name() {
  has_temporary_name_ = has_temporary_name_ || link_as(temporary_);
  if (has_temporary_name_) return;
  const FilePtr nameless = file_;
  create_named();
  file_->copy_from(*nameless);
  prepare();
}

void NewFile::prepare() {
  if (options_.replace) inherit_permissions(*file_, path_);
  // Old data must not give way to blocks that a power cut could still lose.
  file_->confirm_writes(options_.sync);
}

void NewFile::publish() {
  flock(file_->descriptor(), LOCK_UN);  // so that the next writer can start at once
  if (options_.replace || has_temporary_name_ || !link_as(path_)) {
    take_temporary_name();
    if (options_.replace) {
      if (rename(temporary_.c_str(), path_.c_str()) != 0) throw_errno("cannot replace the file");
    } else if (!rename_without_replacing(temporary_, path_)) {
      throw Error("another program created it meanwhile; it is left as it is");
    }
    has_temporary_name_ = false;
  }
  if (!options_.sync) return;
  with_context("it is written, but may not survive a power cut", [&] {
    file_->sync();  // for its count of links
    File::open_folder(path_.parent_path())->sync();
  });
}

}  // namespace ndfn::io
