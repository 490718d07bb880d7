#include "io/new_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>

#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

namespace fs = std::filesystem;

std::string random_file_name() {
  std::random_device random;
  return fmt::format(".ndfn-{:08x}{:08x}.tmp", random(), random());
}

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

// Where the file system has no such rename, as on NFS, a hard link is as exclusive.
bool rename_without_replacing(const char* from, const char* to) {
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return true;
  if ((errno != EINVAL && errno != ENOSYS) || link(from, to) != 0) return false;
  unlink(from);
  return true;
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

NewFile::NewFile(const fs::path& path, bool replace, bool sync)
    : path_(final_path(path)),
      replace_(replace),
      sync_(sync || replace),
      temporary_(path_.parent_path() / random_file_name()),
      undo_(temporary_) {
  const int descriptor =
      open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, replace ? 0600 : 0666);
  if (descriptor < 0) throw_errno("cannot create a file in " + path_.parent_path().string());
  file_ = std::make_shared<File>(descriptor);
  file_->sharing = {temporary_, sync_};
}

NewFile::~NewFile() {
  if (!published_) unlink(temporary_.c_str());
}

void NewFile::prepare() {
  if (struct stat old{}; replace_ && stat(path_.c_str(), &old) == 0) {
    // Only root can give a file away, but its group is often ours to set.
    if (fchown(file_->descriptor(), old.st_uid, old.st_gid) != 0) {
      [[maybe_unused]] const int allowed = fchown(file_->descriptor(), -1, old.st_gid);
    }
    fchmod(file_->descriptor(), old.st_mode & 0777);
  }
  // Old data must not give way to blocks that a power cut could still lose.
  file_->confirm_writes(sync_);
}

void NewFile::publish() {
  if (replace_) {
    if (rename(temporary_.c_str(), path_.c_str()) != 0) throw_errno("cannot replace the file");
  } else if (!rename_without_replacing(temporary_.c_str(), path_.c_str())) {
    if (errno == EEXIST) throw Error("another program created it meanwhile; it is left as it is");
    throw_errno("cannot create the file");
  }
  published_ = true;
  if (sync_) sync_publication(path_);
}

void sync_publication(const fs::path& path) {
  with_context("it is written, but may not survive a power cut",
               [&] { File::open_folder(path.parent_path())->sync(); });
}

}  // namespace ndfn::io
