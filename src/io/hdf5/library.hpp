// The rules of calling HDF5: one thread at a time, handles that close, and errors in our words.
#pragma once

#include <hdf5.h>

#include <cfenv>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/os/activity.hpp"
#include "ndfn/dims.hpp"

namespace ndfn::io::hdf5 {

// Held around every call into HDF5, which is not always built thread-safe. It also silences HDF5's
// own error reports, and may be nested.
class Lock {
 public:
  Lock() : Lock(nullptr) {}
  // For reading a file, whose damage may crash HDF5. See Activity.
  explicit Lock(const char* path);
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

  // Changes whenever the lock is taken afresh. In between, a program that uses the library may have
  // closed HDF5, after which its numbers for files start again.
  static std::uint64_t turn();

 private:
  std::lock_guard<std::recursive_mutex> guard_;
  Activity activity_;
  H5E_auto2_t reporter_ = nullptr;
  void* reporter_data_ = nullptr;
  // Loading a plugin that was linked with -ffast-math, as Debian 12's bitshuffle was, would make
  // the thread flush subnormal numbers to zero from then on.
  std::fenv_t float_mode_{};
};

// Why the last call failed, from the bottom of HDF5's error stack.
std::string last_cause();

// Throws "action: " and that cause.
[[noreturn]] void fail(std::string_view action);

template <class Result>
Result check(Result result, std::string_view action = "cannot read the HDF5 file") {
  if (result < 0) fail(action);
  return result;
}

// Any HDF5 identifier. It may be invalid, which converts to a negative number.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle();

  operator hid_t() const { return id_; }

  // For a file that was written, whose closing can fail.
  void close(std::string_view action);

 private:
  hid_t id_;
};

inline Handle own(hid_t id, std::string_view action = "cannot read the HDF5 file") {
  return Handle(check(id, action));
}

inline Handle reopened(hid_t object) {
  return own(H5Oopen(object, ".", H5P_DEFAULT));
}

// From a function that gives the length of a text when called without a buffer.
template <class Get>
std::string fetch_text(Get get) {
  std::string text(static_cast<std::size_t>(check(get(nullptr, 0))), '\0');
  check(get(text.data(), text.size() + 1));
  return text;
}

// Of an object, or of the one that has this attribute. The fields depend on HDF5's version.
inline H5O_info_t basic_info(hid_t object) {
  H5O_info_t info{};
#if H5_VERSION_GE(1, 12, 0)
  check(H5Oget_info3(object, &info, H5O_INFO_BASIC));
#else
  check(H5Oget_info2(object, &info, H5O_INFO_BASIC));
#endif
  return info;
}

// The link must exist.
bool is_hard_link(hid_t file, const std::string& name);

// Of the file that holds an object.
std::string file_name(hid_t object);

// Its absolute path within that file.
std::string path_name(hid_t object);

// The last part of its path.
std::string base_name(hid_t object);

Dims shape_of(hid_t space);
// From a dataset's creation properties. Empty unless it is chunked.
Dims chunks_of(hid_t properties);
Handle make_space(const Dims& shape);

inline std::vector<hsize_t> sizes_of(const Dims& dims) {
  return {dims.begin(), dims.end()};
}

}  // namespace ndfn::io::hdf5
