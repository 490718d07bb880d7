// Reading operands for commands that look at them, and compute no array.
#pragma once

#include "engine/reduce/comparison.hpp"
#include "engine/reduce/statistics.hpp"
#include "job/operands/operand.hpp"
#include "tensor/part_source.hpp"

namespace ndfn::job {

// Makes a complex operand the real array of one part, by default its modulus, and returns that
// part's name. A real operand stays as it is, and has no part.
std::optional<std::string_view> take_part(Operand& operand, std::optional<ComplexPart> part);
// The same name, for values of that type.
std::optional<std::string_view> name_of_part(const std::string& label, DType dtype,
                                             std::optional<ComplexPart> part);

struct Inspection {
  engine::Settings settings;
  Log log;
  bool raw = false;
  std::vector<std::string> selections{};

  [[nodiscard]] Operand open(const std::string& text) const;
  [[nodiscard]] std::vector<Operand> open(std::span<const std::string> texts) const;

  // Visits all elements of operands that have one shape. A missing one has its mark. Operands that
  // the tiles would read wastefully are copied first. With `in_sequence`, the tiles are consecutive
  // runs of the order. A visit takes `visit_bytes` of memory for each element.
  void scan(std::span<const Operand> operands, Order order, const engine::Visit& visit,
            bool in_sequence = false, std::int64_t visit_bytes = 0) const;

  [[nodiscard]] engine::Statistics statistics_of(const Operand& operand) const;
  // Of the first with the second, by position. They have one shape.
  [[nodiscard]] engine::Comparison comparison_of(std::span<const Operand, 2> pair,
                                                 const engine::Tolerance& tolerance) const;
};

}  // namespace ndfn::job
