#include "io/npz/zip_source.hpp"

#include <algorithm>

namespace ndfn::io::npz {

ZipSource::ZipSource(FilePtr from, FilePtr to)
    : from_(std::move(from)),
      to_(std::move(to)),
      size_(from_ ? from_->size() : 0),
      source_(zip_source_function_create(on_command, this, &error_)) {
  if (source_ == nullptr) throw std::bad_alloc();
}

zip_source_t* ZipSource::share() const {
  zip_source_keep(source_);
  return source_;
}

void ZipSource::rethrow() const {
  if (failure_) std::rethrow_exception(failure_);
}

zip_int64_t ZipSource::on_command(void* self, void* data, zip_uint64_t size,
                                  zip_source_cmd_t command) noexcept {
  auto& source = *static_cast<ZipSource*>(self);
  try {
    return source.obey(data, size, command);
  } catch (...) {
    source.failure_ = std::current_exception();
    zip_error_set(&source.error_, ZIP_ER_INTERNAL, 0);
    return -1;
  }
}

zip_int64_t ZipSource::obey(void* data, zip_uint64_t size, zip_source_cmd_t command) {
  const auto seek = [&](std::int64_t& position, std::int64_t end) -> zip_int64_t {
    const zip_int64_t target = zip_source_seek_compute_offset(position, end, data, size, &error_);
    if (target < 0) return -1;
    position = target;
    return 0;
  };
  switch (command) {
    case ZIP_SOURCE_SUPPORTS:
      return to_ ? ZIP_SOURCE_SUPPORTS_WRITABLE : ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&error_, data, size);
    case ZIP_SOURCE_STAT: {
      auto* status = static_cast<zip_stat_t*>(data);
      status->size = size_;
      status->valid |= ZIP_STAT_SIZE;
      return sizeof *status;
    }
    case ZIP_SOURCE_OPEN: return read_position_ = 0;
    case ZIP_SOURCE_READ: {
      const std::int64_t count = std::min(static_cast<std::int64_t>(size), size_ - read_position_);
      if (count > 0) {
        from_->read_at(read_position_,
                       {static_cast<std::byte*>(data), static_cast<std::size_t>(count)});
      }
      read_position_ += count;
      return count;
    }
    case ZIP_SOURCE_SEEK: return seek(read_position_, size_);
    case ZIP_SOURCE_TELL: return read_position_;
    case ZIP_SOURCE_WRITE:
      to_->write_at(write_position_, {static_cast<const std::byte*>(data), size});
      write_position_ += static_cast<std::int64_t>(size);
      return static_cast<zip_int64_t>(size);
    case ZIP_SOURCE_SEEK_WRITE: return seek(write_position_, to_->size());
    case ZIP_SOURCE_TELL_WRITE: return write_position_;
    default: return 0;  // The files' owner opens, publishes and removes them.
  }
}

}  // namespace ndfn::io::npz
