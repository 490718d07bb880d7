// Builds the table of kernel_debye.hpp on first use.
#include "math/families/bessel/kernel_debye.hpp"

#include "math/families/bessel/debye_polynomials.hpp"
#include "math/kernel/block_buffer.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::bessel {
namespace {

// The coefficient of p^(k + 2j) in U_k or V_k. By DLMF 10.41.9, that of p^m in V_k is
// (1 + 2m) / (1 - 2m) times that in U_k.
double debye_coefficient(bool of_v, std::size_t k, std::size_t j) {
  const auto m = static_cast<LongDouble>(k + 2 * j);
  return static_cast<double>(debye_polynomials[k][j] * (of_v ? (1 + 2 * m) / (1 - 2 * m) : 1));
}

BlockBuffer build_debye_table() {
  BlockBuffer table;
  for (std::uint32_t row = 0; row < arctangent_rows; ++row) {
    const quad::Real angle = quad::atan2(row, arctangent_rows - 1);
    const auto high = static_cast<double>(angle);
    table.insert(table.end(), {high, static_cast<double>(angle - high), 0, 0});
  }
  const Table huge_angles = huge_angle_table();
  const auto* first = static_cast<const double*>(huge_angles.data);
  table.insert(table.end(), first, first + huge_angles.bytes / sizeof(double));
  for (const bool of_v : {false, true}) {
    for (std::size_t end = debye_length; end > 0; end -= 2) {
      for (std::size_t j = end; j-- > 0;) {
        table.push_back(debye_coefficient(of_v, end - 2, j));
        table.push_back(debye_coefficient(of_v, end - 1, j));
      }
    }
  }
  return table;
}

}  // namespace

Table debye_table() {
  static const BlockBuffer table = build_debye_table();
  return table_of(table);
}

}  // namespace ndfn::math::bessel
