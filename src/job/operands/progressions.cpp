#include "job/operands/progressions.hpp"

#include <algorithm>
#include <cmath>

#include "job/operands/numbers.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

constexpr std::int64_t most_values = std::int64_t{1} << 53;
constexpr double default_count = 50;

// `Element` gives a value from its position.
template <class Element>
class ProgressionSource final : public Source {
 public:
  ProgressionSource(std::int64_t count, Element element, bool is_cheap)
      : Source({DType::float64, Layout::contiguous({count}), {}, false, is_cheap}),
        element_(element) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    const std::int64_t count = box.count[0];
    std::byte* bytes = buffer.reserve(static_cast<std::size_t>(count) * sizeof(double));
    auto* to = reinterpret_cast<double*>(bytes);
    const Element element = element_;
    for (std::int64_t k = 0; k < count; ++k)
      to[k] = element(static_cast<double>(box.start[0] + k * box.step[0]));
    return {bytes, {1}};
  }

 private:
  Element element_;
};

// Cheap values count as being in memory. Others are copied there, as a file's are, if they are few
// and read many times.
template <class Element>
SourcePtr progression(std::int64_t count, Element element, bool is_cheap = true) {
  return std::make_shared<ProgressionSource<Element>>(count, element, is_cheap);
}

void require_finite_step(double step) {
  if (!std::isfinite(step)) throw Error("its step is too large for float64");
}

// Values from `start` towards `stop`, in NumPy's order of operations so as to give its bits.
struct EvenSteps {
  explicit EvenSteps(const std::vector<std::optional<double>>& arguments)
      : count(value_count(arguments[2].value_or(default_count), most_values)),
        start(arguments[0].value()),
        stop(arguments[1].value()),
        intervals(std::max(static_cast<double>(arguments[3] != 0 ? count - 1 : count), 1.0)),
        step((stop - start) / intervals) {}

  // A step that underflows is not used.
  double operator()(double i) const {
    if (i == intervals) return stop;
    return (step != 0 ? i * step : i / intervals * (stop - start)) + start;
  }

  std::int64_t count;
  double start;
  double stop;
  double intervals;
  double step;
};

}  // namespace

SourcePtr take_arange(std::string_view& text) {
  const std::string usage = "write arange(stop) or arange(start, stop, step=1)";
  const auto arguments = take_values(text, {"start", "stop", "step"}, 0, usage);
  const std::optional<double> given = arguments[0];
  const std::optional<double> stop = arguments[1];
  if (!given && !stop) throw Error(usage);
  const double start = stop ? given.value_or(0) : 0;
  const double span = stop.value_or(given.value_or(0)) - start;
  const double wanted = arguments[2].value_or(1);
  if (wanted == 0) throw Error("the step cannot be 0");
  const bool advances = span != 0 && (span > 0) == (wanted > 0);
  const std::int64_t count =
      value_count(advances ? std::max(std::ceil(span / wanted), 1.0) : 0, most_values);
  const double step = count > 1 ? (start + wanted) - start : 0;
  require_finite_step(step);
  return progression(count, [start, step](double i) { return i * step + start; });
}

SourcePtr take_linspace(std::string_view& text) {
  const EvenSteps steps(take_values(text, {"start", "stop", "num", "endpoint"}, 2,
                                    "write linspace(start, stop, num=50, endpoint=True)"));
  require_finite_step(steps.step);
  return progression(steps.count, steps);
}

SourcePtr take_logspace(std::string_view& text) {
  const auto arguments = take_values(text, {"start", "stop", "num", "endpoint", "base"}, 2,
                                     "write logspace(start, stop, num=50, endpoint=True, base=10)");
  const EvenSteps exponents(arguments);
  require_finite_step(exponents.step);
  const double base = arguments[4].value_or(10);
  if (base <= 0) throw Error("the base must be positive");
  return progression(
      exponents.count, [exponents, base](double i) { return std::pow(base, exponents(i)); }, false);
}

// Long double gives whole powers exactly, such as the 100 of geomspace(1, 1000, 4).
SourcePtr take_geomspace(std::string_view& text) {
  const EvenSteps ends(take_values(text, {"start", "stop", "num", "endpoint"}, 2,
                                   "write geomspace(start, stop, num=50, endpoint=True)"));
  const long double ratio = static_cast<long double>(ends.stop) / ends.start;
  if (!(ratio > 0) || std::isinf(ratio)) throw Error("its ends must have one sign, and not be 0");
  const long double octaves = std::log2(ratio) / ends.intervals;
  return progression(
      ends.count,
      [ends, octaves](double i) {
        return i == ends.intervals ? ends.stop
                                   : static_cast<double>(ends.start * std::exp2(i * octaves));
      },
      false);
}

}  // namespace ndfn::job
