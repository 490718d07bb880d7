#include <algorithm>
#include <random>

#include "catch.hpp"
#include "engine/reduce/sums.hpp"
#include "engine/run.hpp"
#include "tensor/missing.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

using namespace ndfn;

namespace {

using Terms = std::vector<double>;

double sum_of(const Terms& terms) {
  engine::Sums sum(1);
  sum.add_run(0, terms);
  return static_cast<double>(sum.value(0));
}

struct Summed {
  Terms values;
  engine::Counts counts;
};

// Of the terms where the mask holds, into an array of shape `kept` that starts as -1.
Summed masked_sums(const Terms& terms, const Terms& mask, const Dims& shape, const Dims& kept) {
  const auto source = [&](const Terms& values) {
    return memory_source(DType::float64, reinterpret_cast<const std::byte*>(values.data()),
                         Layout::contiguous(shape), nullptr);
  };
  Terms sums(static_cast<std::size_t>(element_count(kept)), -1);
  const auto sink = memory_sink(DType::float64, reinterpret_cast<std::byte*>(sums.data()),
                                Layout::contiguous(Extent(kept).spread(shape.size())));
  formula::Graph graph;
  const formula::Reduction sum{formula::Accumulator::sum, Axes::broadcast_between(kept, shape),
                               true};
  const engine::Task task{
      .shape = shape,
      .inputs = {{"terms", source(terms)},
                 {"mask", source(mask)},
                 {"", number_source(missing_mark<double>)}},
      .program = formula::compile(graph, std::vector{graph.input(0)}),
      .outputs = {{.label = "sums", .sink = sink.get(), .causes = {}, .reduction = sum}},
      .condition = formula::compile(graph, std::vector{graph.input(1)}),
      .fill = 2};
  const engine::Counts counts = engine::run(task, {.threads = 3});
  return {sums, counts};
}

}  // namespace

TEST_CASE("a declared reduction skips masked and missing terms") {
  const Terms terms{1, NAN, 4, missing_mark<double>, 16, 32};
  const Terms mask{1, 0, 1, 1, 1, 0};
  const Summed all = masked_sums(terms, mask, {2, 3}, {});
  CHECK(all.values == Terms{21});
  CHECK((all.counts.masked == 2 && all.counts.missing == 1));
  CHECK(masked_sums(terms, mask, {2, 3}, {2, 1}).values == Terms{5, 16});
  CHECK(masked_sums(terms, mask, {2, 3}, {3}).values == Terms{1, 16, 4});
  CHECK(masked_sums(terms, mask, {2, 3}, {2, 3}).values == Terms{1, 0, 4, 0, 16, 0});
  CHECK(masked_sums({}, {}, {0, 3}, {3}).values == Terms{0, 0, 0});
}

TEST_CASE("a reduction is complete even where whole tiles are masked") {
  const Dims shape{400, 500};
  Terms mask(400 * 500);
  std::fill_n(mask.begin(), 3 * 500, 1);
  CHECK(masked_sums(Terms(mask.size(), 2), mask, shape, {500}).values == Terms(500, 6));
}

TEST_CASE("a sum keeps what cancellation leaves, at any magnitude") {
  CHECK(sum_of({}) == 0);
  CHECK(sum_of({0x1p60, -0.1, -0x1p60}) == -0.1);
  CHECK(sum_of({1, 0x1p-144, -1}) == 0x1p-144);
  CHECK(sum_of({5e-324, 5e-324, -1.5e-323}) == -5e-324);
  CHECK(sum_of({1.7e308, 1.7e308, -1.7e308}) == 1.7e308);
  for (int exponent = -1074; exponent < 1020; ++exponent) {
    const double term = std::ldexp(-1.1, exponent);
    REQUIRE(sum_of({term, term, term, -term}) == 2 * term);
  }
}

TEST_CASE("a sum's bits depend on neither the order nor the grouping of its terms") {
  std::mt19937_64 random(5);
  std::vector<double> terms;
  for (int i = 0; i < 500; ++i) {
    terms.push_back(
        std::ldexp(std::normal_distribution()(random), static_cast<int>(random() % 300)));
    if (std::fabs(terms.back()) > 0x1p200) terms.push_back(-terms.back());
  }
  const double first = sum_of(terms);
  CHECK(first != 0);
  for (int trial = 0; trial < 50; ++trial) {
    std::shuffle(terms.begin(), terms.end(), random);
    std::vector parts(random() % 30 + 1, engine::Sums(1));
    for (std::size_t at = 0, count = 0; at < terms.size(); at += count) {
      count = std::min<std::size_t>(random() % 40 + 1, terms.size() - at);
      engine::Sums& part = parts[random() % parts.size()];
      random() % 2 == 0 ? part.add_run(0, {&terms[at], count})
                        : part.add_rows(&terms[at], count, 1);
    }
    engine::Sums total(1);
    for (const engine::Sums& part : parts) total += part;
    CHECK(static_cast<double>(total.value(0)) == first);
  }
}

TEST_CASE("a sum has room for many terms at the top of a bin, and for a larger one after them") {
  constexpr std::size_t rows = 300'000;
  constexpr double term = 0x1p29 - 0x1p-20;
  const Terms terms(2 * rows, term);
  engine::Sums columns(2);
  columns.add_rows(terms.data(), rows, 2);
  columns.add_run(1, terms);
  Message message;
  columns.put_in(message);
  MessageReader reader(message.bytes());
  engine::Sums copy(2);
  copy.take_from(reader);
  columns += copy;
  CHECK(static_cast<double>(columns.value(0)) == 2 * rows * term);
  CHECK(static_cast<double>(columns.value(1)) == 6 * rows * term);
  columns.add_run(0, Terms{0x1p80, -0x1p80});
  CHECK(static_cast<double>(columns.value(0)) == 2 * rows * term);
  CHECK(columns.count(0) == 2 * rows + 2);
}

TEST_CASE("infinities and NaN spread, and the mark of a missing element does not") {
  const Terms rows{1,         INFINITY, INFINITY,  NAN, missing_mark<double>,
                   -INFINITY, 1e300,    -INFINITY, 1,   2};
  engine::Sums columns(5);
  columns.add_rows(rows.data(), 2, 5);
  for (std::size_t i = 0; i < 5; ++i) {
    const double wanted = i == 4 ? 2 : rows[i] + rows[i + 5];
    for (const double got : {static_cast<double>(columns.value(i)), sum_of({rows[i], rows[i + 5]})})
      CHECK((got == wanted || (std::isnan(got) && std::isnan(wanted))));
    CHECK(columns.count(i) == (i == 4 ? 1 : 2));
  }
}
