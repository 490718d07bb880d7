#include "io/os/folder.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "io/os/file.hpp"

namespace ndfn::io {
namespace {

// Other threads may still be adding files, so it goes on for as long as it finds any to remove.
bool remove_at(int parent, const char* name) noexcept {
  if (unlinkat(parent, name, 0) == 0) return true;
  const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (folder < 0) return false;
  bool is_gone = unlinkat(parent, name, AT_REMOVEDIR) == 0;
  for (bool has_removed = true; !is_gone && has_removed;) {
    has_removed = false;
    lseek(folder, 0, SEEK_SET);
    alignas(dirent64) std::array<char, 1024> entries;
    for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
      for (const char* at = entries.data(); at < entries.data() + size;) {
        const auto* entry = reinterpret_cast<const dirent64*>(at);
        at += entry->d_reclen;
        const std::string_view child = entry->d_name;
        if (child != "." && child != ".." && remove_at(folder, entry->d_name)) has_removed = true;
      }
    }
    is_gone = unlinkat(parent, name, AT_REMOVEDIR) == 0;
  }
  close(folder);
  return is_gone;
}

}  // namespace

void make_folders_in(const std::string& folder, const std::string& relative) {
  std::filesystem::path path = folder;
  for (const std::filesystem::path& part : std::filesystem::path(relative)) {
    path /= part;
    if (mkdir(path.c_str(), 0777) != 0 && errno != EEXIST) throw_errno("cannot create a folder");
  }
}

void write_file_in(const std::string& folder, const std::string& relative,
                   std::span<const std::byte> bytes, bool must_sync) {
  const std::string path = folder + "/" + relative;
  const auto create = [&] {
    return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  };
  int descriptor = create();
  if (descriptor < 0 && errno == ENOENT) {
    make_folders_in(folder, std::filesystem::path(relative).parent_path());
    descriptor = create();
  }
  if (descriptor < 0) throw_errno("cannot create a file");
  const File file(descriptor);
  file.write_at(0, bytes);
  file.confirm_writes(must_sync);
}

void sync_folders(const std::string& folder) {
  File::open_folder(folder)->sync();
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (std::error_code absent; entry->is_directory(absent)) sync_folders(entry->path());
  }
}

void remove_whole(const char* path) noexcept {
  remove_at(AT_FDCWD, path);
}

}  // namespace ndfn::io
