// Opening a table, or its columns.
#include <algorithm>
#include <numeric>

#include "io/records/element_type.hpp"
#include "io/text/format.hpp"
#include "io/text/table.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::text {
namespace {

// A name that is not there is left for its own operand to report.
std::vector<std::size_t> columns_for(const Outline& outline,
                                     std::span<const std::optional<std::string>> names) {
  std::vector<std::size_t> columns;
  for (const std::optional<std::string>& name : names) {
    if (!name) {
      columns.resize(outline.width);
      std::iota(columns.begin(), columns.end(), 0);
      return columns;
    }
    try {
      columns.push_back(outline.column_named(*name));
    } catch (const Error&) {
      continue;
    }
  }
  std::ranges::sort(columns);
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  return columns;
}

std::shared_ptr<Table> parsed_table(const InputFile& input, const std::optional<std::string>& name,
                                    const OpenOptions& options) {
  SharedFile* shared = options.shared_file(input.path);
  if (shared != nullptr && shared->state.has_value())
    return std::any_cast<std::shared_ptr<Table>>(shared->state);
  const std::span<const std::optional<std::string>> names =
      shared != nullptr ? std::span(std::as_const(shared->names)) : std::span(&name, 1);
  const auto named = std::ranges::find_if(names, [](const auto& one) { return one.has_value(); });
  auto table = std::make_shared<Table>(input, named != names.end() ? *named : std::nullopt);
  if (name) std::ignore = table->outline().column_named(*name);
  table->parse(columns_for(table->outline(), names),
               std::ranges::count(names, false, &std::optional<std::string>::has_value) > 0,
               options);
  if (shared != nullptr) shared->state = table;
  return table;
}

}  // namespace

// A file that is named for another format is a damaged one of those.
bool recognises(const InputFile& input) {
  const auto claims_it = [&](const Format& format) {
    return format.open != open &&
           format.extension_of(input.path.ends_with(".gz")
                                   ? input.path.substr(0, input.path.size() - 3)
                                   : input.path) != nullptr;
  };
  if (!input.file || std::ranges::any_of(formats(), claims_it)) return false;
  if (table_format().extension_of(input.path) != nullptr) return true;
  std::string start;
  try {
    TextInput(input).append_to(start, 1024);
  } catch (const Error&) {
    return false;
  }
  const auto is_control = [](char c) { return (c >= 0 && c < '\t') || (c > '\r' && c < '\x1a'); };
  return start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
         std::ranges::none_of(start, is_control);
}

std::vector<ArrayInfo> list(const InputFile& input) {
  Table table(input, std::nullopt);
  table.parse({}, false, {});
  const Outline& outline = table.outline();
  const ElementType numbers = ElementType::of({DType::float64});
  const ElementType text = ElementType::other("text", 0, "it holds text, not numbers");
  std::vector<ArrayInfo> arrays;
  if (outline.names.empty()) {
    const Dims shape = outline.width == 1 ? Dims{table.rows()}
                                          : Dims{table.rows(), std::ssize(outline.is_numeric)};
    arrays.push_back(describe_array(
        std::ranges::count(outline.is_numeric, false) == 0 ? numbers : text, shape, Order::c));
  }
  for (std::size_t i = 0; i < outline.names.size(); ++i) {
    if (outline.names[i].empty()) continue;
    arrays.push_back(
        describe_array(outline.is_numeric[i] ? numbers : text, {table.rows()}, Order::c));
    arrays.back().name = outline.names[i];
  }
  return arrays;
}

OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields) {
  if (!fields.empty()) throw Error("a table has no fields; name its column as FILE:" + fields[0]);
  const std::shared_ptr<Table> table = parsed_table(input, name, options);
  return table->array(name ? std::optional(table->outline().column_named(*name)) : std::nullopt);
}

}  // namespace ndfn::io::text
