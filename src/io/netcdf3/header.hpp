// The header of a netCDF-3 file: classic, with 64-bit offsets, or CDF-5.
#pragma once

#include "io/attribute.hpp"
#include "io/records/stream.hpp"

namespace ndfn::io::netcdf3 {

inline constexpr std::int64_t largest_header_bytes = 16 << 20;
// Of all attributes together, since each takes far more memory than it has bytes.
inline constexpr std::int64_t most_attribute_numbers = 1 << 20;

struct Header {
  struct Dimension {
    std::string name;
    std::int64_t length = 0;
    bool is_unlimited = false;
  };

  struct Variable {
    std::string name;
    std::vector<std::size_t> dimensions{};
    std::vector<Attribute> attributes{};
    std::optional<DType> dtype{};  // none for characters
    Dims shape{};
    std::int64_t offset = 0;
    bool has_records = false;  // whether its first axis is the unlimited one

    [[nodiscard]] std::int64_t element_size() const;
    // Of one record, or of all of it if it has none.
    [[nodiscard]] std::int64_t slab_bytes() const;
  };

  std::vector<Dimension> dimensions;
  std::vector<Attribute> attributes;
  std::vector<Variable> variables;
  std::int64_t record_bytes = 0;  // from one record of a variable to its next

  // How many bytes from the variable's offset hold its last element.
  [[nodiscard]] std::int64_t span_of(const Variable& variable) const;
};

// The stream stands at the start of a file of this size.
Header read_header(Stream& stream, std::int64_t file_size);

}  // namespace ndfn::io::netcdf3
