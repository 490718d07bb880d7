#include "engine/reduce/summing_sink.hpp"

#include <utility>

#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {
namespace {

std::vector<Sum> total_of(std::vector<std::vector<Sum>> partial) {
  for (std::size_t other = 1; other < partial.size(); ++other) {
    for (std::size_t i = 0; i < partial[0].size(); ++i) partial[0][i] += partial[other][i];
  }
  return std::move(partial[0]);
}

}  // namespace

SummingSink::SummingSink(Sink& result, const Dims& shape)
    : Sink(DType::float64, shape, result.order(), false, true), result_(result) {}

void SummingSink::write(const Box& box, const std::byte* data) {
  const Box part = part_for(box);
  contribute(part, element_count(box.count) / element_count(part.count),
             [&](Sums& sums) { add_tile(box, part, reinterpret_cast<const double*>(data), sums); });
}

Message SummingSink::take_unfinished() {
  Message message;
  for (auto& [key, group] : std::exchange(groups_, {})) {
    message.put(group.part);
    message.put(group.terms);
    message.put_all<Sum>(total_of(std::move(group.partial)));
  }
  return message;
}

void SummingSink::add_unfinished(MessageReader& groups) {
  while (groups.has_more()) {
    const auto part = groups.take<Box>();
    contribute(part, groups.take<std::int64_t>(), [&](Sums& sums) {
      Sums theirs(sums.size());
      groups.take_all<Sum>(theirs);
      sums = total_of({std::move(sums), std::move(theirs)});
    });
  }
}

void SummingSink::contribute(const Box& part, std::int64_t terms,
                             const std::function<void(Sums&)>& add) {
  const std::int64_t key = dot(part.start, result_.storage().layout.strides);
  Sums sums;
  std::unique_lock lock(mutex_);
  Group& group = groups_[key];
  group.part = part;
  if (!group.partial.empty()) {
    sums = std::move(group.partial.back());
    group.partial.pop_back();
  }
  lock.unlock();
  sums.resize(static_cast<std::size_t>(element_count(part.count)));
  add(sums);
  lock.lock();
  group.partial.push_back(std::move(sums));
  group.terms += terms;
  if (group.terms < element_count(storage().shape()) / element_count(result_.storage().shape()))
    return;
  auto complete = groups_.extract(key);
  lock.unlock();
  write_part(part, std::move(complete.mapped().partial));
}

Box SummingSink::part_for(const Box& box) const {
  const Dims& shape = result_.storage().shape();
  const std::size_t added_axes = box.count.size() - shape.size();
  Box part = Box::whole(shape);
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    part.start[axis] = box.start[added_axes + axis];
    part.count[axis] = box.count[added_axes + axis];
  }
  return part;
}

void SummingSink::add_tile(const Box& box, const Box& part, const double* terms, Sums& sums) const {
  const Rows rows(box.count,
                  Layout::contiguous(part.count, order()).broadcast_to(box.count).strides, order());
  rows.for_each([&, length = rows.length, stride = rows.stride](std::int64_t offset) {
    for (std::int64_t i = 0; i < length; ++i) sums[offset + i * stride].add(terms[i]);
    terms += length;
  });
}

void SummingSink::write_part(const Box& part, std::vector<Sums> partial) {
  const Sums sums = total_of(std::move(partial));
  std::vector<double> values(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) values[i] = sums[i].value();
  const DType dtype = result_.storage().dtype;
  Buffer buffer;
  std::byte* stored = buffer.reserve(values.size() * size_of(dtype));
  if (store_as(values.data(), values.size(), dtype, stored)) {
    to_double(dtype, stored, values.size(), values.data());
    const std::lock_guard lock(mutex_);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      counts_.new_inf += std::isinf(values[i]) && sums[i].has_finite_terms() ? 1 : 0;
    }
  }
  result_.write(part, stored);
}

}  // namespace ndfn::engine
