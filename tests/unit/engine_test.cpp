#include <atomic>
#include <cmath>
#include <random>

#include "catch.hpp"
#include "engine/run.hpp"
#include "graphs.hpp"
#include "tensor/copy.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

using namespace ndfn;

namespace {

template <class T>
SourcePtr source_of(const std::vector<T>& values) {
  return memory_source(dtype_of<T>, reinterpret_cast<const std::byte*>(values.data()),
                       Layout::contiguous({std::ssize(values)}), nullptr);
}

std::atomic<int> calls;

Storage stored(const Dims& shape, Order order, const Dims& chunks = {}) {
  return {DType::float32, Layout::contiguous(shape, order), chunks};
}

}  // namespace

TEST_CASE("masked elements never reach the function") {
  const math::Function counted{.arguments = {{"x", 0, 1}}, .careful = [](const double* x) {
                                 ++calls;
                                 return 2 * *x;
                               }};
  constexpr std::int64_t size = 100'000;
  const std::vector<float> x(size, 3);
  std::vector<std::uint8_t> mask(size);
  for (std::size_t i = 0; i < mask.size(); i += 10) mask[i] = 200;
  std::vector<double> values(size);
  const auto sink = memory_sink(DType::float64, reinterpret_cast<std::byte*>(values.data()),
                                Layout::contiguous({size}));
  formula::Graph graph;
  const engine::Task task{
      .shape = {size},
      .inputs = {{"x", source_of(x)},
                 {"mask", source_of(mask)},
                 {"fill", broadcast_source(number_source(-1), {size})}},
      .program = formula::compile(graph, std::vector{graph.call(counted, {graph.input(0)})}),
      .outputs = {{"y", sink.get(), {}}},
      .condition = formula::compile(graph, std::vector{graph.input(1)}),
      .fill = 2};
  const engine::Counts counts = engine::run(task, {.threads = 3, .block = 100});
  CHECK(calls == size / 10);
  CHECK(counts.masked == size - size / 10);
  CHECK(std::count(values.begin(), values.end(), 6) == size / 10);
  CHECK(values[size - 10] == 6);
  CHECK(values[size - 1] == -1);
}

TEST_CASE("a constant that is a result fills its block") {
  std::vector<std::int16_t> values(1000);
  const auto sink = memory_sink(DType::int16, reinterpret_cast<std::byte*>(values.data()),
                                Layout::contiguous({1000}));
  formula::Graph graph;
  const formula::Program seven = formula::compile(graph, std::vector{graph.constant(7)});
  engine::run({{1000}, {}, seven, {{"y", sink.get(), {}}}}, {});
  CHECK(values == std::vector<std::int16_t>(1000, 7));
}

TEST_CASE("tiles cover each element once and stay within their limit") {
  std::mt19937_64 random(3);
  const auto up_to = [&](std::uint64_t most) {
    return static_cast<std::int64_t>(random() % most + 1);
  };
  for (int trial = 0; trial < 100; ++trial) {
    const Dims shape{up_to(9), up_to(9), up_to(30)};
    const Order order = random() % 2 == 0 ? Order::c : Order::f;
    const std::vector operands{stored(shape, Order::f),
                               stored(shape, Order::c, {up_to(9), up_to(4), up_to(7)})};
    const std::int64_t most = up_to(400);
    const engine::Tiling tiling(stored(shape, order), order, operands, {up_to(400), most});
    std::vector<int> visits(element_count(shape));
    const Dims strides = Layout::contiguous(shape).strides;
    for (std::int64_t tile = 0; tile < tiling.tile_count(); ++tile) {
      const Box box = tiling.box(tile);
      Dims at{0, 0, 0};
      do {
        ++visits.at(dot(box.start, strides) + dot(at, strides));
      } while (advance(at, box.count));
    }
    CHECK(element_count(tiling.tile_shape()) <= most);
    CHECK(std::count(visits.begin(), visits.end(), 1) == std::ssize(visits));
  }
}

TEST_CASE("tiles follow chunks, and are long both ways where orders cross") {
  const Dims shape{100'000, 100'000};
  const engine::TileLimits limits{1 << 15, 1 << 22};
  const std::vector chunked{stored(shape, Order::c, {300, 70})};
  const Dims by_chunks =
      engine::Tiling(stored(shape, Order::c), Order::c, chunked, limits).tile_shape();
  CHECK(by_chunks[0] % 300 == 0);
  CHECK(by_chunks[1] % 70 == 0);
  const std::vector crossed{stored(shape, Order::f)};
  const Dims both = engine::Tiling(stored(shape, Order::c), Order::c, crossed, limits).tile_shape();
  CHECK(std::min(both[0], both[1]) >= 1024);
}

TEST_CASE("a GPU's launches stay long, however many threads the host has") {
  const Dims shape{std::int64_t{1} << 24};
  const auto sink = memory_sink(DType::float64, nullptr, Layout::contiguous(shape));
  formula::Graph graph;
  const engine::Task task{shape,
                          {{"x", broadcast_source(number_source(1), shape)}},
                          formula::compile(graph, std::vector{graph.call("j0", {graph.input(0)})}),
                          {{"y", sink.get(), {}}}};
  const auto tile_with = [&](int threads) {
    const engine::Settings settings{.threads = threads, .device = Device::cuda(0)};
    return engine::plan_tiles(task, settings).tile_shape()[0];
  };
  CHECK(tile_with(2) > 1 << 19);
  CHECK(tile_with(128) == tile_with(2));
}
