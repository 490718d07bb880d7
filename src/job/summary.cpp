#include "job/summary.hpp"

#include <fmt/core.h>

#include <deque>
#include <mutex>

#include "formula/syntax/lexer.hpp"
#include "job/request.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

class StatisticsSink final : public Sink {
 public:
  StatisticsSink(const io::RawArray& array, ComplexPart part)
      : Sink(array.dtype, array.shape, array.order, false), part_(part) {}

  void write(const Box& box, const std::byte* data) override {
    const Dims count{element_count(box.count)};
    SourcePtr values = memory_source(storage().dtype, data, Layout::contiguous(count), nullptr);
    if (is_complex(values->dtype())) values = part_source(values, part_);
    Buffer buffer;
    engine::Statistics own;
    own.add(values->dtype(), values->read(Box::whole(count), buffer).data,
            static_cast<std::size_t>(count[0]), false);
    const std::lock_guard lock(mutex_);
    statistics += own;
  }

  engine::Statistics statistics;

 private:
  ComplexPart part_;
  std::mutex mutex_;
};

// What the operand is called in a condition, and where the condition's other names are.
struct Naming {
  std::string name = "x";
  std::optional<std::string> group{};
};

Naming naming_of(const std::string& operand) {
  if (!reads_standard_input(operand) && !names_a_file(operand)) return {};
  const ArraySpec spec = with_context(operand, [&] { return parse_array_spec(operand); });
  if (!spec.name) return {};
  const std::size_t leaf = spec.name->rfind('/') + 1;
  const std::string own = spec.name->substr(leaf);
  return {formula::is_name(own) ? own : "x", spec.path + ":" + spec.name->substr(0, leaf)};
}

// A formula that tests an operand handles its missing elements, so the condition masks those too.
// The second result is NaN where it does, and otherwise tells whether the element is missing.
Summary masked_summary(const Inspection& inspection, const std::string& operand,
                       const std::string& condition, std::optional<ComplexPart> part) {
  std::deque<StatisticsSink> sinks;
  Request request;
  const auto [name, group] = naming_of(operand);
  request.formula = {
      .content = fmt::format("where(ismissing({0}), nan, {0}), 1*ismissing({0})", name),
      .typed = false};
  request.operands = {name + "=" + operand};
  request.where = condition;
  request.from = group;
  request.selections = inspection.selections;
  request.raw = inspection.raw;
  request.settings = inspection.settings;
  request.receiver = [&](std::span<const io::Result> results) {
    std::vector<Sink*> all;
    for (const io::Result& result : results)
      all.push_back(&sinks.emplace_back(result.array, part.value_or(ComplexPart::abs)));
    return all;
  };
  run(request, inspection.log);

  const DType dtype = sinks.at(0).storage().dtype;
  Summary summary{sinks[0].statistics, part_type(dtype), name_of_part(operand, dtype, part)};
  const engine::Statistics& flags = sinks.at(1).statistics;
  summary.statistics.missing = static_cast<std::int64_t>(flags.sum());
  summary.statistics.nan -= flags.nan + summary.statistics.missing;
  return summary;
}

}  // namespace

Summary summary_of(const Inspection& inspection, const std::string& operand,
                   const std::optional<std::string>& condition, std::optional<ComplexPart> part) {
  if (condition) return masked_summary(inspection, operand, *condition, part);
  Operand opened = inspection.open(operand);
  const std::optional<std::string_view> name = take_part(opened, part);
  return {inspection.statistics_of(opened), opened.source->dtype(), name};
}

}  // namespace ndfn::job
