#include "job/result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "base/options.hpp"
#include "formula/syntax/number.hpp"
#include "io/array_info.hpp"
#include "io/cf/packing.hpp"
#include "io/chunks/shape.hpp"
#include "io/format_names.hpp"
#include "job/syntax/names.hpp"
#include "math/lanes/lanes.hpp"
#include "ndfn/error.hpp"
#include "ndfn/version.hpp"
#include "tensor/convert.hpp"

namespace ndfn::job {
namespace {

using io::Capability;

// That of a tile.
constexpr std::int64_t largest_chunk_bytes = 1 << 30;

Dims chunks_for(const io::RawArray& array, const StorageOptions& options, const Dims& grain,
                bool are_needed) {
  const Dims& shape = array.shape;
  if (options.chunks && options.chunks->size() != shape.size()) {
    throw Error(
        fmt::format("{} needs a length for each axis of {}", Option::chunks, to_string(shape)));
  }
  // A scalar or an empty array cannot be cut into chunks.
  if (shape.empty() || element_count(shape) == 0) return {};
  if (!options.chunks) {
    return are_needed || options.compression || options.checksum ? io::default_chunks(shape, grain)
                                                                 : Dims{};
  }
  Dims chunks = *options.chunks;
  for (std::size_t axis = 0; axis < shape.size(); ++axis)
    chunks[axis] = std::min(chunks[axis], shape[axis]);
  if (io::RawArray{array.dtype, chunks}.bytes() > largest_chunk_bytes)
    throw Error(fmt::format("{}: a chunk may be at most 1 GiB", Option::chunks));
  return chunks;
}

std::vector<io::Attribute> attributes_for(const io::Destination& destination,
                                          const io::RawArray& array,
                                          const StorageOptions& options) {
  const Dims strides = io::byte_strides(array.shape, array.order, size_of(array.dtype));
  std::vector<io::Attribute> attributes{
      {"ndfn_shape", {array.shape.begin(), array.shape.end()}},
      {"ndfn_strides", {strides.begin(), strides.end()}},
      {"ndfn_order", {std::string(1, static_cast<char>(array.order))}, true},
      {"ndfn_version", {std::string(version)}, true},
  };
  if (const auto& packing = options.packing) {
    attributes.push_back({"scale_factor", {packing->scale}, true});
    attributes.push_back({"add_offset", {packing->offset}, true});
  }
  for (const std::string& text : options.attributes) {
    io::Attribute attribute = user_attribute(text, destination);
    if (find_attribute(attributes, attribute.name) != nullptr)
      throw Error(fmt::format("{}: '{}' is given twice", Option::attr, attribute.name));
    io::require_name_in(destination.model, attribute.name);
    attributes.push_back(std::move(attribute));
  }
  return attributes;
}

bool is_compressible(const io::Destination& destination) {
  return !destination.is_printed() && !destination.format->codecs.empty();
}

// Each destination that can be compressed must take the codec, and there must be one.
void require_codec(io::Codec codec, std::span<const io::Destination> destinations) {
  if (std::none_of(destinations.begin(), destinations.end(), is_compressible)) {
    throw Error(
        fmt::format("{} needs {} output", Option::compress, io::FormatNames::compressed().any()));
  }
  for (const io::Destination& destination : destinations) {
    if (!is_compressible(destination)) continue;
    const io::Format& format = *destination.format;
    if (std::count(format.codecs.begin(), format.codecs.end(), codec) == 0) {
      throw Error(fmt::format("{}: {} takes only {}", Option::compress, format.name,
                              io::any_codec_of(format)));
    }
  }
}

ElementBytes stored_form(double value, DType dtype) {
  ElementBytes element{};
  store_as(&value, 1, dtype, element.data());
  return element;
}

// As the result's type has it, and so as the attribute must.
io::Scalar rounded_to(double value, DType dtype) {
  const auto element = stored_form(value, dtype);
  std::array<double, 2> parts{};
  for (std::size_t part = 0; part < part_count(dtype); ++part)
    part_to_double(dtype, part, element.data(), 1, &parts[part]);
  return is_complex(dtype) ? io::Scalar(std::complex(parts[0], parts[1])) : parts[0];
}

// The 64-bit defaults are no float64 values.
ElementBytes stored_form(const io::Scalar& value, DType dtype) {
  if (const auto* number = std::get_if<double>(&value)) return stored_form(*number, dtype);
  if (const auto* z = std::get_if<std::complex<double>>(&value))
    return stored_form(z->real(), dtype);
  static_assert(std::endian::native == std::endian::little);
  const auto* whole = std::get_if<std::int64_t>(&value);
  const std::uint64_t bits =
      whole != nullptr ? static_cast<std::uint64_t>(*whole) : std::get<std::uint64_t>(value);
  ElementBytes element{};
  std::memcpy(element.data(), &bits, sizeof bits);
  return element;
}

// Takes it out of the attributes.
std::optional<double> take_user_fill(std::vector<io::Attribute>& attributes) {
  const io::Attribute* given = io::find_attribute(attributes, "_FillValue");
  if (given == nullptr) return std::nullopt;
  const io::Scalar value = given->values[0];
  attributes.erase(attributes.begin() + (given - attributes.data()));
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* number = std::get_if<double>(&value)) return *number;
  throw Error(fmt::format("{}: _FillValue must be a real number", Option::attr));
}

}  // namespace

// A number if it reads as one, and otherwise text. Units are text even when they are "1".
io::Attribute user_attribute(const std::string& text, const io::Destination& destination) {
  const std::size_t sign = text.find('=');
  if (sign == 0 || sign == std::string::npos)
    throw Error(fmt::format("{} takes KEY=VALUE, not '{}'", Option::attr, text));
  const std::string key = text.substr(0, sign);
  std::string value = text.substr(sign + 1);
  const auto is_reserved = destination.format->reserves_attribute;
  if ((is_reserved != nullptr && is_reserved(key)) || key.starts_with("ndfn_"))
    throw Error(fmt::format("{}: the name '{}' is reserved", Option::attr, key));
  // With whole ones, readers would unpack into integers, or not at all.
  if (key == "scale_factor" || key == "add_offset") {
    const std::optional<double> factor = formula::parse_number(value);
    if (!factor || !std::isfinite(*factor))
      throw Error(fmt::format("{}: {} must be a finite number", Option::attr, key));
    return {key, {*factor}, true};
  }
  if (key != "units" && formula::is_number(value)) {
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), whole);
    if (error == std::errc{} && end == value.data() + value.size()) return {key, {whole}, true};
    return {key, {formula::parse_number(value).value()}, true};
  }
  if (value.size() >= 2 && value.front() == '"' && value.back() == '"')
    value = value.substr(1, value.size() - 2);
  return io::text_attribute_in(destination.model, key, value);
}

bool allows_f_order(const io::Destination& destination) {
  return destination.has(Capability::f_order);
}

void require_capability(Option option, Capability capability,
                        std::span<const io::Destination> destinations) {
  const auto has_it = [&](const io::Destination& one) { return one.has(capability); };
  if (std::ranges::none_of(destinations, has_it)) {
    throw Error(
        fmt::format("{} needs {} output", option, io::FormatNames::written_with(capability).any()));
  }
}

void check_storage_options(const StorageOptions& options,
                           std::span<const io::Destination> destinations) {
  if (options.compression) require_codec(options.compression->codec, destinations);
  if (options.chunks) require_capability(Option::chunks, Capability::chunks, destinations);
  if (options.checksum) require_capability(Option::checksum, Capability::checksums, destinations);
  if (!options.attributes.empty())
    require_capability(Option::attr, Capability::metadata, destinations);
  // Elsewhere the numbers could not be unpacked.
  for (std::size_t i = 0; options.packing && i < destinations.size(); ++i)
    require_capability(Option::pack, Capability::metadata, destinations.subspan(i, 1));
}

io::Result result_at(const io::Destination& destination, const io::RawArray& array,
                     const StorageOptions& options, const Dims& grain) {
  io::Result result{destination, array};
  if (destination.is_printed()) return result;
  const std::string name = destination.name.value_or("");
  with_context(destination.label(), [&] {
    if (array.order == Order::f && !allows_f_order(destination)) {
      throw Error(fmt::format("{} stores only C order; {} F is for {}", destination.format->name,
                              Option::order,
                              io::FormatNames::written_with(Capability::f_order).all()));
    }
    io::require_array_in(destination.model, array.dtype, name);
  });
  const bool is_chunked = destination.has(Capability::chunks);
  if (is_chunked)
    result.chunks = chunks_for(array, options, grain, destination.has(Capability::only_chunks));
  if (is_compressible(destination) && !(is_chunked && result.chunks.empty()))
    result.compression = options.compression;
  result.checksum =
      options.checksum && destination.has(Capability::checksums) && !result.chunks.empty();
  if (holds_metadata(destination)) result.attributes = attributes_for(destination, array, options);
  for (const std::string_view part : split(name, '/')) io::require_name_in(destination.model, part);
  return result;
}

engine::MissingValue declare_missing(io::Result& result, bool may_have_missing,
                                     std::optional<double> fill, bool fill_is_shared) {
  const DType dtype = result.array.dtype;
  const io::Model model = result.destination.model;
  const bool can_declare = holds_metadata(result.destination) && dtype != DType::boolean;
  const auto declared = [&](const io::Scalar& value, bool is_reserved) {
    if (can_declare) result.attributes.push_back(io::fill_attribute_in(model, value, dtype));
    return engine::MissingValue{stored_form(value, dtype), is_reserved && can_declare};
  };
  if (const auto chosen = take_user_fill(result.attributes)) {
    if (!can_declare) throw Error(fmt::format("{}: a bool result has no _FillValue", Option::attr));
    return with_context(spelling_of(Option::attr) + " _FillValue",
                        [&] { return declared(rounded_to(*chosen, dtype), !std::isnan(*chosen)); });
  }
  if (is_complex(dtype)) {
    return may_have_missing ? declared(rounded_to(math::not_a_number, dtype), false)
                            : engine::MissingValue{};
  }
  if (is_floating(dtype)) {
    const bool has_use =
        may_have_missing || io::has_default_fill(model) || !result.grid.dimensions.empty();
    return has_use ? declared(math::not_a_number, false) : engine::MissingValue{};
  }
  if (!may_have_missing) {  // Readers may still take the default fill for missing.
    const bool is_reserved = io::has_default_fill(model) && size_of(dtype) > 1;
    return is_reserved
               ? engine::MissingValue{stored_form(io::default_fill(dtype).value(), dtype), true}
               : engine::MissingValue{};
  }
  if (fill && !(fill_is_shared && can_declare)) {
    return with_context(spelling_of(Option::fill),
                        [&] { return declared(rounded_to(*fill, dtype), true); });
  }
  return can_declare ? declared(io::default_fill(dtype).value(), true) : engine::MissingValue{};
}

Order order_of_results(std::span<const io::Destination> destinations, std::optional<Order> asked,
                       Order of_operands) {
  if (destinations[0].is_printed()) return Order::c;
  const bool allowed = std::all_of(destinations.begin(), destinations.end(), allows_f_order);
  return asked.value_or(allowed ? of_operands : Order::c);
}

DType condition_type(const io::Destination& destination) {
  return io::type_in(destination.model, DType::boolean);
}

bool holds_metadata(const io::Destination& destination) {
  return destination.has(Capability::metadata);
}

void place_on_grid(io::Result& result, const io::Grid& grid, const Dims& grain) {
  result.grid = grid;
  const auto grows = [](const io::Dimension& dimension) { return dimension.is_unlimited; };
  if (result.destination.has(Capability::chunks) && result.chunks.empty() &&
      std::any_of(grid.dimensions.begin(), grid.dimensions.end(), grows))
    result.chunks = io::default_chunks(result.array.shape, grain);
}

}  // namespace ndfn::job
