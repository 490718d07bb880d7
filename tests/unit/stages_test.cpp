#include <algorithm>
#include <atomic>

#include "catch.hpp"
#include "graphs.hpp"
#include "job/computation.hpp"
#include "job/plan/typing.hpp"

using namespace ndfn;

namespace {

using Lines = std::vector<std::string>;

// An array of ones that is not in memory, and counts its reads.
class Ones final : public Source {
 public:
  explicit Ones(const Dims& shape, bool is_pipe = false)
      : Source({DType::float64, Layout::contiguous(shape), {}, is_pipe}) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    ++reads;
    const auto count = static_cast<std::size_t>(element_count(box.count));
    std::byte* data = buffer.reserve(count * sizeof(double));
    std::fill_n(reinterpret_cast<double*>(data), count, 1);
    return {data, Layout::contiguous(box.count).strides};
  }

  mutable std::atomic<int> reads = 0;
};

// A sink that takes its elements only in order.
class Pipe final : public Sink {
 public:
  explicit Pipe(const Dims& shape) : Sink(DType::float64, shape, Order::c, true) {}

  void write(const Box& box, const std::byte* data) override {
    const auto* first = reinterpret_cast<const double*>(data);
    values.insert(values.end(), first, first + element_count(box.count));
  }

  std::vector<double> values;
};

job::Operand named(const std::string& name, SourcePtr source) {
  return {name, name, std::move(source)};
}

job::Computation computation_of(const job::Recipe& typed,
                                const std::vector<job::Operand>& operands) {
  return {typed, operands, std::array{DType::float64}, {.isa = math::chosen_isa()}};
}

job::Computation computation_of(const std::string& text,
                                const std::vector<job::Operand>& operands) {
  job::Recipe recipe{formula::parsed_graph(text, {"a", "b"})};
  recipe.has_own_shapes = true;
  return computation_of(job::typed(recipe, operands, math::chosen_isa()), operands);
}

std::atomic<int> counted_calls;

}  // namespace

TEST_CASE("stages are planned without reading, and then run in order") {
  const Dims shape{3, 50'000};
  const auto column = std::make_shared<Ones>(Dims{3, 1});
  const auto piped = std::make_shared<Ones>(shape, true);
  const std::vector operands{named("a", column), named("b", piped)};
  Pipe out(shape);
  const job::Log log;

  SECTION("an elementwise result streams") {
    job::Stages stages = computation_of("deriv(a*a*b, b)", operands).plan({{"out", &out}}, log);
    CHECK(stages.lines() ==
          Lines{"stage 1: copy a to memory (24 bytes)",
                "stage 2: compute 1 hoisted value over (3, 1) into memory (24 bytes)",
                "stage 3: compute the formula over (3, 50000) into out"});
    CHECK(column->reads + piped->reads == 0);
    const engine::Counts counts = std::move(stages).run();
    CHECK(counts.elements == 150'000);
    CHECK(column->reads == 1);
    CHECK(out.values == std::vector<double>(150'000, 1));
  }

  SECTION("a pipe is reduced as it comes") {
    Pipe sums({3});
    job::Stages stages = computation_of("sum(b, axis=1)", operands).plan({{"out", &sums}}, log);
    CHECK(stages.lines() ==
          Lines{"stage 1: compute terms over (3, 50000), reduced to (3,), into memory (24 bytes)",
                "stage 2: copy the reduced values of (3,) to out"});
    CHECK(piped->reads == 0);
    std::move(stages).run();
    CHECK(sums.values == std::vector<double>(3, 50'000));
  }

  SECTION("a pipe that two stages read is copied first") {
    job::Stages stages = computation_of("b - sum(b)", operands).plan({{"out", &out}}, log);
    CHECK(stages.lines() ==
          Lines{"stage 1: copy b to a temporary file (1200000 bytes)",
                "stage 2: compute terms over (3, 50000), reduced to (), into memory (8 bytes)",
                "stage 3: compute the formula over (3, 50000) into out"});
    std::move(stages).run();
    CHECK(out.values == std::vector<double>(150'000, 1 - 150'000));
  }
}

TEST_CASE("a call on broadcast operands runs once for each of their elements") {
  const math::Function counted{.arguments = {{"x", 0, 1}}, .careful = [](const double* x) {
                                 ++counted_calls;
                                 return *x + 1;
                               }};
  const Dims shape{5, 7, 11};
  std::vector<job::Operand> operands;
  for (const Dims& own : {Dims{5, 1, 1}, Dims{7, 1}, Dims{11}})
    operands.push_back(named("", std::make_shared<Ones>(own)));
  // f(f(a) + b) * c
  job::Recipe recipe;
  formula::Graph& graph = recipe.graph;
  const auto inner = graph.call("+", {graph.call(counted, {graph.input(0)}), graph.input(1)});
  graph.roots.values = {graph.call("*", {graph.call(counted, {inner}), graph.input(2)})};
  Pipe out(shape);
  computation_of(job::typed(recipe, operands, math::chosen_isa()), operands).run({{"", &out}}, {});
  CHECK(counted_calls == 5 + 5 * 7);
  CHECK(out.values == std::vector<double>(5 * 7 * 11, 4));
}
