#include "io/hdf5/checks/global_heap.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <unordered_map>

#include "io/hdf5/checks/object_header.hpp"

namespace ndfn::io::hdf5 {
namespace {

constexpr std::string_view heap_name = "a heap of texts and lists";
constexpr const char* pointer_tag = "ndfn: a pointer into the global heap";

// A conversion that leaves the stored bytes as they are, for the type below alone.
herr_t keep_pointers(hid_t /*from*/, hid_t to, H5T_cdata_t* state, std::size_t /*count*/,
                     std::size_t /*stride*/, std::size_t /*background_stride*/, void* /*values*/,
                     void* /*background*/, hid_t /*transfer*/) noexcept {
  if (state->command != H5T_CONV_INIT) return 0;
  state->need_bkg = H5T_BKG_NO;
  const std::unique_ptr<char, herr_t (*)(void*)> tag(H5Tget_tag(to), H5free_memory);
  return tag && std::strcmp(tag.get(), pointer_tag) == 0 ? 0 : -1;
}

// The pointers in the file, which HDF5 then does not follow. The conversion is registered when it
// is missed, since closing HDF5 drops it.
Block read_pointers(hid_t holder, std::size_t count, std::size_t pointer_bytes) {
  const Handle type = own(H5Tcreate(H5T_OPAQUE, pointer_bytes));
  check(H5Tset_tag(type, pointer_tag));
  std::string bytes(count * pointer_bytes, '\0');
  const auto read = [&] {
    return H5Iget_type(holder) == H5I_ATTR
               ? H5Aread(holder, type, bytes.data())
               : H5Dread(holder, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data());
  };
  if (read() < 0) {
    check(H5Tregister(H5T_PERS_SOFT, "ndfn_pointers", own(H5Tvlen_create(H5T_NATIVE_UCHAR)), type,
                      keep_pointers));
    check(read());
  }
  return {std::move(bytes), "a pointer to a text or list"};
}

// Section III.E of the specification.
struct Collection {
  Metadata::Serial serial;  // of the file
  std::uint64_t address = 0;
  std::unordered_map<std::uint64_t, std::string> objects{};  // by their index
};

Collection read_collection(const Metadata& file, std::uint64_t address) {
  const auto padding = [](std::uint64_t bytes) { return -bytes % 8; };
  // The collection and each object have headers of one size.
  const std::uint64_t header_bytes = 8 + file.length_width + padding(file.length_width);
  Block header = file.read(address, header_bytes, heap_name);
  header.require(header.take(5) == "GCOL\1");
  header.take(3);
  Block heap = file.read(address, header.number(file.length_width), heap_name);
  heap.take(header_bytes);
  Collection collection{file.serial, address};
  while (heap.left() >= header_bytes) {
    const std::uint64_t index = heap.number(2);
    heap.take(6);
    const std::uint64_t bytes = heap.number(file.length_width);
    heap.take(padding(file.length_width));
    // Object 0 is the free space, whose size includes its header.
    const std::string_view content = heap.take(index == 0 ? bytes - header_bytes : bytes);
    if (index == 0) continue;
    heap.take(std::min<std::uint64_t>(padding(bytes), heap.left()));
    collection.objects[index] = content;
  }
  return collection;
}

// Neighbouring values are mostly in one collection. The Lock guards the one that is remembered.
std::string_view heap_object(const Metadata& file, std::uint64_t address, std::uint64_t index) {
  static Collection last;
  if (last.serial != file.serial || last.address != address) last = read_collection(file, address);
  const auto object = last.objects.find(index);
  if (object == last.objects.end()) throw_damaged("a value is missing from its heap");
  return object->second;
}

// Bob Jenkins's lookup3 hash, which is the checksum of HDF5's metadata. The bytes are not empty.
std::uint32_t lookup3(std::string_view bytes) {
  constexpr std::array<int, 6> mixing{4, 6, 8, 16, 19, 4};
  constexpr std::array<int, 7> finishing{14, 11, 25, 16, 4, 14, 24};
  std::array<std::uint32_t, 3> words{};
  words.fill(0xdeadbeef + static_cast<std::uint32_t>(bytes.size()));
  const auto word = [&](std::size_t i) -> std::uint32_t& { return words[i % 3]; };
  for (;; bytes.remove_prefix(sizeof words)) {
    for (std::size_t i = 0; i < std::min(bytes.size(), sizeof words); ++i)
      word(i / 4) += std::uint32_t{static_cast<unsigned char>(bytes[i])} << i % 4 * 8;
    if (bytes.size() <= sizeof words) break;
    for (std::size_t i = 0; i < mixing.size(); ++i) {
      word(i) = (word(i) - word(i + 2)) ^ std::rotl(word(i + 2), mixing[i]);
      word(i + 2) += word(i + 1);
    }
  }
  for (std::size_t i = 0; i < finishing.size(); ++i)
    word(i + 2) = (word(i + 2) ^ word(i + 1)) - std::rotl(word(i + 1), finishing[i]);
  return words[2];
}

}  // namespace

void require_sound_heap(hid_t holder, hid_t type, hid_t space) {
  const bool is_text = H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) > 0;
  const bool is_list =
      H5Tget_class(type) == H5T_VLEN && H5Tequal(own(H5Tget_super(type)), H5T_STD_REF_OBJ) > 0;
  const std::optional<Metadata> file = is_text || is_list ? Metadata::of(holder) : std::nullopt;
  const hssize_t count = H5Sget_simple_extent_npoints(space);
  if (!file || count <= 0) return;
  // A pointer is the number of items, the address of a collection, and an index within that.
  Block pointers =
      read_pointers(holder, static_cast<std::size_t>(count), 4 + file->address_width + 4);
  while (pointers.left() > 0) {
    const std::uint64_t items = pointers.number(4);
    const std::uint64_t address = pointers.number(file->address_width);
    const std::uint64_t index = pointers.number(4);
    if (address == 0) continue;
    const std::size_t size = heap_object(*file, address, index).size();
    // Where addresses are short, a reference has their width or 8 bytes, by HDF5's version.
    const auto holds = [&](std::uint64_t width) { return size == items * width; };
    pointers.require(is_text ? holds(1) : holds(sizeof(hobj_ref_t)) || holds(file->address_width));
  }
}

// Section IV.A.2.i of the specification has the layout, and III.F the mappings.
void require_sound_mappings(hid_t file, const std::string& path) {
  constexpr std::size_t checksum_bytes = 4;
  const std::optional<Metadata> metadata = Metadata::of(file);
  auto layout = metadata ? checked_layout(*metadata, file, path.c_str()) : std::nullopt;
  if (!metadata || !layout || layout->number(1) < 4 || layout->number(1) != H5D_VIRTUAL) return;
  const std::optional<std::uint64_t> address = metadata->take_address(*layout);
  if (!address) return;
  Block mappings(std::string(heap_object(*metadata, *address, layout->number(4))),
                 "a virtual dataset's list of sources");
  mappings.require(mappings.left() > checksum_bytes);
  const std::uint32_t checksum = lookup3(mappings.take(mappings.left() - checksum_bytes));
  mappings.require(checksum == mappings.number(checksum_bytes));
}

}  // namespace ndfn::io::hdf5
