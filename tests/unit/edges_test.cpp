#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catch.hpp"
#include "math/families.hpp"
#include "samples.hpp"

namespace ndfn::math {
namespace {

// Every combination of special and plain values, all of which are float32 numbers.
struct Combinations {
  explicit Combinations(std::size_t its_arity) : arity(its_arity) {
    constexpr std::array values{not_a_number, infinity, -infinity, 0.0,  -0.0, 1.0,
                                -1.0,         0.5,      2.0,       -2.0, 3.0,  -2.5};
    for (std::size_t a = 0; a < arity; ++a) count *= values.size();
    for (std::size_t a = 0, period = 1; a < arity; ++a, period *= values.size()) {
      for (std::size_t i = 0; i < padded(count); ++i)
        columns[a].push_back(values[i / period % values.size()]);
      floats[a].assign(columns[a].begin(), columns[a].end());
      as_doubles[a] = columns[a].data();
    }
  }

  [[nodiscard]] std::vector<double> at(std::size_t i) const {
    std::vector<double> arguments(arity);
    for (std::size_t a = 0; a < arity; ++a) arguments[a] = columns[a][i];
    return arguments;
  }

  std::size_t arity;
  std::size_t count = 1;
  Columns columns;
  std::array<std::vector<float>, max_arity> floats;
  BlockArguments as_doubles{};
};

// What one loop gave for the combinations.
template <class T>
struct Taken {
  explicit Taken(const Combinations& all)
      : values(padded(all.count)), marks(mask_words(all.count)) {}

  [[nodiscard]] bool has(std::size_t i) const {
    return (marks[i / block_padding] >> i % block_padding & 1) != 0;
  }

  std::vector<T> values;
  std::vector<std::uint64_t> marks;
};

// A failure lists the first few combinations at which `is_wrong` holds.
template <class Test>
void check_none_is_wrong(const Combinations& all, const Taken<double>& edges, Test is_wrong) {
  std::string wrong;
  for (std::size_t i = 0; i < all.count && wrong.size() < 300; ++i) {
    if (!is_wrong(i)) continue;
    wrong += fmt::format("({}) is settled as {}; ", fmt::join(all.at(i), ", "), edges.values[i]);
  }
  INFO(wrong);
  CHECK(wrong.empty());
}

template <class Check>
void for_each_kernel_with_edges(Check check) {
  const std::array by_arity{Combinations(1), Combinations(2), Combinations(3), Combinations(4)};
  for (const Family& family : families()) {
    for (const Function& function : joined({family.functions, family.hidden})) {
      for (const Isa isa : supported_isas()) {
        const auto compiled = function.kernel[static_cast<std::size_t>(isa)];
        if (!has_real_kernel(function) || compiled == nullptr || compiled().settle == nullptr)
          continue;
        INFO(function.name << " on " << name_of(isa));
        const Combinations& all = by_arity[function.arguments.size() - 1];
        Taken<double> edges(all);
        compiled().settle(all.as_doubles.data(), all.count, edges.values.data(),
                          edges.marks.data());
        check(function, compiled(), all, edges);
      }
    }
  }
}

}  // namespace

TEST_CASE("edges have the careful path's values") {
  for_each_kernel_with_edges([](const Function& function, const CompiledKernel& /*kernel*/,
                                const Combinations& all, const Taken<double>& edges) {
    const auto differs = [&](std::size_t i) {
      if (!edges.has(i)) return false;
      const double wanted = function.careful(all.at(i).data());
      return !same_bits(edges.values[i], std::isnan(wanted) ? not_a_number : wanted);
    };
    check_none_is_wrong(all, edges, differs);
  });
}

TEST_CASE("a region that takes an edge gives the same bits") {
  for_each_kernel_with_edges([](const Function& /*function*/, const CompiledKernel& kernel,
                                const Combinations& all, const Taken<double>& edges) {
    for (const RegionLoops& region : std::span(kernel.regions, kernel.region_count)) {
      for (RegionLoops::Evaluate* loop : {region.single, region.full}) {
        if (loop == nullptr) continue;
        Taken<double> taken(all);
        loop(all.as_doubles.data(), all.count, false, Settling::none, taken.values.data(),
             taken.marks.data());
        const auto differs = [&](std::size_t i) {
          return edges.has(i) && taken.has(i) && !same_bits(edges.values[i], taken.values[i]);
        };
        check_none_is_wrong(all, edges, differs);
      }
    }
  });
}

TEST_CASE("edges on floats agree with those on doubles, and with the f32 region") {
  for_each_kernel_with_edges([](const Function& /*function*/, const CompiledKernel& kernel,
                                const Combinations& all, const Taken<double>& edges) {
    if (kernel.f32 == nullptr) return;
    std::array<const float*, max_arity> floats{};
    for (std::size_t a = 0; a < all.arity; ++a) floats[a] = all.floats[a].data();
    Taken<float> settled(all);
    kernel.f32(floats.data(), all.count, Settling::all, settled.values.data(),
               settled.marks.data());
    Taken<float> taken(all);
    kernel.f32(floats.data(), all.count, Settling::none, taken.values.data(), taken.marks.data());
    const auto differs = [&](std::size_t i) {
      const auto wanted = static_cast<float>(edges.values[i]);
      return settled.has(i) != (edges.has(i) || taken.has(i)) ||
             (edges.has(i) && (!same_bits(settled.values[i], wanted) ||
                               (taken.has(i) && !same_bits(taken.values[i], wanted))));
    };
    check_none_is_wrong(all, edges, differs);
  });
}

}  // namespace ndfn::math
