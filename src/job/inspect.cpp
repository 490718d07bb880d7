#include "job/inspect.hpp"

#include <algorithm>

#include "job/operands/spool.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

template <class Part>
Part joined(std::vector<Part> parts) {
  for (std::size_t i = 1; i < parts.size(); ++i) parts[0] += parts[i];
  return parts[0];
}

}  // namespace

std::optional<std::string_view> name_of_part(const std::string& label, DType dtype,
                                             std::optional<ComplexPart> part) {
  if (is_complex(dtype))
    return complex_part_names.at(static_cast<std::size_t>(part.value_or(ComplexPart::abs)));
  if (part.value_or(ComplexPart::real) == ComplexPart::real) return std::nullopt;
  throw Error(label + ": it is real, and only a complex array has that part");
}

std::optional<std::string_view> take_part(Operand& operand, std::optional<ComplexPart> part) {
  const std::optional<std::string_view> name =
      name_of_part(operand.label(), operand.source->dtype(), part);
  if (name) operand.source = part_source(operand.source, part.value_or(ComplexPart::abs));
  if (part == ComplexPart::angle) operand.units = "rad";
  return name;
}

Operand Inspection::open(const std::string& text) const {
  return std::move(open({&text, 1})[0]);
}

std::vector<Operand> Inspection::open(std::span<const std::string> texts) const {
  std::vector<Operand> operands;
  for (const std::string& text : texts) operands.push_back({"", text});
  const std::int64_t share = settings.memory / 2 / std::max<std::int64_t>(std::ssize(texts), 2);
  open_all(operands, Selector::parse_all(selections), log, {share, raw, settings.threads});
  return operands;
}

void Inspection::scan(std::span<const Operand> operands, Order order, const engine::Visit& visit,
                      bool in_sequence, std::int64_t visit_bytes) const {
  if (element_count(operands[0].source->shape()) == 0) return;
  engine::Scan work{{}, order, in_sequence, visit_bytes};
  Stages copies;
  for (const Operand& operand : operands) {
    work.inputs.push_back({operand.label(), operand.source, operand.has_missing});
    fit(work.inputs.back(), operand.source->shape(), order, 0, copies);
  }
  spool_misfits(
      work.inputs, order, [&] { return engine::plan_tiles(work, settings); }, settings, copies,
      log);
  read_unchanged(operands, [&] {
    std::move(copies).run();
    engine::run(work, settings, visit);
  });
}

engine::Statistics Inspection::statistics_of(const Operand& operand) const {
  std::vector<engine::Statistics> parts(static_cast<std::size_t>(settings.threads));
  scan({&operand, 1}, stored_order(*operand.source), [&](const engine::ScannedTile& tile) {
    parts[tile.thread].add(operand.source->dtype(), tile.data[0],
                           static_cast<std::size_t>(element_count(tile.box.count)),
                           operand.has_missing);
  });
  return joined(std::move(parts));
}

engine::Comparison Inspection::comparison_of(std::span<const Operand, 2> pair,
                                             const engine::Tolerance& tolerance) const {
  const bool are_whole = pair[0].is_whole() && pair[1].is_whole();
  const Source& piped = *pair[pair[1].source->storage().sequential ? 1 : 0].source;
  const Order order = stored_order(piped);
  std::vector parts(
      static_cast<std::size_t>(settings.threads),
      engine::Comparison(pair[0].source->dtype(), pair[1].source->dtype(), are_whole, tolerance));
  scan(pair, order, [&](const engine::ScannedTile& tile) { parts[tile.thread].add(tile, order); });
  return joined(std::move(parts));
}

}  // namespace ndfn::job
