#include "io/hdf5/open_file.hpp"

#include <sys/file.h>

#include <cstdlib>

#include "io/hdf5/format.hpp"
#include "io/hdf5/in_place/repair.hpp"
#include "io/os/watch.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

enum class Locker { library, ndfn, nobody };

Locker locker = Locker::library;

void lock_for_reading(const File& file, const std::string& path) {
  if (locker == Locker::ndfn && !WriteLock::is_held_here(path) && !file.try_lock(LOCK_SH))
    throw Error("cannot open the HDF5 file: another program has it open for writing");
}

// The lock is on HDF5's own descriptor, and so lasts as long as anything in the file is open.
void lock_while_open(hid_t file, const std::string& path) {
  if (H5Pget_driver(own(H5Fget_access_plist(file))) != H5FD_SEC2) return;
  void* descriptor = nullptr;
  check(H5Fget_vfd_handle(file, H5P_DEFAULT, &descriptor));
  lock_for_reading(*File::duplicate(*static_cast<const int*>(descriptor)), path);
}

}  // namespace

void take_over_locking() {
  constexpr const char* variable = "HDF5_USE_FILE_LOCKING";
  const char* given = std::getenv(variable);
  const std::string_view wish = given != nullptr ? given : "";
  locker = wish == "FALSE" || wish == "0" ? Locker::nobody : Locker::ndfn;
  setenv(variable, "FALSE", 1);
}

Handle open_file(const std::string& path) {
  recover_before_reading(path);
  const FilePtr while_opening = File::open(path);
  lock_for_reading(*while_opening, path);
  watch(path);
  const Handle access = own(H5Pcreate(H5P_FILE_ACCESS));
  if (locker == Locker::library && WriteLock::is_held_here(path))
    check(H5Pset_file_locking(access, false, true));
  Handle file = own(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access), "cannot open the HDF5 file");
  lock_while_open(file, path);
  return file;
}

void guard_linked_file(hid_t object, hid_t linking_file) {
  const std::string path = file_name(object);
  if (path == file_name(linking_file)) return;
  with_context(path, [&] { lock_while_open(own(H5Iget_file_id(object)), path); });
  require_sound(path);
  watch(path);
}

}  // namespace ndfn::io::hdf5
