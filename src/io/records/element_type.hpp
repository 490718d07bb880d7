// What one element of a stored array holds, in any format, and where a field's numbers lie in it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/array_info.hpp"

namespace ndfn::io {

// A number as it is stored, and the type that it is read as.
struct StoredNumber {
  enum class Form { plain, bfloat16, long_double };

  DType dtype = DType::float64;
  bool swapped = false;  // stored in the other byte order
  Form form = Form::plain;

  [[nodiscard]] std::size_t size() const;
  bool operator==(const StoredNumber&) const = default;
};

struct Field;

// One cell, or a C-order array of them. A cell is a number, a record of fields, or neither. A
// complex number is both.
struct ElementType {
  std::string name;
  std::size_t cell_size = 0;
  std::optional<StoredNumber> number{};
  std::vector<Field> fields;
  std::string refusal{};  // for a cell that is neither
  Dims shape{};

  static ElementType of(const StoredNumber& number);
  static ElementType record(std::size_t size, std::vector<Field> fields);
  static ElementType other(std::string name, std::size_t size, std::string refusal);

  // An array of this type. Throws if it is over 2 GiB, as NumPy does.
  [[nodiscard]] ElementType repeated(Dims outer) const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] const Field& field(const std::string& wanted) const;
  [[nodiscard]] std::optional<std::string> why_unreadable() const;
};

struct Field {
  std::string name;
  std::size_t offset = 0;
  ElementType type;
  std::optional<std::string> title{};  // NumPy's second name
};

// The numbers that a path of fields leads to within each element. Offset and strides are in bytes.
struct Selection {
  StoredNumber number;
  std::int64_t offset = 0;
  Dims shape{};
  Dims strides{};
  std::vector<std::size_t> field_ranks{};  // how many of those axes each field added
};

// Throws unless the path ends at numbers.
Selection select_field(const ElementType& type, FieldPath path);

// Without a name, and without what only the container knows.
ArrayInfo describe_array(const ElementType& type, const Dims& shape, Order order);

}  // namespace ndfn::io
