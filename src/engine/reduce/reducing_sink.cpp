#include "engine/reduce/reducing_sink.hpp"

#include <concepts>
#include <map>
#include <mutex>
#include <utility>

#include "engine/reduce/sum.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {
namespace {

// An accumulator starts with no terms. Its value must not depend on the order in which terms are
// added or accumulators joined, and it passes between ranks as plain bytes.
template <class A>
concept Accumulates = std::is_trivially_copyable_v<A> && requires(A a, const A other, double term) {
  a.add(term);
  a += other;
  { other.value() } -> std::same_as<double>;
  { other.has_finite_terms() } -> std::same_as<bool>;
};

// Calls `action` with an accumulator of that kind.
template <class Action>
auto with_accumulator(formula::Accumulator accumulator, Action action) {
  switch (accumulator) {
    case formula::Accumulator::sum: return action(Sum{});
  }
  throw std::logic_error("unknown accumulator");
}

template <Accumulates A>
class AccumulatingSink final : public ReducingSink {
 public:
  AccumulatingSink(Axes axes, const Dims& shape, Sink& result)
      : ReducingSink(DType::float64, shape, result.order(), false, true),
        axes_(axes),
        result_(result) {}

  void write(const Box& box, const std::byte* data) override {
    const auto* terms = reinterpret_cast<const double*>(data);
    add_tile(box, [&](A* row, std::int64_t length, std::int64_t stride) {
      for (std::int64_t i = 0; i < length; ++i) row[i * stride].add(terms[i]);
      terms += length;
    });
  }

  void write_some(const Box& box, const std::byte* data,
                  std::span<const std::uint32_t> positions) override {
    const auto* terms = reinterpret_cast<const double*>(data);
    auto next = positions.begin();
    std::int64_t row_start = 0;
    add_tile(box, [&](A* row, std::int64_t length, std::int64_t stride) {
      for (; next != positions.end() && *next < row_start + length; ++next)
        row[(*next - row_start) * stride].add(terms[*next]);
      row_start += length;
    });
  }

  Message take_unfinished() override {
    Message message;
    for (auto& [key, group] : std::exchange(groups_, {})) {
      message.put(group.part);
      message.put(group.positions);
      message.put_all<A>(joined(std::move(group.partial)));
    }
    return message;
  }

  void add_unfinished(MessageReader& groups) override {
    while (groups.has_more()) {
      const auto part = groups.take<Box>();
      contribute(part, groups.take<std::int64_t>(), [&](Accumulators& ours) {
        Accumulators theirs(ours.size());
        groups.take_all<A>(theirs);
        for (std::size_t i = 0; i < ours.size(); ++i) ours[i] += theirs[i];
      });
    }
  }

  [[nodiscard]] Counts counts() const override { return counts_; }

 private:
  using Accumulators = std::vector<A>;  // one for each element of a part

  struct Group {
    Box part;
    std::vector<Accumulators> partial;  // a thread takes one out while it adds a tile
    std::int64_t positions = 0;         // along the reduced axes so far, skipped or not
  };

  static Accumulators joined(std::vector<Accumulators> partial) {
    for (std::size_t other = 1; other < partial.size(); ++other) {
      for (std::size_t i = 0; i < partial[0].size(); ++i) partial[0][i] += partial[other][i];
    }
    return std::move(partial[0]);
  }

  [[nodiscard]] Box part_for(const Box& box) const {
    Box part = Box::whole(result_.storage().shape());
    const std::size_t rank = part.count.size();
    const std::size_t dropped = box.count.size() - rank;
    for (std::size_t axis = 0; axis < rank; ++axis) {
      if (axes_.has(axis, rank)) continue;
      part.start[axis] = box.start[dropped + axis];
      part.count[axis] = box.count[dropped + axis];
    }
    return part;
  }

  // `add_row` gets the accumulators for each row of the tile in turn, with its length and their
  // stride.
  template <class AddRow>
  void add_tile(const Box& box, AddRow add_row) {
    const Box part = part_for(box);
    const Rows rows(box.count,
                    Layout::contiguous(part.count, order()).broadcast_to(box.count).strides,
                    order());
    contribute(part, element_count(axes_.part_of(box.count)), [&](Accumulators& all) {
      rows.for_each([&](std::int64_t offset) { add_row(&all[offset], rows.length, rows.stride); });
    });
  }

  template <class Add>
  void contribute(const Box& part, std::int64_t positions, Add add) {
    const std::int64_t key = dot(part.start, result_.storage().layout.strides);
    Accumulators accumulators;
    std::unique_lock lock(mutex_);
    Group& group = groups_[key];
    group.part = part;
    if (!group.partial.empty()) {
      accumulators = std::move(group.partial.back());
      group.partial.pop_back();
    }
    lock.unlock();
    accumulators.resize(static_cast<std::size_t>(element_count(part.count)));
    add(accumulators);
    lock.lock();
    group.partial.push_back(std::move(accumulators));
    group.positions += positions;
    if (group.positions < element_count(axes_.part_of(storage().shape()))) return;
    auto complete = groups_.extract(key);
    lock.unlock();
    write_part(part, joined(std::move(complete.mapped().partial)));
  }

  void write_part(const Box& part, const Accumulators& totals) {
    std::vector<double> values(totals.size());
    for (std::size_t i = 0; i < totals.size(); ++i) values[i] = totals[i].value();
    const DType dtype = result_.storage().dtype;
    Buffer buffer;
    std::byte* stored = buffer.reserve(values.size() * size_of(dtype));
    if (store_as(values.data(), values.size(), dtype, stored)) {
      to_double(dtype, stored, values.size(), values.data());
      const std::lock_guard lock(mutex_);
      for (std::size_t i = 0; i < totals.size(); ++i)
        counts_.new_inf += std::isinf(values[i]) && totals[i].has_finite_terms() ? 1 : 0;
    }
    result_.write(part, stored);
  }

  Axes axes_;
  Sink& result_;
  std::mutex mutex_;
  std::map<std::int64_t, Group> groups_;
  Counts counts_;
};

}  // namespace

std::unique_ptr<ReducingSink> reducing_sink(const formula::Reduction& reduction, const Dims& shape,
                                            Sink& result) {
  return with_accumulator(
      reduction.accumulator, [&]<class A>(A /*empty*/) -> std::unique_ptr<ReducingSink> {
        return std::make_unique<AccumulatingSink<A>>(reduction.axes, shape, result);
      });
}

// A thread has those of its own tile, and those that it has left in an unfinished group.
std::int64_t bytes_per_term(formula::Accumulator accumulator) {
  return with_accumulator(accumulator, [](auto empty) { return 2 * std::int64_t{sizeof empty}; });
}

ElementBytes result_of_no_terms(formula::Accumulator accumulator, DType dtype) {
  const double value = with_accumulator(accumulator, [](auto empty) { return empty.value(); });
  ElementBytes element{};
  store_as(&value, 1, dtype, element.data());
  return element;
}

}  // namespace ndfn::engine
