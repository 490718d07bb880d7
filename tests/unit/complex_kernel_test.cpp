#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catch.hpp"
#include "math/families.hpp"
#include "math/runtime/block_evaluator.hpp"
#include "samples.hpp"

namespace ndfn::math {
namespace {

using Values = std::vector<std::complex<double>>;

Values complex_values(const Function& function, Isa isa, const Columns& columns) {
  const std::size_t count = columns[0].size();
  std::vector<double> re(count);
  std::vector<double> im(count);
  BlockEvaluator(isa, count)
      .evaluate(function, Grade::full,
                {columns[0].data(), columns[1].data(), columns[2].data(), columns[3].data()},
                {re.data(), im.data()}, count);
  Values values;
  for (std::size_t i = 0; i < count; ++i) values.emplace_back(re[i], im[i]);
  return values;
}

std::vector<double> point_of(const Function& function, const Columns& columns, std::size_t i) {
  std::vector<double> point(function.arity());
  for (std::size_t a = 0; a < point.size(); ++a) point[a] = columns[a][i];
  return point;
}

// A failure lists the first few hostile points at which `is_right(value, point)` does not hold.
template <class Test>
void check_each_complex_kernel(Test is_right) {
  for (const Family& family : families()) {
    for (const Function& function : joined({family.functions, family.hidden})) {
      if (function.yields != Yields::complex || function.kernel[0] == nullptr) continue;
      Columns columns = hostile_arguments(function);
      if (function.arguments[0].name == "k")
        columns[0].assign(sample_count, 1);  // a derivative's order
      for (const Isa isa : supported_isas()) {
        const Values values = complex_values(function, isa, columns);
        std::string wrong;
        for (std::size_t i = 0; i < sample_count && wrong.size() < 300; ++i) {
          const std::vector<double> point = point_of(function, columns, i);
          if (is_right(function, isa, values[i], point)) continue;
          const std::complex<double> careful = careful_value(function, point.data());
          wrong += fmt::format("({}) gives {}, {}, and carefully {}, {}; ", fmt::join(point, ", "),
                               values[i].real(), values[i].imag(), careful.real(), careful.imag());
        }
        INFO(function.name << " on " << name_of(isa) << ": " << wrong);
        CHECK(wrong.empty());
      }
    }
  }
}

}  // namespace

TEST_CASE("a complex element's bits do not depend on its neighbours") {
  check_each_complex_kernel(
      [](const Function& function, Isa isa, std::complex<double> value, const auto& point) {
        Columns alone;
        for (std::size_t a = 0; a < point.size(); ++a) alone[a].assign(block_padding, point[a]);
        const std::complex<double> wanted = complex_values(function, isa, alone)[0];
        return same_bits(value.real(), wanted.real()) && same_bits(value.imag(), wanted.imag());
      });
}

// The stored samples check the accuracy. This finds a region or an edge that takes a point wrongly.
TEST_CASE("a complex kernel agrees with its careful path at hostile points") {
  check_each_complex_kernel(
      [](const Function& function, Isa /*isa*/, std::complex<double> value, const auto& point) {
        const std::complex<double> wanted = careful_value(function, point.data());
        const auto is_same = [](double a, double b) {
          return a == b || (std::isnan(a) && std::isnan(b));
        };
        if (is_same(value.real(), wanted.real()) && is_same(value.imag(), wanted.imag()))
          return true;
        if (std::isinf(std::abs(wanted))) return std::isinf(std::abs(value));
        // The chirps have exact zeros on the axes, and an amplitude of 1 there.
        const double least = function.name.starts_with("chirp") ? 1e-30 : 1e-320;
        return std::abs(value - wanted) <= 1e-10 * std::abs(wanted) + least;
      });
}

}  // namespace ndfn::math
