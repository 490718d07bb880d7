// Lets libzip work on open files, so that it makes and renames none of its own.
#pragma once

#include <zip.h>

#include "io/os/file.hpp"

namespace ndfn::io::npz {

// libzip reads `from`, or nothing if that is null, and writes its changed form to `to`, if any.
class ZipSource {
 public:
  ZipSource(FilePtr from, FilePtr to);
  ZipSource(const ZipSource&) = delete;
  ZipSource& operator=(const ZipSource&) = delete;
  ~ZipSource() { zip_source_free(source_); }

  // A reference for libzip to own. This object must outlive the archive.
  [[nodiscard]] zip_source_t* share() const;

  // Throws what made a read or a write fail, if anything did.
  void rethrow() const;

 private:
  static zip_int64_t on_command(void* self, void* data, zip_uint64_t size,
                                zip_source_cmd_t command) noexcept;
  zip_int64_t obey(void* data, zip_uint64_t size, zip_source_cmd_t command);

  FilePtr from_;
  FilePtr to_;
  std::int64_t size_;
  std::int64_t read_position_ = 0;
  std::int64_t write_position_ = 0;
  zip_error_t error_{};
  std::exception_ptr failure_;
  zip_source_t* source_;
};

}  // namespace ndfn::io::npz
