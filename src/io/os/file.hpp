// An open file or pipe. Errors name the cause; callers add which operand it was.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ndfn::io {

// Throws "action: " and the description of errno.
[[noreturn]] void throw_errno(std::string_view action);

// Tells that a file has changed, or that its name leads to another.
struct Stamp {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::chrono::system_clock::time_point modified;

  bool operator==(const Stamp&) const = default;
};

// Empty if nothing there can be read.
std::optional<Stamp> stamp_at(const std::string& path);

enum class FileSystem {
  local,     // only this machine uses it
  parallel,  // several nodes can write disjoint parts of a file
  other,     // NFS, SMB and FUSE may write back a whole cached page, over a neighbour's part of it
};

class File {
 public:
  // Takes ownership of the descriptor.
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  static std::shared_ptr<File> open(const std::string& path);
  static std::shared_ptr<File> open_folder(const std::string& path);
  static std::shared_ptr<File> duplicate(int descriptor);
  // Nameless, in the directory that TMPDIR names.
  static std::shared_ptr<File> temporary();
  static std::shared_ptr<File> temporary_in(const std::string& folder);

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] bool is_regular() const;
  [[nodiscard]] bool is_terminal() const;
  [[nodiscard]] std::int64_t size() const;
  [[nodiscard]] Stamp stamp() const;
  [[nodiscard]] FileSystem file_system() const;
  [[nodiscard]] std::int64_t position() const;
  void skip(std::int64_t bytes) const;

  // These move every byte or throw.
  void read_at(std::int64_t offset, std::span<std::byte> bytes) const;
  void write_at(std::int64_t offset, std::span<const std::byte> bytes) const;
  void read(std::span<std::byte> bytes) const;
  void write(std::span<const std::byte> bytes) const;

  // Shorter than `count` only at the end of the file.
  [[nodiscard]] std::string read_text(std::size_t count) const;
  [[nodiscard]] std::string read_text_at(std::int64_t offset, std::size_t count) const;

  // Takes flock's lock of that kind. Returns false if another holder is in the way, and true also
  // where the file system has no locks.
  [[nodiscard]] bool try_lock(int kind) const;

  void require_space(std::int64_t bytes) const;
  // Claims the disk space now, so that a result that cannot fit is refused before any work.
  void reserve(std::int64_t offset, std::int64_t bytes) const;
  // To the start of this file, which must be new.
  void copy_from(const File& other) const;
  void resize(std::int64_t bytes) const;
  void sync() const;
  // Throws for a write whose failure shows only later, and flushes the file if it must.
  void confirm_writes(bool must_sync) const;

  // For a new file, to which other processes may write too.
  struct Sharing {
    std::string path;
    bool must_sync = false;
  } sharing;

 private:
  int descriptor_;
};

using FilePtr = std::shared_ptr<File>;

inline std::span<const std::byte> bytes_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

}  // namespace ndfn::io
