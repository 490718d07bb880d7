// The library on a GPU, or on the emulation, against the CPU. The kernels promise the same bits
// wherever multiply-add is fused, so what the accuracy tests show for the CPU holds here too.
#include <unistd.h>

#include <filesystem>
#include <numeric>
#include <utility>

#include "../unit/catch.hpp"
#include "../unit/graphs.hpp"
#include "../unit/samples.hpp"
#include "device/resident.hpp"
#include "emulation.hpp"
#include "ndfn/ndfn.hpp"
#include "require_gpu.hpp"

using namespace ndfn;

namespace {

Device gpu() {
  require_gpu();
  return Device::cuda();
}

template <class T>
Tensor<T> moved(Tensor<T> tensor, Device device) {
  tensor.set_device(device);
  return tensor;
}

template <class T>
std::int64_t differences(const Tensor<T>& a, const Tensor<T>& b) {
  const auto is_same = [](double x, double y) {
    return math::same_bits(x, y) || (std::isnan(x) && std::isnan(y));
  };
  std::int64_t count = 0;
  for (std::int64_t i = 0; i < a.size(); ++i) {
    const std::complex<double> x(a.data()[i]);
    const std::complex<double> y(b.data()[i]);
    count += is_same(x.real(), y.real()) && is_same(x.imag(), y.imag()) ? 0 : 1;
  }
  return count;
}

std::vector<std::int64_t> counts_of(const Summary& summary) {
  return {summary.elements, summary.masked, summary.new_nan, summary.new_inf};
}

template <class T>
void check_on_both(const Formula& formula, const std::vector<Tensor<double>>& arguments) {
  const auto run_on = [&](Device device, Tensor<T>& result) {
    std::vector<Input> inputs;
    inputs.reserve(arguments.size());
    for (const Tensor<double>& argument : arguments) inputs.emplace_back(argument.view(device));
    result = Tensor<T>::empty(arguments[0].shape(), Order::c, device);
    return apply(formula, inputs, result);
  };
  Tensor<T> here;
  Tensor<T> there;
  const Summary wanted = run_on(Device::cpu(), here);
  const Summary got = run_on(gpu(), there);
  CHECK(differences(here, there) == 0);
  CHECK(counts_of(got) == counts_of(wanted));
  CHECK(got.careful == wanted.careful);
}

template <class T = double>
Tensor<T> ramp(const Dims& shape, Order order = Order::c) {
  auto tensor = Tensor<T>::empty(shape, order);
  std::iota(tensor.data(), tensor.data() + tensor.size(), T{1});
  return tensor;
}

// Runs the scene on each side, and compares the tensor that it leaves.
template <class Scene>
void check_scene(Scene scene) {
  const auto [here, wanted] = scene(Device::cpu());
  const auto [there, got] = scene(gpu());
  CHECK(differences(here, there) == 0);
  CHECK(counts_of(got) == counts_of(wanted));
}

template <class T>
void check_type() {
  check_scene([](Device device) {
    auto stored = Tensor<T>::zeros({3, 40}, Order::f, device);
    apply(Formula("x/1.7 - 0.5", {"x"}), {moved(ramp({40}), device)}, stored);
    auto back = Tensor<double>::empty({3, 40}, Order::c, device);
    const Summary summary = apply("log", {stored}, back, {.mask = 1});
    return std::pair(back, summary);
  });
}

}  // namespace

TEST_CASE("every function and derivative has the CPU's bits") {
  if (math::chosen_isa() == math::Isa::baseline) {
    WARN("skipped: this CPU does not fuse multiply-add");
    return;
  }
  for (const math::Family& family : math::families()) {
    for (const math::Function& function : family.functions) {
      if (function.name == "ismissing") continue;  // Tensors have no missing elements.
      INFO(function.name);
      const math::Columns columns = math::hostile_arguments(function);
      std::vector<Tensor<double>> arguments;
      for (std::size_t a = 0; a < function.arguments.size(); ++a)
        arguments.emplace_back(columns[a].begin(), columns[a].end(), Dims{math::sample_count});
      std::vector<Formula> formulas{Formula(function.name)};
      for (std::size_t a = 0; a < arguments.size(); ++a) {
        if (function.yields != math::Yields::condition && !function.derivatives[a].empty())
          formulas.push_back(formulas[0].derivative(function.arguments[a].name));
      }
      for (const Formula& formula : formulas) {
        if (function.yields == math::Yields::complex) {
          check_on_both<std::complex<double>>(formula, arguments);
          continue;
        }
        check_on_both<float>(formula, arguments);
        check_on_both<double>(formula, arguments);
      }
    }
  }
}

TEST_CASE("every complex form has the CPU's bits") {
  if (math::chosen_isa() == math::Isa::baseline) return;
  for (const math::Family& family : math::families()) {
    for (const math::Function& function : family.functions) {
      const math::Function* form = math::complex_form_of(function);
      if (form == nullptr) continue;
      INFO(function.name);
      const math::Columns columns = math::hostile_arguments(*form);
      std::vector<Tensor<double>> arguments;
      std::vector<std::string> names;
      const auto next_name = [&] {
        const std::vector<double>& column = columns[names.size()];
        arguments.emplace_back(column.begin(), column.end(), Dims{math::sample_count});
        return names.emplace_back(1, static_cast<char>('a' + names.size()));
      };
      std::string text = std::string(function.name) + "(";
      for (const math::Argument& argument : form->arguments) {
        const std::string first = next_name();
        text += argument.is_complex ? "complex(" + first + ", " + next_name() + ")," : first + ",";
      }
      check_on_both<std::complex<double>>(Formula(text + ")", names), arguments);
    }
  }
}

TEST_CASE("every type is read and stored") {
  check_type<bool>();
  check_type<std::int8_t>();
  check_type<std::uint16_t>();
  check_type<std::int32_t>();
  check_type<std::int64_t>();
  check_type<std::uint64_t>();
  check_type<Half>();
  check_type<float>();
}

TEST_CASE("masks, broadcasts, slices and overlaps") {
  check_scene([](Device device) {
    auto y = moved(ramp({6, 8}), device);
    const Tensor<double> column = moved(ramp({6, 1}), device);
    const auto mask = moved(Tensor<std::int16_t>({0, 1, -2, 0}, {4}), device);
    const Formula formula("a*b/(b - 3) + c", {"a", "b", "c"});
    apply(formula, {y, column, 2}, y);
    apply("sqrt", {y.slice({Slice{.step = -1}})}, y);
    const Summary summary = apply(formula, {y.slice({Slice{}, Slice{0, 4}}), column, 1e300},
                                  y.slice({Slice{}, Slice{.step = -2}}), {.mask = mask});
    return std::pair(y, summary);
  });
}

TEST_CASE("an array longer than a run, with more declined than cross at once") {
  check_scene([](Device device) {
    std::string text = "x";
    for (int i = 1; i < 400; ++i) text += "+" + std::to_string(i);
    const auto x = moved(ramp<float>({100'000}), device);
    auto mask = Tensor<bool>::empty(x.shape(), Order::c, device);
    apply(Formula("x % 997 < 1", {"x"}), {x}, mask);
    auto y = Tensor<float>::zeros(x.shape(), Order::c, device);
    CHECK(apply(Formula("fmod(1e300, x) + log(-x)", {"x"}), {x}, y).careful > 1 << 16);
    const Summary summary = apply(Formula(text, {"x"}), {x}, y, {.mask = mask});
    return std::pair(y, summary);
  });
}

TEST_CASE("gradients, elementwise and summed") {
  for (const Dims& shape : {Dims{5, 7}, Dims{5, 1}, Dims{}}) {
    check_scene([&](Device device) {
      const auto k = moved(ramp<float>(shape), device);
      const auto x = moved(ramp({7}), device);
      const auto upstream = moved(ramp({5, 7}), device);
      const auto mask =
          moved(Tensor<bool>({true, true, false, true, true, true, true}, {7}), device);
      auto gradient = moved(ramp<float>(shape), device);
      auto y = Tensor<double>::empty({5, 7}, Order::c, device);
      backward(Formula("k*k*x - x/k", {"k", "x"}),
               {DiffTensor<float>(k.view(device), gradient.view(device)), x},
               WDiffTensor<double>(y.view(device), upstream.view(device)), {.mask = mask});
      return std::pair(gradient, Summary{});
    });
  }
}

TEST_CASE("reductions, into outputs that interleave") {
  check_scene([](Device device) {
    const auto x = moved(ramp<float>({700, 90}), device);
    auto y = Tensor<double>::zeros({90, 2}, Order::c, device);
    const Summary summary = apply_list(Formula("sum(j0(x), i), std(x, i)", {"x:i,j"}), {x},
                                       {y.slice({Slice{}, 0}), y.slice({Slice{}, 1})});
    return std::pair(y, summary);
  });
}

TEST_CASE("the last step stores and counts a result itself") {
  check_scene([](Device device) {
    auto y = moved(Tensor<float>({-1, 0, 100, NAN, 1e30F, 2}, {6}), device);
    const auto mask = moved(Tensor<bool>({true, true, true, true, true, false}, {6}), device);
    const Summary summary = apply("gamma", {y}, y, {.mask = mask});
    return std::pair(y, summary);
  });
}

TEST_CASE("complex arrays, with masks, strides and gradients") {
  using Z = std::complex<double>;
  check_scene([](Device device) {
    auto z = Tensor<std::complex<float>>::zeros({3, 40}, Order::f, device);
    const auto mask = moved(Tensor<bool>({true, false, true}, {3, 1}), device);
    apply(Formula("hankel1(1, x)*w", {"x", "w"}), {moved(ramp({40}), device), Z(1, -2)}, z,
          {.mask = mask});
    auto logs = Tensor<Z>::empty({3, 40}, Order::c, device);
    const Summary summary = apply("log", {z}, logs);
    return std::pair(logs, summary);
  });
  check_scene([](Device device) {
    const auto z = moved(Tensor<Z>({{1, 2}, {-3, 0.5}}, {2}), device);
    const auto upstream = moved(Tensor<Z>({{1, 0}, {0, 1}, {2, -1}, {0.5, 3}}, {2, 2}), device);
    auto gradient = Tensor<Z>::zeros({2}, Order::c, device);
    auto result = Tensor<Z>::zeros({2, 2}, Order::c, device);
    backward("erf", {DiffView<Z, Access::read>(z.view(device), gradient.view(device))},
             DiffView<Z, Access::write>(result.view(device), upstream.view(device)));
    return std::pair(gradient, Summary{});
  });
}

TEST_CASE("elements move only when the other side asks") {
  const auto x = moved(ramp({1000}), gpu());
  auto y = Tensor<double>::empty({1000}, Order::c, gpu());
  const Formula twice("2*x", {"x"});
  apply(twice, {x}, y);
  const std::int64_t before = device::crossed_bytes;
  apply(twice, {y}, y);
  apply(Formula("x + y", {"x", "y"}), {x, y}, y);
  Tensor<double> copy = y;
  CHECK(x(9) == 10);
  CHECK(device::crossed_bytes - before < 1000);

  CHECK(std::as_const(y)(9) == 50);
  y(9) = -1;
  apply(twice, {y}, y);
  CHECK((y(8) == 90 && y(9) == -2 && copy(9) == 50));
  CHECK(copy.slice({Slice{0, 2}}).device() == gpu());
  apply(twice, {copy}, copy);
  copy.resize({1002});
  apply(twice, {copy}, copy);
  CHECK((copy(9) == 200 && copy(1001) == 0));
}

TEST_CASE("a tensor is saved from the device") {
  auto y = Tensor<double>::empty({2, 5}, Order::c, gpu());
  apply(Formula("2*x", {"x"}), {moved(ramp({2, 5}), gpu())}, y);
  const auto path =
      std::filesystem::temp_directory_path() / ("ndfn-" + std::to_string(getpid()) + ".npy");
  save(path.string(), y);
  CHECK(load<double>(path.string())(1, 4) == 20);
  std::filesystem::remove(path);
}

TEST_CASE("what cannot be done is an error") {
  auto there = Tensor<std::int8_t>::zeros({2}, Order::c, gpu());
  const Formula same("x", {"x"});
  CHECK_THROWS_AS(apply(same, {ramp({2})}, there), Error);
  CHECK_THROWS_AS(apply(same, {200}, there), Error);
  const auto odd = moved(Tensor<std::int64_t>({1, (std::int64_t{1} << 53) + 1}, {2}), gpu());
  const Formula small("min(x, 1)", {"x"});
  CHECK_THROWS_AS(apply(small, {odd}, there), Error);
  apply(small, {odd}, there, {.mask = moved(Tensor<bool>({true, false}, {2}), gpu())});
  CHECK(there(0) == 1);
  CHECK_THROWS_AS(there.set_device(Device::cuda(9999)), Error);
  auto none = Tensor<float>::empty({0, 3}, Order::c, gpu());
  CHECK(apply(same, {none}, none).elements == 0);
}
