#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <numeric>

#include "catch.hpp"
#include "ndfn/ndfn.hpp"

using namespace ndfn;

namespace {

static_assert(!std::convertible_to<WriteView<float>, Input> &&
              !std::convertible_to<WDiffTensor<float>, Input>);
static_assert(!std::convertible_to<ReadView<float>, Output> &&
              !std::convertible_to<DiffTensor<float>, Output>);
static_assert(!std::convertible_to<const Tensor<float>&, Output>);
static_assert(Readable<DiffTensor<float>> && !Writable<DiffTensor<float>>);
static_assert(!Readable<WDiffTensor<float>> && Writable<WDiffTensor<float>>);
static_assert(Differentiable<DiffTensor<float>> && Differentiable<WDiffTensor<double>> &&
              !Differentiable<ReadView<float>>);

template <class T>
std::vector<T> values_of(const Tensor<T>& tensor) {
  return {tensor.data(), tensor.data() + tensor.size()};
}

template <class T>
Tensor<T> counting(const Dims& shape, Order order = Order::c) {
  auto tensor = Tensor<T>::empty(shape, order);
  std::iota(tensor.data(), tensor.data() + tensor.size(), T{});
  return tensor;
}

using Doubles = std::vector<double>;

}  // namespace

TEST_CASE("a function applies to views of any strides and types") {
  const Tensor<int> n({0, 1}, {2, 1});
  const Tensor<float> x({3, 9, 2, 9, 1}, {5});
  auto y = Tensor<double>::zeros({3, 2});
  const WriteView<double> transposed = y.host_view().transpose();
  CHECK(apply("yn", {n, x.slice({Slice{.step = -2}})}, transposed).elements == 6);
  for (int i = 0; i < 3; ++i) {
    CHECK(std::fabs(y(i, 0) - ::y0(i + 1)) < 1e-15);
    CHECK(std::fabs(y(i, 1) - ::y1(i + 1)) < 1e-15);
  }
  CHECK(apply("log", {Tensor<float>({-1, 0}, {2})}, y).new_nan == 3);
}

TEST_CASE("a masked apply leaves the other elements untouched") {
  constexpr std::int64_t untouched = INT64_MAX;  // which a trip through float64 would alter
  const auto x = counting<float>({300, 200});
  auto mask = Tensor<bool>::empty(x.shape(), Order::f);
  apply(Formula("x % 7 < 2 and x < 40000", {"x"}), {x}, mask);
  auto wide = Tensor<std::int64_t>::empty({300, 401});
  std::fill_n(wide.data(), wide.size(), untouched);
  const auto part = wide.slice({Slice{}, Slice{.start = -2, .step = -2}});
  const Summary summary =
      apply(Formula("k*x", {"k", "x"}), {2, x}, part, {.mask = mask, .threads = 3});
  std::int64_t right = 0;
  for (std::int64_t i = 0; i < x.size(); ++i) {
    right += part(i / 200, i % 200) == (i % 7 < 2 && i < 40000 ? 2 * i : untouched) ? 1 : 0;
  }
  CHECK(right == x.size());
  CHECK(std::count(wide.data(), wide.data() + wide.size(), untouched) ==
        summary.masked + 300 * 201);
}

TEST_CASE("inputs may overlap the output") {
  constexpr std::int64_t size = 100'000;
  auto x = counting<double>({size});
  apply(Formula("a + b", {"a", "b"}), {x, x.slice({Slice{.step = -1}})}, x);
  CHECK(values_of(x) == Doubles(size, size - 1));
  apply(Formula("a / b", {"a", "b"}), {x, x.slice({0})}, x);
  CHECK(values_of(x) == Doubles(size, 1));
}

TEST_CASE("the backward pass adds to each gradient in its own shape") {
  const Formula model("a*x**2 + b", {"a", "x", "b"});
  const Tensor<double> a({2, 3}, {2, 1});
  const Tensor<float> x({1, 2, 3}, {3});
  const Tensor<double> upstream({1, 1, 1, 10, 10, 10}, {2, 3});
  auto y = Tensor<double>::zeros({2, 3});
  Tensor<double> da({100, 200}, {2, 1});
  auto dx = Tensor<float>::zeros({3});
  const DiffTensor<double> primal_b(a.host_view());
  const std::vector<Input> inputs{DiffTensor<double>(a.host_view(), da.host_view()),
                                  DiffTensor<float>(x.host_view(), dx.host_view()), primal_b};
  const WDiffTensor<double> output(y.host_view(), upstream.host_view());
  apply(model, inputs, output);
  backward(model, inputs, output);
  CHECK(values_of(y) == Doubles{4, 10, 20, 6, 15, 30});
  CHECK(values_of(da) == Doubles{114, 340});
  CHECK(values_of(dx) == std::vector<float>{64, 128, 192});

  const Tensor<bool> mask({false, true, false}, {3});
  backward(model, inputs, output, {.mask = mask});
  CHECK(values_of(da) == Doubles{118, 380});
  CHECK(values_of(dx) == std::vector<float>{64, 256, 192});

  apply(model.derivative("a"), inputs, y);
  CHECK(values_of(y) == Doubles{1, 4, 9, 1, 4, 9});
}

TEST_CASE("complex views, numbers and gradients") {
  using namespace std::complex_literals;
  using Complex = std::complex<double>;
  const Tensor<std::complex<float>> z({{1, 2}, {9, 9}, {3, -4}}, {3});
  const auto ends = z.slice({Slice{.step = -2}});
  auto y = Tensor<Complex>::zeros({2});
  apply(Formula("z*z + c", {"z", "c"}), {ends, 1i}, y);
  CHECK(values_of(y) == std::vector{-7.0 - 23i, -3.0 + 5i});
  auto real = Tensor<double>::zeros({2});
  CHECK_THROWS_AS(apply("conj", {ends}, real), Error);

  const Tensor<Complex> w({1.0 + 2i, 3i}, {2});
  const Tensor<double> x({2}, {1});
  const Tensor<Complex> upstream({1i, 1}, {2});
  auto dw = Tensor<Complex>::zeros({2});
  auto dx = Tensor<double>::zeros({1});
  backward(Formula("x*w*w", {"w", "x"}),
           {DiffTensor<Complex>(w.host_view(), dw.host_view()),
            DiffTensor<double>(x.host_view(), dx.host_view())},
           WDiffTensor<Complex>(y.host_view(), upstream.host_view()));
  CHECK(values_of(dw) == std::vector{8.0 + 4i, -12i});
  CHECK(values_of(dx) == Doubles{4 - 9});
}

TEST_CASE("reductions, named axes and lists") {
  Tensor<double> x({1, 2, 6, 4, 4, 7}, {2, 3});
  auto rows = Tensor<double>::zeros({2});
  auto total = Tensor<float>::zeros({});
  apply_list(Formula("mean(x, j), sum(x)", {"x:i,j"}), {x}, {rows, total});
  CHECK((values_of(rows) == Doubles{3, 5} && total() == 24));

  const Tensor<int> n({0, 1, 2}, {3});
  apply(Formula("sum(v**n, n)", {"n:", "v"}), {n, rows}, rows);
  CHECK(values_of(rows) == Doubles{13, 31});
  apply(Formula("trapezoid(x, j)", {"x:i,j", "j:"}), {x, n}, rows);
  CHECK(values_of(rows) == Doubles{5.5, 9.5});
  apply(Formula("sum(x*k*k*k)", {"x", "k"}).derivative("k").derivative("k"), {x, 2}, total);
  CHECK(total() == 24 * 12);

  const Tensor<bool> mask({true, false, true}, {3});
  apply(Formula("x - mean(x, axis=1)", {"x"}), {x}, x, {.mask = mask});
  CHECK(values_of(x) == Doubles{-2.5, 2, 2.5, -1.5, 4, 1.5});
}

TEST_CASE("the backward pass of a reduction") {
  const Tensor<double> x({1, 2, 3, 4, 5, 6}, {2, 3});
  auto gradient = Tensor<double>::zeros({2, 3});
  auto y = Tensor<double>::zeros({2});
  const Tensor<double> upstream({1, 10}, {2});
  backward(Formula("sum(x*x, axis=1)", {"x"}),
           {DiffTensor<double>(x.host_view(), gradient.host_view())},
           WDiffTensor<double>(y.host_view(), upstream.host_view()));
  CHECK(values_of(gradient) == Doubles{2, 4, 6, 80, 100, 120});
}

TEST_CASE("a read-write tensor supplies one gradient and takes another") {
  Tensor<double> x({1, 2}, {2});
  Tensor<double> in({5, 7}, {2});
  auto out = Tensor<double>::zeros({2});
  const RWDiffTensor<double> both(x.host_view(), in.host_view(), out.host_view());
  backward(Formula("a*b", {"a", "b"}), {both, both}, both);
  CHECK(values_of(out) == Doubles{10, 28});
  const auto last = both.slice({1});
  last.add_gradient({}, last.load_gradient({}) * last.load({}));
  CHECK(out(1) == 42);
  CHECK_THROWS_AS(RWDiffTensor<double>(x.host_view(), in.host_view(), in.host_view()), Error);
  CHECK_THROWS_AS(DiffTensor<double>(x.host_view(), out.slice({0})), Error);
}

TEST_CASE("the library refuses before it changes anything") {
  Tensor<double> x({1, 2}, {2});
  auto gradient = Tensor<double>::zeros({2});
  const DiffTensor<double> input(x.host_view(), gradient.host_view());
  const WDiffTensor<double> output(x.host_view(), x.host_view());
  CHECK_THROWS_AS(backward(Formula("yn(n, x)", {"x", "n"}), {input, input}, output), Error);
  CHECK(values_of(gradient) == Doubles{0, 0});
  CHECK_THROWS_AS(apply("yn", {x}, x), Error);
  CHECK_THROWS_AS(apply("yn", {0.5, x}, x), Error);
  CHECK_THROWS_AS(apply("j0", {Tensor<float>::zeros({3})}, x), Error);
  CHECK_THROWS_AS(apply("j0", {INT64_MAX}, x), Error);
  CHECK_THROWS_AS(apply("j0", {1}, WriteView<double>(x.data(), {{2}, {0}})), Error);
  CHECK_THROWS_AS(apply(Formula("deriv(x*x, x, 2)", {"x"}).derivative("x"), {x}, x), Error);
  CHECK_THROWS_AS(apply(Formula("sum(x)", {"x"}), {x}, x), Error);
  CHECK_THROWS_AS(apply(Formula("x, -x", {"x"}), {x}, x), Error);
  CHECK_THROWS_WITH(Formula("x +", {"x"}),
                    "the formula ends where a value is expected\n    x +\n       ^");
  CHECK(values_of(x) == Doubles{1, 2});
}

TEST_CASE("arrays are saved and loaded") {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / ("ndfn-library-" + std::to_string(getpid()));
  fs::create_directory(folder);
  const std::string npy = folder / "x.npy";
  const std::string hdf5 = folder / "x.h5:/g/x";
  auto x = counting<std::int64_t>({2, 3}, Order::f);
  x(0, 0) = INT64_MAX;
  save(npy, x);
  CHECK(load<std::int64_t>(npy).order() == Order::f);
  CHECK(values_of(load<std::int64_t>(npy)) == values_of(x));
  CHECK_THROWS_AS(load<double>(npy), Error);
  CHECK_THROWS_WITH(save(npy, 1.5), npy + ": it exists already; use overwrite to replace it");
  save(npy, 1.5, {.overwrite = true});
  CHECK(load<float>(npy)() == 1.5F);
  save(hdf5, x.slice({Slice{}, Slice{1}}));
  CHECK(values_of(load<double>(hdf5 + "[::-1]")) == Doubles{3, 5, 2, 4});
  CHECK(values_of(load<double>(hdf5 + "@ndfn_strides")) == Doubles{16, 8});
  fs::remove_all(folder);
}

TEST_CASE("modify_inplace checks the shape afterwards") {
  auto x = counting<float>({2, 2});
  x.modify_inplace([](Elements<float>& elements, Dims& shape) {
    elements.resize(6);
    elements[5] = 9;
    shape[0] = 3;
  });
  CHECK(x(2, 1) == 9);
  CHECK_THROWS_AS(x.modify_inplace([](auto& elements, auto&) { elements.resize(5); }), Error);
  CHECK(x.shape() == Dims{5});
  CHECK(x.view(x.device())(3) == 3);
  CHECK_THROWS_AS(x.set_device(Device::cuda(9999)), Error);
  CHECK(x.device() == Device::cpu());
}

TEST_CASE("formulas take the types of their inputs at each call") {
  const Formula equal("x == 0.1 & x <= top", {"x", "top"});
  auto truths = Tensor<bool>::zeros({2});
  apply(equal, {Tensor<float>({0.1F, 0.2F}, {2}), 0.1}, truths);
  CHECK((truths(0) && !truths(1)));
  apply(equal, {Tensor<double>({double{0.1F}, 0.1}, {2}), 0.1}, truths);
  CHECK((!truths(0) && truths(1)));

  const Formula both("a & b", {"a", "b"});
  const Tensor<int> flags({6, 3}, {2});
  auto bits = Tensor<int>::zeros({2});
  apply(both, {flags, 4}, bits);
  CHECK(values_of(bits) == std::vector{4, 0});
  apply(both, {flags, truths}, bits);
  CHECK(values_of(bits) == std::vector{0, 1});
  CHECK_THROWS_AS(apply(Formula("f & 4 == 0", {"f"}), {flags}, bits), Error);
  CHECK_THROWS_AS(Formula("ismissing(x)", {"x"}), Error);
}
