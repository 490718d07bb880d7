#include "io/hdf5/checks/soundness.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "io/hdf5/checks/chunk_tree.hpp"
#include "io/hdf5/checks/global_heap.hpp"
#include "io/hdf5/checks/object_header.hpp"
#include "io/hdf5/element_types.hpp"
#include "io/hdf5/filters.hpp"
#include "io/hdf5/types.hpp"

namespace ndfn::io::hdf5 {
namespace {

// A few bits in a word of an ordinary size are what the n-bit filter packs.
bool has_sound_bits(hid_t type) {
  const std::size_t size = H5Tget_size(type);
  const std::size_t precision = H5Tget_precision(type);
  const std::size_t end = static_cast<std::size_t>(H5Tget_offset(type)) + precision;
  const bool is_word = std::has_single_bit(size) && size <= 16;
  return precision > 0 && end <= 8 * size && (is_word || 8 * size <= 2 * end);
}

bool has_sound_float_fields(hid_t type) {
  struct Bits {
    std::size_t first = 0;
    std::size_t count = 1;

    [[nodiscard]] std::size_t end() const { return first + count; }
    [[nodiscard]] bool avoids(Bits other) const {
      return end() <= other.first || other.end() <= first;
    }
  };
  Bits sign;
  Bits exponent;
  Bits mantissa;
  check(H5Tget_fields(type, &sign.first, &exponent.first, &exponent.count, &mantissa.first,
                      &mantissa.count));
  return exponent.count > 0 && mantissa.count > 0 &&
         std::max({sign.end(), exponent.end(), mantissa.end()}) <= 8 * H5Tget_size(type) &&
         sign.avoids(exponent) && sign.avoids(mantissa) && exponent.avoids(mantissa) &&
         static_cast<std::size_t>(std::bit_width(H5Tget_ebias(type))) <= exponent.count;
}

bool is_sound_type(hid_t type);

bool has_sound_members(hid_t type) {
  for (unsigned i = 0; i < static_cast<unsigned>(check(H5Tget_nmembers(type))); ++i) {
    const Handle member = own(H5Tget_member_type(type, i));
    if (!is_sound_type(member)) return false;
    if (!has_pointers(member) &&
        H5Tget_member_offset(type, i) + H5Tget_size(member) > H5Tget_size(type))
      return false;
  }
  return true;
}

// An array or an enumeration is so many of its base type.
bool has_sound_base(hid_t type, const Dims& repeats) {
  const Handle base = own(H5Tget_super(type));
  const auto count = static_cast<std::size_t>(element_count(repeats));
  return is_sound_type(base) &&
         (has_pointers(base) || H5Tget_size(type) == count * H5Tget_size(base));
}

bool is_sound_type(hid_t type) {
  if (complex_as_compound(type)) return has_sound_base(type, {2});
  switch (H5Tget_class(type)) {
    case H5T_INTEGER:
    case H5T_BITFIELD: return has_sound_bits(type);
    case H5T_FLOAT: return has_sound_bits(type) && has_sound_float_fields(type);
    case H5T_COMPOUND: return has_sound_members(type);
    case H5T_ARRAY: return has_sound_base(type, array_axes(type));
    case H5T_ENUM: return has_sound_base(type, {});
    case H5T_VLEN: return is_sound_type(own(H5Tget_super(type)));
    case H5T_STRING:
      return H5Tis_variable_str(type) <= 0 || H5Tget_size(own(H5Tget_super(type))) == 1;
    default: return true;
  }
}

void require_sound_elements(hid_t type, hid_t space, std::string_view owner) {
  if (!is_sound_type(type)) throw_damaged(fmt::format("the type of {} is invalid", owner));
  std::array<hsize_t, H5S_MAX_RANK> lengths{};
  std::array<hsize_t, H5S_MAX_RANK> most{};
  check(H5Sget_simple_extent_dims(space, lengths.data(), most.data()));
  if (!std::equal(lengths.begin(), lengths.end(), most.begin(), std::less_equal()))
    throw_damaged(fmt::format("the shape of {} exceeds its own maximum", owner));
}

// Storage that was never allocated has the size 0.
void require_sound_storage(hid_t dataset, hid_t properties, hid_t type, hid_t space) {
  const H5D_layout_t layout = H5Pget_layout(properties);
  const bool is_contiguous = layout == H5D_CONTIGUOUS && H5Pget_external_count(properties) == 0;
  if ((!is_contiguous && layout != H5D_COMPACT) || has_pointers(type)) return;
  const hsize_t stored = H5Dget_storage_size(dataset);
  hsize_t needed = 0;
  const bool overflows =
      __builtin_mul_overflow(H5Sget_simple_extent_npoints(space), H5Tget_size(type), &needed);
  if (overflows ||
      (is_contiguous ? stored > 0 && (stored < needed || needed == 0) : stored != needed))
    throw_damaged(fmt::format("the dataset's {} bytes do not fit its shape and type", stored));
}

// Scale-offset and n-bit note the size of a chunk and the bits of its type, and rely on those
// notes.
bool has_sound_parameters(const Filter& filter, hid_t properties, hid_t type) {
  const auto& noted = filter.parameters;
  if (filter.id == H5Z_FILTER_SZIP) {
    constexpr unsigned longest_scanline = 128 * H5_SZIP_MAX_PIXELS_PER_BLOCK;
    return noted[H5Z_SZIP_PARM_PPB] <= H5_SZIP_MAX_PIXELS_PER_BLOCK &&
           noted[H5Z_SZIP_PARM_BPP] <= 8 * H5Tget_size(type) &&
           noted[H5Z_SZIP_PARM_PPS] <= longest_scanline;
  }
  if (filter.id != H5Z_FILTER_SCALEOFFSET && filter.id != H5Z_FILTER_NBIT) return true;
  if (noted[Filter::element_count] != element_count(chunks_of(properties))) return false;
  if (H5Tget_class(type) != H5T_INTEGER && H5Tget_class(type) != H5T_FLOAT) return true;
  if (noted[Filter::element_size] != H5Tget_size(type)) return false;
  if (filter.id == H5Z_FILTER_SCALEOFFSET) return true;
  const bool is_left_unpacked = noted[1] != 0;
  const std::size_t precision = H5Tget_precision(type);
  return noted[6] == precision && static_cast<int>(noted[7]) == H5Tget_offset(type) &&
         (!is_left_unpacked || precision == 8 * H5Tget_size(type));
}

}  // namespace

void require_sound_dataset(hid_t dataset) {
  if (const auto file = Metadata::of(dataset)) checked_layout(*file, dataset);
  const Handle type = own(H5Dget_type(dataset));
  const Handle space = own(H5Dget_space(dataset));
  require_sound_elements(type, space, "the dataset");
  const Handle properties = own(H5Dget_create_plist(dataset));
  require_sound_storage(dataset, properties, type, space);
  for (const Filter& filter : filters_of(properties)) {
    if (!has_sound_parameters(filter, properties, type))
      throw_damaged(fmt::format("the parameters of the {} filter are invalid", filter.name));
  }
}

void require_sound_attribute(hid_t attribute) {
  const Handle type = own(H5Aget_type(attribute));
  const Handle space = own(H5Aget_space(attribute));
  require_sound_elements(type, space, "an attribute");
  require_sound_heap(attribute, type, space);
}

void require_sound_texts(hid_t dataset) {
  require_sound_source(dataset);
  require_sound_heap(dataset, own(H5Dget_type(dataset)), own(H5Dget_space(dataset)));
}

void require_sound_source(hid_t dataset) {
  require_sound_dataset(dataset);
  const Dims shape = shape_of(own(H5Dget_space(dataset)));
  if (auto tree = ChunkTree::of(dataset); tree && element_count(shape) > 0)
    tree->require_sound(Box::whole(shape));
}

}  // namespace ndfn::io::hdf5
