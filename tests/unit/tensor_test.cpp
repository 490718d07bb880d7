#include "ndfn/tensor.hpp"

#include <cmath>
#include <numeric>
#include <vector>

#include "catch.hpp"

using namespace ndfn;

namespace {

Tensor<int> counting(const Dims& shape, Order order = Order::c) {
  auto tensor = Tensor<int>::empty(shape, order);
  std::iota(tensor.data(), tensor.data() + tensor.size(), 0);
  return tensor;
}

template <class V>
concept AssignsElement = requires(V view) {
  view(0) = 1;
};
template <class V>
concept AssignsSubscript = requires(V view) {
  view[0] = 1;
};
template <class V>
concept ReadsElement = std::convertible_to<decltype(std::declval<V>()(0)), int>;
template <class V>
concept HasData = requires(V view) {
  view.data();
};

static_assert(Readable<ReadView<int>> && !Writable<ReadView<int>>);
static_assert(!Readable<WriteView<int>> && Writable<WriteView<int>>);
static_assert(Readable<ReadWriteView<int>> && Writable<ReadWriteView<int>>);
static_assert(!AssignsElement<ReadView<int>> && AssignsElement<WriteView<int>>);
static_assert(!AssignsSubscript<ReadView<int>> && AssignsSubscript<WriteView<int>>);
static_assert(!ReadsElement<WriteView<int>> && ReadsElement<ReadView<int>>);
static_assert(!HasData<WriteView<int>> && !std::convertible_to<WriteView<int>, int>);
static_assert(!std::convertible_to<ReadView<int>, ReadWriteView<int>>);
static_assert(!std::convertible_to<WriteView<int>, ReadView<int>>);
static_assert(std::is_trivially_copyable_v<Layout>);
static_assert(dtype_of<Half> == DType::float16 && dtype_of<double> == DType::float64);
static_assert(dtype_of<std::int8_t> == DType::int8 && dtype_of<std::uint64_t> == DType::uint64);

}  // namespace

TEST_CASE("the order decides the strides") {
  const auto c = counting({2, 3, 4});
  const auto f = counting({2, 3, 4}, Order::f);
  CHECK(c.strides() == Dims{12, 4, 1});
  CHECK(f.strides() == Dims{1, 2, 6});
  CHECK(c(1, 0, 2) == 14);
  CHECK(f(1, 0, 2) == 13);
}

TEST_CASE("scalars and empty tensors") {
  auto scalar = Tensor<double>::zeros({});
  scalar() = 2.5;
  CHECK(scalar.size() == 1);
  CHECK(scalar.host_view().load({}) == 2.5);
  CHECK(Tensor<float>::zeros({3, 0}).size() == 0);
  CHECK(Tensor<float>().shape() == Dims{0});
}

TEST_CASE("slices follow NumPy") {
  const auto tensor = counting({2, 3, 4});
  const auto view = tensor.slice({-1, NewAxis{}, Ellipsis{}, Slice{.step = -2}});
  CHECK(view.shape() == Dims{1, 3, 2});
  CHECK(view.strides() == Dims{0, 4, -2});
  CHECK(view(0, 2, 1) == 21);
  CHECK(tensor.slice({Slice{5, 99}}).size() == 0);
  CHECK(tensor.slice({0, 0, Slice{-99, 99, INT64_MAX}}).size() == 1);
  CHECK_THROWS_AS(tensor.slice({2}), Error);
  CHECK_THROWS_AS(tensor.slice({0, 0, 0, 0}), Error);
  CHECK_THROWS_AS(tensor.slice({Slice{.step = 0}}), Error);
}

TEST_CASE("reshape keeps the count, and resize is its own call") {
  auto tensor = counting({2, 6});
  tensor.reshape({-1, 4});
  CHECK(tensor.shape() == Dims{3, 4});
  CHECK_THROWS_AS(tensor.reshape({5, -1}), Error);
  CHECK_THROWS_AS(tensor.host_view().transpose().reshape({12}), Error);
  CHECK(tensor.host_view().transpose().reshape({12}, Order::f)(5) == 5);
  tensor.resize({13});
  CHECK(tensor(11) == 11);
  CHECK(tensor(12) == 0);
}

TEST_CASE("broadcasting repeats without copying") {
  const Tensor<int> column({7, 8}, {2, 1});
  const auto view = column.host_view().broadcast_to({4, 2, 3});
  CHECK(view.strides() == Dims{0, 1, 0});
  CHECK(view(3, 1, 2) == 8);
  CHECK(broadcast_shapes({1, 0}, {5, 1, 1}) == Dims{5, 1, 0});
  CHECK_THROWS_AS(broadcast_shapes({2, 3}, {2}), Error);
}

TEST_CASE("masked access leaves other elements alone") {
  auto tensor = counting({2, 2});
  const WriteView<int> out = tensor.host_view();
  const ReadView<int> in = tensor.host_view();
  out.store_masked({0, 1}, 9, false);
  out.store_masked({99, 99}, 9, false);
  out.store_masked({1, 0}, 8, true);
  out[1][1] = 7;
  CHECK(std::vector(tensor.data(), tensor.data() + 4) == std::vector{0, 1, 8, 7});
  CHECK(in.load_masked({99, 99}, false, -1) == -1);
  CHECK(in.load_masked({1, 0}, true) == 8);
  CHECK(static_cast<int>(in[1][1]) == 7);
}

TEST_CASE("a copy is deep") {
  const auto original = counting({3});
  auto copy = original;
  copy(0) = 5;
  CHECK(original(0) == 0);
}

TEST_CASE("impossible shapes are refused") {
  CHECK_THROWS_AS(Dims::filled(max_rank + 1, 1), Error);
  CHECK_THROWS_AS(Tensor<int>::empty({INT64_MAX / 2, 0, 4}), Error);
  CHECK_THROWS_AS(Tensor<int>::empty({-1}), Error);
  CHECK_THROWS_AS(Tensor<int>({1, 2, 3}, {2, 2}), Error);
}

TEST_CASE("every float16 survives a round trip, and ties go to even") {
  int wrong = 0;
  for (std::uint16_t bits = 0; bits < 0x7bff; ++bits) {
    const auto value = static_cast<double>(Half{bits});
    const double tie =
        (value + static_cast<double>(Half{static_cast<std::uint16_t>(bits + 1)})) / 2;
    wrong += Half::nearest_to(-value).bits != (bits | 0x8000) ? 1 : 0;
    wrong += Half::nearest_to(tie).bits != bits + bits % 2 ? 1 : 0;
    wrong += Half::nearest_to(std::nextafter(tie, 1e9)).bits != bits + 1 ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(static_cast<double>(Half::nearest_to(65519.9)) == 65504);
  CHECK(std::isinf(static_cast<double>(Half::nearest_to(65520))));
}
