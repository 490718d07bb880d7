#include "job/operands/operand.hpp"

#include <algorithm>

#include "formula/syntax/number.hpp"
#include "io/format_names.hpp"
#include "io/input.hpp"
#include "job/operands/declared_axes.hpp"
#include "job/operands/generated.hpp"
#include "job/operands/numbers.hpp"
#include "job/operands/selection.hpp"
#include "job/operands/spool.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {
namespace {

void apply_subscripts(Operand& operand, const Subscripts& subscripts,
                      std::span<const std::size_t> field_ranks = {}) {
  if (field_ranks.size() < subscripts.fields.size()) {
    throw Error("fields are read only from the arrays in " +
                io::FormatNames::read_with(io::Capability::fields).any() + " file");
  }
  for (const Subscripts::Step& step : subscripts.steps) {
    const Indices indices = indices_of(step, field_ranks, operand.source->shape());
    const AxisMap map = AxisMap::slicing(operand.source->shape(), indices);
    operand.source = mapped_source(seekable(operand.source), map);
    for (const Index& index : indices)
      operand.placed_by_hand |= std::holds_alternative<NewAxis>(index);
    operand.grid = operand.placed_by_hand ? io::Grid{} : io::mapped_grid(operand.grid, map);
    for (const Selector& selector : step.selectors) select(operand, selector);
  }
}

// Empty for an integer that float64 would alter, which only a formula must refuse.
std::optional<double> only_value(const Source& source) {
  Buffer buffer;
  const std::byte* element = source.read(Box::whole(source.shape()), buffer).data;
  try {
    double value = 0;
    to_double(source.dtype(), element, 1, &value);
    return value;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void open_array(Operand& operand, const Log& log, const io::OpenOptions& options) {
  if (std::string_view text = operand.text; is_generated(text) && !names_a_file(text)) {
    operand.sets_type = false;
    operand.source = take_generated(text);
    return apply_subscripts(operand, parse_subscripts(text));
  }
  const ArraySpec spec = parse_array_spec(operand.text);
  if (spec.attribute) {
    operand.sets_type = false;
    operand.source = io::open_attribute(spec.path, spec.name.value_or("/"), *spec.attribute);
    apply_subscripts(operand, spec.subscripts);
    if (element_count(operand.source->shape()) == 1 && !is_complex(operand.source->dtype()))
      operand.number = only_value(*operand.source);
  } else {
    const io::OpenArray array =
        io::open_array(spec.path, spec.name, options, spec.subscripts.fields);
    if (array.caveat) log.warn(operand.label() + ": " + *array.caveat);
    const std::string name = spec.name.value_or("");
    operand.array_name = name.substr(name.rfind('/') + 1);
    operand.source = array.source;
    operand.grid = array.grid;
    operand.units = array.units;
    operand.calendar = array.calendar;
    operand.has_missing = array.has_missing;
    operand.holds_integers = array.holds_integers;
    operand.holds_float16 = array.holds_float16;
    operand.sets_type = !array.holds_integers;
    apply_subscripts(operand, spec.subscripts, array.field_ranks);
  }
}

}  // namespace

Operand Operand::of_number(std::string name, std::string text, double value) {
  return {std::move(name), std::move(text), number_source(value), value, false};
}

Operand Operand::of_number(std::string name, std::string text, std::complex<double> value) {
  return {.name = std::move(name),
          .text = std::move(text),
          .source = number_source(value),
          .sets_type = false,
          .complex_number = value};
}

std::vector<io::Attribute> Operand::attributes_of_units() const {
  std::vector<io::Attribute> attributes;
  if (!units.empty()) attributes.push_back({"units", {units}, true});
  if (!calendar.empty()) attributes.push_back({"calendar", {calendar}, true});
  return attributes;
}

std::string Operand::label() const {
  const std::string shown = text == "-" ? "standard input" : text.empty() ? "''" : text;
  return is_of_option ? name + " " + shown : shown;
}

bool is_array_operand(std::string_view text) {
  return reads_standard_input(text) || is_generated(text) || names_a_file(text);
}

Operand opened(Operand operand, const Log& log, const io::OpenOptions& options) {
  std::optional<Number> number = formula::parse_number(operand.text);
  if (!number && !is_array_operand(operand.text))
    number = with_context(operand.label(), [&] { return number_written(operand.text); });
  if (number) {
    if (const double* real = std::get_if<double>(&*number)) {
      operand.number = *real;
    } else {
      operand.complex_number = std::get<std::complex<double>>(*number);
    }
    operand.source = std::visit([](auto value) { return number_source(value); }, *number);
    operand.sets_type = false;
  } else {
    const io::WatchedFiles::Recording recording(operand.files);
    with_context(operand.label(), [&] { open_array(operand, log, options); });
  }
  name_axes(operand);
  return operand;
}

void open_all(std::span<Operand> operands, std::span<const Selector> selectors, const Log& log,
              io::OpenOptions options) {
  std::map<std::string, io::SharedFile> files;
  for (const Operand& operand : operands) {
    if (formula::is_number(operand.text) ||
        !(reads_standard_input(operand.text) || names_a_file(operand.text)))
      continue;
    const ArraySpec spec =
        with_context(operand.label(), [&] { return parse_array_spec(operand.text); });
    files[spec.path].names.push_back(spec.name);
  }
  options.shared_files = &files;
  for (Operand& operand : operands) operand = opened(std::move(operand), log, options);
  select_in_all(operands, selectors);
}

void read_unchanged(std::span<const Operand> operands, const std::function<void()>& read) {
  const auto require_unchanged = [&] {
    for (const Operand& operand : operands) operand.files.require_unchanged();
  };
  try {
    read();
  } catch (const Error&) {
    require_unchanged();
    throw;
  }
  require_unchanged();
}

}  // namespace ndfn::job
