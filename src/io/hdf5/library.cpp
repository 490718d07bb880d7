#include "io/hdf5/library.hpp"

#include <fmt/core.h>

#include <array>

#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

std::recursive_mutex& library_mutex() {
  // HDF5 1.10 crashes in its exit handler after a failed write.
  [[maybe_unused]] static const herr_t without_exit_handler = H5dont_atexit();
  static std::recursive_mutex mutex;
  return mutex;
}

int lock_depth = 0;
std::uint64_t lock_turn = 0;

// Innermost first.
std::vector<std::string> error_stack() {
  std::vector<std::string> descriptions;
  const auto collect = [](unsigned /*depth*/, const H5E_error2_t* error, void* to) noexcept {
    if (error->desc != nullptr) static_cast<decltype(descriptions)*>(to)->emplace_back(error->desc);
    return herr_t{0};
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, collect, &descriptions);
  return descriptions;
}

std::string cause_of(const std::vector<std::string>& stack) {
  constexpr std::string_view system_marker = "error message = '";
  for (const std::string& entry : stack) {
    if (entry.starts_with("truncated file")) return "the file is cut short";
    if (entry.starts_with("unable to lock")) return "another program has it open for writing";
    if (entry == "bad version number for layout message")
      return "it needs a later HDF5 than ndfn was built with; rewrite it with libver='earliest'";
    if (const auto at = entry.find(system_marker); at != std::string::npos) {
      const std::size_t start = at + system_marker.size();
      return entry.substr(start, entry.find('\'', start) - start);
    }
  }
  return stack.empty() ? "HDF5 gives no reason" : stack.front();
}

}  // namespace

Lock::Lock(const char* path) : guard_(library_mutex()), activity_({"an", "HDF5"}, path) {
  if (lock_depth++ == 0) ++lock_turn;
  std::fegetenv(&float_mode_);
  H5Eget_auto2(H5E_DEFAULT, &reporter_, &reporter_data_);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Lock::~Lock() {
  H5Eset_auto2(H5E_DEFAULT, reporter_, reporter_data_);
  std::fesetenv(&float_mode_);
  --lock_depth;
}

std::uint64_t Lock::turn() {
  return lock_turn;
}

std::string last_cause() {
  return cause_of(error_stack());
}

void fail(std::string_view action) {
  throw Error(fmt::format("{}: {}", action, last_cause()));
}

Handle::~Handle() {
  if (id_ < 0) return;
  const Lock lock("");
  H5Idec_ref(id_);
}

void Handle::close(std::string_view action) {
  check(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID)), action);
}

bool is_hard_link(hid_t file, const std::string& name) {
  H5L_info_t link{};
  check(H5Lget_info(file, name.c_str(), &link, H5P_DEFAULT));
  return link.type == H5L_TYPE_HARD;
}

std::string file_name(hid_t object) {
  return fetch_text([&](char* to, std::size_t size) { return H5Fget_name(object, to, size); });
}

std::string path_name(hid_t object) {
  return fetch_text([&](char* to, std::size_t size) { return H5Iget_name(object, to, size); });
}

std::string base_name(hid_t object) {
  const std::string path = path_name(object);
  return path.substr(path.rfind('/') + 1);
}

Dims shape_of(hid_t space) {
  std::array<hsize_t, H5S_MAX_RANK> lengths{};
  const int rank = check(H5Sget_simple_extent_dims(space, lengths.data(), nullptr));
  Dims shape;
  for (int axis = 0; axis < rank; ++axis)
    shape.push_back(static_cast<std::int64_t>(lengths.at(axis)));
  return shape;
}

Dims chunks_of(hid_t properties) {
  if (H5Pget_layout(properties) != H5D_CHUNKED) return {};
  std::array<hsize_t, H5S_MAX_RANK> lengths{};
  const int rank = check(H5Pget_chunk(properties, H5S_MAX_RANK, lengths.data()));
  Dims chunks;
  for (int axis = 0; axis < rank; ++axis)
    chunks.push_back(static_cast<std::int64_t>(lengths.at(axis)));
  return chunks;
}

Handle make_space(const Dims& shape) {
  return own(H5Screate_simple(static_cast<int>(shape.size()), sizes_of(shape).data(), nullptr));
}

}  // namespace ndfn::io::hdf5
