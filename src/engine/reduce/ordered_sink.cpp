#include "engine/reduce/ordered_sink.hpp"

#include <cmath>
#include <limits>

#include "tensor/missing.hpp"

namespace ndfn::engine {
namespace {

// With the error of each addition, by Knuth's two-sum.
struct RunningSum {
  using Term = double;
  static constexpr bool keeps_axis = true;

  void add(double term) {
    const double before = sum;
    sum += term;
    const double taken = sum - before;
    error += (before - (sum - taken)) + (term - taken);
  }
  [[nodiscard]] double value() const { return std::isfinite(sum) ? sum + error : sum; }

  double sum = 0;
  double error = 0;
};

// Long double's range spares it most overflows on the way.
struct Product {
  using Term = double;
  static constexpr bool keeps_axis = false;

  void add(double term) { product *= term; }
  [[nodiscard]] double value() const { return static_cast<double>(product); }

  long double product = 1;
};

// It starts from its first term, since a product with 1 + 0i would change an infinity or a zero.
struct ComplexProduct {
  using Term = std::complex<double>;
  static constexpr bool keeps_axis = false;

  void add(Term term) { product = product ? *product * std::complex<long double>(term) : term; }
  [[nodiscard]] Term value() const { return Term(product.value()); }

  std::optional<std::complex<long double>> product;
};

bool is_finite_term(std::complex<double> term) {
  return std::isfinite(term.real()) && std::isfinite(term.imag());
}

double with_plain_nan(double value) {
  return std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value;
}

std::complex<double> with_plain_nan(std::complex<double> value) {
  return {with_plain_nan(value.real()), with_plain_nan(value.imag())};
}

template <class Total>
class OrderedSink final : public ReducingSink {
  using Term = typename Total::Term;

 public:
  OrderedSink(const formula::Reduction& reduction, const Dims& shape, Order order, Sink& result)
      : ReducingSink(reduction, shape, order, result),
        axis_(shape.size() - reduction.axes.reach()),
        without_terms_(result_of_skipped_terms(reduction)) {}

  void write(const Box& box, const std::byte* data) override {
    write_in_turn(box, data, [](const auto& action) { action(); });
  }

  void write_in_turn(const Box& box, const std::byte* data, const InTurn& in_turn) override {
    const Box part = part_for(box);
    const auto values =
        std::make_unique_for_overwrite<Term[]>(static_cast<std::size_t>(element_count(part.count)));
    const auto* terms = reinterpret_cast<const Term*>(data);
    if (box.count[axis_] == length()) {
      std::vector<State> own;
      join(box, terms, own, values.get());
    } else {
      in_turn([&] { join(box, terms, carried_, values.get()); });
    }
    if (Total::keeps_axis || ends_axis(box))
      result_.write(part, reinterpret_cast<const std::byte*>(values.get()));
  }

 private:
  struct State {
    Total total;
    bool has_terms = false;
    bool are_finite = true;
  };
  static_assert(sizeof(State) <= ordered_accumulator_bytes);

  [[nodiscard]] std::int64_t length() const { return storage().shape()[axis_]; }
  [[nodiscard]] bool ends_axis(const Box& box) const {
    return box.start[axis_] + box.count[axis_] == length();
  }

  // The tile is a stack of matrices, each with a row for each position along the axis.
  void join(const Box& box, const Term* terms, std::vector<State>& states, Term* values) {
    const std::int64_t rows = box.count[axis_];
    const std::int64_t width = Layout::contiguous(box.count, order()).strides[axis_];
    const auto count = static_cast<std::size_t>(element_count(box.count) / rows);
    if (box.start[axis_] == 0) states.assign(count, {});
    std::int64_t skipped = 0;
    const bool skips_marks = reduction_.skips_marks;
    const auto step = [&](State& state) {
      const Term term = *terms++;
      if (skips_marks && is_missing_mark(std::real(term))) {
        ++skipped;
      } else {
        state.total.add(term);
        state.has_terms = true;
        state.are_finite = state.are_finite && is_finite_term(term);
      }
      if (Total::keeps_axis) *values++ = value_of(state);
    };
    for (State* first = states.data(); first != states.data() + count; first += width) {
      if (width == 1) {
        State in_registers = *first;
        for (std::int64_t row = 0; row < rows; ++row) step(in_registers);
        *first = in_registers;
        continue;
      }
      for (std::int64_t row = 0; row < rows; ++row) {
        for (std::int64_t i = 0; i < width; ++i) step(first[i]);
      }
    }
    skipped_ += skipped;
    if (Total::keeps_axis || !ends_axis(box)) return;
    for (const State& state : states) *values++ = value_of(state);
  }

  Term value_of(const State& state) {
    if (!state.has_terms) return without_terms_;
    const Term value = state.total.value();
    if (is_finite_term(value)) return value;
    if (state.are_finite) ++overflows_;
    return with_plain_nan(value);
  }

  std::size_t axis_;
  double without_terms_;
  std::vector<State> carried_;  // from one tile of a group to the next
};

}  // namespace

std::unique_ptr<ReducingSink> ordered_sink(const formula::Reduction& reduction, const Dims& shape,
                                           Order order, Sink& result) {
  if (is_complex(result.storage().dtype))
    return std::make_unique<OrderedSink<ComplexProduct>>(reduction, shape, order, result);
  if (reduction.accumulator == formula::Accumulator::product)
    return std::make_unique<OrderedSink<Product>>(reduction, shape, order, result);
  return std::make_unique<OrderedSink<RunningSum>>(reduction, shape, order, result);
}

}  // namespace ndfn::engine
