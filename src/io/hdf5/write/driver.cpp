#include "io/hdf5/write/driver.hpp"

#include <algorithm>

#include "ndfn/error.hpp"

#if H5_VERSION_GE(1, 13, 0)
#include <H5FDdevelop.h>
#endif

namespace ndfn::io::hdf5 {

struct OverlaidFile::Medium {
  Overlay overlay;
  std::int64_t end;  // of the file, as HDF5 knows it
  std::exception_ptr failure{};

  // After a failure, what HDF5 still writes is kept in memory, where it can read it back.
  template <class Action>
  herr_t attempt(Action action) noexcept {
    for (int tries = 0; tries < 2; ++tries) {
      try {
        action();
        return 0;
      } catch (...) {
        if (!failure) failure = std::current_exception();
        overlay.hold_everything();
      }
    }
    return -1;
  }
};

namespace {

using MediumPtr = std::shared_ptr<OverlaidFile::Medium>;

struct DriverFile : H5FD_t {
  MediumPtr medium;
  haddr_t allocated = 0;
};

DriverFile& driver_file(const H5FD_t* file) {
  return *static_cast<DriverFile*>(const_cast<H5FD_t*>(file));
}

// The access properties hold a pointer to a MediumPtr.
H5FD_class_t overlay_driver() {
  H5FD_class_t driver{};
#if H5_VERSION_GE(1, 13, 2)
  driver.version = H5FD_CLASS_VERSION;
  driver.value = 457;  // from the range for drivers that are not registered
#endif
  driver.name = "ndfn_overlay";
  driver.maxaddr = INT64_MAX;
  driver.fc_degree = H5F_CLOSE_WEAK;
  driver.fapl_size = sizeof(const MediumPtr*);
  driver.open = [](const char*, unsigned, hid_t access, haddr_t) -> H5FD_t* {
    const auto* info = static_cast<const MediumPtr* const*>(H5Pget_driver_info(access));
    return info != nullptr ? new (std::nothrow) DriverFile{{}, **info} : nullptr;
  };
  driver.close = [](H5FD_t* file) -> herr_t {
    delete &driver_file(file);
    return 0;
  };
  driver.query = [](const H5FD_t*, unsigned long* flags) -> herr_t {
    // H5Fincrement_filesize asks for the last, which only promises that writes keep their order.
    *flags = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_AGGREGATE_SMALLDATA |
             H5FD_FEAT_DEFAULT_VFD_COMPATIBLE | H5FD_FEAT_SUPPORTS_SWMR_IO;
    return 0;
  };
  driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) { return driver_file(file).allocated; };
  driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t address) -> herr_t {
    driver_file(file).allocated = address;
    OverlaidFile::Medium& medium = *driver_file(file).medium;
    return medium.attempt([&] { medium.overlay.allocate_to(address); });
  };
  driver.get_eof = [](const H5FD_t* file, H5FD_mem_t) -> haddr_t {
    return driver_file(file).medium->end;
  };
  driver.read = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t address, size_t size, void* to) {
    OverlaidFile::Medium& medium = *driver_file(file).medium;
    return medium.attempt([&] {
      medium.overlay.read(address, {static_cast<std::byte*>(to), size});
    });
  };
  driver.write = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t address, size_t size,
                    const void* from) {
    OverlaidFile::Medium& medium = *driver_file(file).medium;
    medium.end = std::max<std::int64_t>(medium.end, address + size);
    return medium.attempt([&] {
      medium.overlay.write(address, {static_cast<const std::byte*>(from), size});
    });
  };
  // The file is never cut into its old bytes. HDF5 accepts one that is longer than it needs.
  driver.truncate = [](H5FD_t* file, hid_t, hbool_t) {
    OverlaidFile::Medium& medium = *driver_file(file).medium;
    return medium.attempt([&] {
      medium.end = std::max<std::int64_t>(driver_file(file).allocated, medium.overlay.old_size());
      if (!medium.failure) medium.overlay.end_at(medium.end);
    });
  };
  const H5FD_mem_t raw_or_metadata[] = H5FD_FLMAP_DICHOTOMY;
  std::copy(std::begin(raw_or_metadata), std::end(raw_or_metadata), driver.fl_map);
  return driver;
}

// To a whole page, as a paged file needs.
void skip_trailing_bytes(hid_t file, hsize_t size) {
  haddr_t allocated = 0;
  hsize_t page = 0;
  hsize_t user_block = 0;
  const Handle properties = own(H5Fget_create_plist(file));
  check(H5Fget_eoa(file, &allocated));
  check(H5Pget_file_space_page_size(properties, &page));
  check(H5Pget_userblock(properties, &user_block));
  if (allocated < size)
    check(H5Fincrement_filesize(file, page - (size - user_block) % page), writing);
}

Handle open_overlaid(const MediumPtr& medium) {
  constexpr hsize_t page = 4096;
  constexpr hsize_t aligned_from = 64 << 10;
  constexpr const char* no_name = "ndfn-overlay";
  static const H5FD_class_t driver = overlay_driver();
  const Handle access = own(H5Pcreate(H5P_FILE_ACCESS));
  const MediumPtr* info = &medium;
  check(
      H5Pset_driver(access, own(H5FDregister(&driver), writing), static_cast<const void*>(&info)));
  check(H5Pset_alignment(access, aligned_from, page));
  if (medium->end == 0) {
    check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V110));
    return own(H5Fcreate(no_name, H5F_ACC_TRUNC, group_properties(H5P_FILE_CREATE), access),
               writing);
  }
  // An old file stays readable by what read it before.
  check(H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
  Handle file =
      own(H5Fopen(no_name, H5F_ACC_RDWR, access), "cannot open the HDF5 file for writing");
  skip_trailing_bytes(file, medium->end);
  return file;
}

}  // namespace

Handle group_properties(hid_t kind) {
  Handle properties = own(H5Pcreate(kind));
  check(H5Pset_obj_track_times(properties, false));
  check(H5Pset_link_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  check(H5Pset_attr_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  return properties;
}

Handle dataset_properties() {
  Handle properties = own(H5Pcreate(H5P_DATASET_CREATE));
  check(H5Pset_obj_track_times(properties, false));
  check(H5Pset_attr_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  return properties;
}

Handle link_properties() {
  Handle properties = own(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_char_encoding(properties, H5T_CSET_UTF8));
  return properties;
}

OverlaidFile::OverlaidFile(const Overlay& overlay)
    : medium_(new Medium{overlay, overlay.old_size()}), handle_(open_overlaid(medium_)) {}

Overlay& OverlaidFile::overlay() const {
  return medium_->overlay;
}

void OverlaidFile::require_written() const {
  if (medium_->failure) std::rethrow_exception(medium_->failure);
}

OverlaidFile::~OverlaidFile() {
  medium_->overlay.hold_everything();
  if (!medium_->failure) medium_->failure = std::make_exception_ptr(Error("it was abandoned"));
}

void OverlaidFile::close() {
  if (H5Fget_obj_count(handle_, H5F_OBJ_ALL | H5F_OBJ_LOCAL) != 1)
    throw std::logic_error("an HDF5 object is still open");
  handle_.close(writing);
  require_written();
}

}  // namespace ndfn::io::hdf5
