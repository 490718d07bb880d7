#include "ndfn/dtype.hpp"

#include <string>

#include "ndfn/error.hpp"
#include "tensor/half.hpp"

namespace ndfn {

DType parse_dtype(std::string_view name) {
  std::string known;
  for (const detail::DTypeRow& row : detail::dtype_table) {
    const std::string code = row.kind + std::to_string(row.size);
    const auto& [second, third] = row.other_names;
    if (!name.empty() && (name == row.name || name == code || name == second || name == third))
      return row.dtype;
    known.append(known.empty() ? "" : ", ").append(row.name);
  }
  throw Error("unknown type '" + std::string(name) + "'; the types are " + known);
}

// One rounding, straight from double: going through float would round twice.
Half Half::nearest_to(double value) {
  return to_half(value);
}

Half::operator double() const {
  return from_half(*this);
}

}  // namespace ndfn
