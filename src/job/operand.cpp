#include "job/operand.hpp"

#include "io/input.hpp"
#include "job/number.hpp"
#include "job/spec.hpp"
#include "job/spool.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {

bool reads_standard_input(std::string_view text) {
  return text == "-" || text.starts_with("-[");
}

std::string Operand::label() const {
  const std::string shown = text == "-" ? "standard input" : text.empty() ? "''" : text;
  return name.starts_with("--") ? name + " " + shown : shown;
}

Operand open_operand(std::string name, std::string text, const Log& log) {
  Operand operand{std::move(name), std::move(text), nullptr, std::nullopt};
  operand.number = parse_number(operand.text);
  operand.source = with_context(operand.label(), [&] {
    if (operand.number) return number_source(*operand.number);
    const ArraySpec spec = parse_array_spec(operand.text);
    auto [source, caveat] = io::open_array(spec.path, spec.name);
    if (caveat) log.warn(operand.label() + ": " + *caveat);
    for (const Indices& indices : spec.subscripts) {
      source = sliced_source(seekable(source), indices);
    }
    return source;
  });
  return operand;
}

}  // namespace ndfn::job
