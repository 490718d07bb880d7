// The grammar is in appendix B of the netCDF Users Guide. Everything is big-endian, and padded to
// four bytes.
#include "io/netcdf3/header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <utility>

#include "ndfn/error.hpp"

namespace ndfn::io::netcdf3 {
namespace {

enum class Tag : std::uint32_t { dimensions = 10, variables = 11, attributes = 12 };

[[noreturn]] void throw_bad_header(std::string_view cause) {
  throw Error(fmt::format("the netCDF header is damaged: {}", cause));
}

std::int64_t checked_sum(std::int64_t a, std::int64_t b, std::int64_t times = 1) {
  std::int64_t result = 0;
  if (__builtin_mul_overflow(b, times, &result) || __builtin_add_overflow(a, result, &result))
    throw_bad_header("the size of a variable overflows");
  return result;
}

std::int64_t padded(std::int64_t bytes) {
  return checked_sum(bytes, 3) / 4 * 4;
}

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

Scalar number_in(std::string_view bytes, DType dtype) {
  const std::uint64_t bits = big_endian(bytes);
  if (dtype == DType::float64) return std::bit_cast<double>(bits);
  if (dtype == DType::float32)
    return double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))};
  if (kind_of(dtype) == 'u') return bits;
  const std::size_t spare = 64 - 8 * bytes.size();
  return static_cast<std::int64_t>(bits << spare) >> spare;
}

class HeaderReader {
 public:
  explicit HeaderReader(Stream& stream) : stream_(stream) {}

  Header read(std::int64_t file_size) {
    version_ = take(4)[3];
    const std::string_view records = take(count_size());
    const bool is_streaming = records.find_first_not_of('\xff') == std::string_view::npos;
    std::int64_t record_count = is_streaming ? 0 : as_count(records);
    for (std::int64_t left = list_length(Tag::dimensions); left > 0; --left) add_dimension();
    header_.attributes = attributes();
    for (std::int64_t left = list_length(Tag::variables); left > 0; --left) add_variable();

    const std::optional<std::int64_t> first_record = measure_records();
    if (is_streaming && first_record && header_.record_bytes > 0)
      record_count = std::max<std::int64_t>(file_size - *first_record, 0) / header_.record_bytes;
    for (Header::Dimension& dimension : header_.dimensions) {
      if (dimension.is_unlimited) dimension.length = record_count;
    }
    for (Header::Variable& variable : header_.variables) {
      if (variable.has_records) variable.shape[0] = record_count;
    }
    return std::move(header_);
  }

 private:
  // Valid until the next call.
  std::string_view take(std::int64_t count) {
    constexpr std::size_t least_read = 8 << 10;
    if (count > largest_header_bytes - taken_) {
      throw Error(fmt::format("the netCDF header is damaged, or over the limit of {} MiB",
                              largest_header_bytes >> 20));
    }
    const auto size = static_cast<std::size_t>(count);
    if (buffer_.size() - start_ < size) {
      buffer_.erase(0, std::exchange(start_, 0));
      buffer_ += stream_.read_text(std::max(size - buffer_.size(), least_read));
      if (buffer_.size() < size) throw Error("the file is cut short within its netCDF header");
    }
    taken_ += count;
    return std::string_view(buffer_).substr(std::exchange(start_, start_ + size), size);
  }

  [[nodiscard]] std::int64_t count_size() const { return version_ == 5 ? 8 : 4; }

  static std::int64_t as_count(std::string_view bytes) {
    const std::uint64_t value = big_endian(bytes);
    if (value > INT64_MAX) throw_bad_header("it has a negative count");
    return static_cast<std::int64_t>(value);
  }

  std::int64_t count() { return as_count(take(count_size())); }

  std::string_view take_padded(std::int64_t bytes) {
    return take(padded(bytes)).substr(0, static_cast<std::size_t>(bytes));
  }

  // Old libraries padded a name with NULs when it was changed to a shorter one.
  std::string name() {
    const std::string_view padded = take_padded(count());
    std::string text(padded.substr(0, padded.find('\0')));
    if (text.empty() || text.find('/') != std::string::npos)
      throw_bad_header("a name is empty, or has a slash");
    return text;
  }

  std::int64_t list_length(Tag tag) {
    const std::uint64_t found = big_endian(take(4));
    const std::int64_t length = count();
    if (found != static_cast<std::uint32_t>(tag) && (found != 0 || length != 0))
      throw_bad_header("a list has the wrong tag");
    return length;
  }

  std::optional<DType> type() {
    using enum DType;
    constexpr std::array<std::optional<DType>, 11> types{
        int8, std::nullopt, int16, int32, float32, float64, uint8, uint16, uint32, int64, uint64};
    const std::uint64_t code = big_endian(take(4));
    if (code < 1 || code > (version_ == 5 ? types.size() : 6))
      throw_bad_header(fmt::format("it has the unknown type {}", code));
    return types[code - 1];
  }

  Attribute attribute() {
    Attribute attribute{name(), {}, false, type()};
    const std::int64_t length = count();
    if (!attribute.dtype) {
      const std::string_view text = take_padded(length);
      return {attribute.name, {std::string(text.substr(0, text.find('\0')))}, true, {}, true};
    }
    if (length > most_attribute_numbers - numbers_) {
      throw Error(fmt::format(
          "the netCDF header is damaged, or its attributes are over the limit of {} numbers",
          most_attribute_numbers));
    }
    numbers_ += length;
    const std::size_t size = size_of(*attribute.dtype);
    for (std::string_view bytes = take_padded(length * static_cast<std::int64_t>(size));
         !bytes.empty(); bytes.remove_prefix(size))
      attribute.values.push_back(number_in(bytes.substr(0, size), *attribute.dtype));
    return attribute;
  }

  std::vector<Attribute> attributes() {
    std::vector<Attribute> all;
    for (std::int64_t left = list_length(Tag::attributes); left > 0; --left)
      all.push_back(attribute());
    return all;
  }

  void add_dimension() {
    Header::Dimension dimension{name(), count()};
    dimension.is_unlimited = dimension.length == 0;
    header_.dimensions.push_back(std::move(dimension));
  }

  void add_variable() {
    Header::Variable variable{name()};
    if (!names_.insert(variable.name).second) throw_bad_header("two variables have one name");
    for (std::int64_t left = count(); left > 0; --left) {
      const auto index = static_cast<std::size_t>(count());
      if (index >= header_.dimensions.size())
        throw_bad_header("a variable has an unknown dimension");
      const Header::Dimension& dimension = header_.dimensions[index];
      if (dimension.is_unlimited && !variable.shape.empty())
        throw_bad_header("an unlimited dimension is not a variable's first");
      variable.has_records = variable.has_records || dimension.is_unlimited;
      variable.dimensions.push_back(index);
      variable.shape.push_back(dimension.length);
    }
    variable.attributes = attributes();
    variable.dtype = type();
    take(count_size());  // its size, which cannot be trusted beyond 4 GiB
    variable.offset = as_count(take(version_ == 1 ? 4 : 8));
    header_.variables.push_back(std::move(variable));
  }

  // Returns where the records start. A lone record variable has no padding.
  std::optional<std::int64_t> measure_records() {
    std::optional<std::int64_t> first;
    const bool is_lone =
        std::ranges::count(header_.variables, true, &Header::Variable::has_records) == 1;
    for (const Header::Variable& variable : header_.variables) {
      if (!variable.has_records) continue;
      first = std::min(first.value_or(variable.offset), variable.offset);
      const std::int64_t bytes = variable.slab_bytes();
      header_.record_bytes = checked_sum(header_.record_bytes, is_lone ? bytes : padded(bytes));
    }
    return first;
  }

  Stream& stream_;
  std::string buffer_;
  std::size_t start_ = 0;  // of what is not yet taken from it
  std::int64_t taken_ = 0;
  std::int64_t numbers_ = 0;
  char version_ = 1;
  std::set<std::string> names_;
  Header header_;
};

}  // namespace

std::int64_t Header::Variable::element_size() const {
  return dtype ? static_cast<std::int64_t>(size_of(*dtype)) : 1;
}

std::int64_t Header::Variable::slab_bytes() const {
  return checked_sum(0, element_count(has_records ? shape.without_first() : shape), element_size());
}

std::int64_t Header::span_of(const Variable& variable) const {
  if (!variable.has_records) return variable.slab_bytes();
  const std::int64_t records = variable.shape[0];
  return records == 0 ? 0 : checked_sum(variable.slab_bytes(), record_bytes, records - 1);
}

Header read_header(Stream& stream, std::int64_t file_size) {
  return HeaderReader(stream).read(file_size);
}

}  // namespace ndfn::io::netcdf3
