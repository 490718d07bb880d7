// ndfn info FILE...
#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "io/input.hpp"
#include "io/listing.hpp"
#include "job/overview.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

Json attribute_json(const io::Attribute& attribute) {
  Json values = Json::array();
  const auto json_of_value = [&]<class T>(const T& value) {
    if constexpr (ComplexElement<T>) {
      return json_of(value, attribute.dtype.value_or(DType::complex128));
    } else if constexpr (std::floating_point<T>) {
      return json_of(value);
    } else {
      return Json(value);
    }
  };
  for (const io::Scalar& scalar : attribute.values)
    values.push_back(std::visit(json_of_value, scalar));
  return attribute.is_scalar ? values.at(0) : values;
}

Json attributes_json(std::span<const io::Attribute> attributes) {
  Json json = Json::object();
  for (const io::Attribute& attribute : attributes)
    json[attribute.name] = attribute_json(attribute);
  return json;
}

// netCDF makes a list of every number, which its tools show alone.
std::string attribute_line(const io::Attribute& attribute, bool as_in_netcdf) {
  Json json = attribute_json(attribute);
  if (as_in_netcdf && json.is_array() && json.size() == 1) json = Json(json[0]);
  std::string value = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (as_in_netcdf && json.is_number_float() && attribute.dtype)
    value = io::element_text(json.get<double>(), *attribute.dtype);
  return "    " + printable("@" + attribute.name + " = " + value) + "\n";
}

Json overview_json(const std::string& path, const job::Overview& overview) {
  Json dimensions = Json::array();
  for (const auto& [name, length, ends] : overview.dimensions) {
    Json& json = dimensions.emplace_back(Json{{"name", name}, {"length", length}});
    if (ends) {
      json.update({{"first", ends->first},
                   {"last", ends->last},
                   {"units", ends->units.empty() ? Json() : Json(ends->units)}});
    }
  }
  return {{"path", path},
          {"dimensions", dimensions},
          {"attributes", attributes_json(overview.attributes)}};
}

std::string overview_text(const std::string& path, const job::Overview& overview) {
  if (overview.dimensions.empty() && overview.attributes.empty()) return "";
  std::string text = printable(path) + "\n";
  for (const auto& [name, length, ends] : overview.dimensions) {
    text += "    " +
            printable(
                fmt::format("dimension {} ({}){}", name, length, ends ? ": " + ends->text() : "")) +
            "\n";
  }
  for (const io::Attribute& attribute : overview.attributes)
    text += attribute_line(attribute, true);
  return text;
}

Json info_json(const std::string& path, const io::ArrayInfo& array) {
  Json json = array_json(path, array);
  json["byte_order"] = array.big_endian ? "big" : "little";
  json["chunks"] = array.chunks.empty() ? Json() : json_of(array.chunks);
  json["filters"] = array.filters;
  json["dimensions"] = array.dimensions.empty() ? Json() : Json(array.dimensions);
  if (!array.fields.empty()) json["fields"] = array.fields;
  if (!array.opened) json["shape"] = json["order"] = json["byte_order"] = nullptr;
  json["attributes"] = attributes_json(array.attributes);
  if (array.unreadable) json["unreadable"] = *array.unreadable;
  return json;
}

std::string comma_separated(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (&word == words.data() ? "" : ", ") + word;
  return text;
}

std::string info_text(const std::string& path, const io::ArrayInfo& array, bool as_in_netcdf) {
  const std::string operand = path + (array.name ? ":" + *array.name : "");
  if (!array.opened) return printable(operand + "  " + array.unreadable.value()) + "\n";
  std::string text = fmt::format("{}  {}{}  shape {}", operand, array.type,
                                 array.big_endian ? " (big-endian)" : "", to_string(array.shape));
  if (array.element_size != 0) {
    text +=
        "  strides " + to_string(io::byte_strides(array.shape, array.order, array.element_size));
  }
  text = printable(text + "  order " + static_cast<char>(array.order)) + "\n";
  const auto add = [&](const std::string& line) { text += "    " + printable(line) + "\n"; };
  if (array.unreadable) add("not an operand: " + *array.unreadable);
  if (!array.fields.empty()) add("fields " + comma_separated(array.fields));
  if (!array.chunks.empty()) add("chunks " + to_string(array.chunks));
  if (!array.filters.empty()) add("filters " + comma_separated(array.filters));
  if (!array.dimensions.empty()) add("dimensions " + comma_separated(array.dimensions));
  for (const io::Attribute& attribute : array.attributes)
    text += attribute_line(attribute, as_in_netcdf);
  return text;
}

// A name after the file limits the list to that dataset or group.
std::vector<io::ArrayInfo> arrays_at(const job::ArraySpec& spec) {
  if (!spec.subscripts.empty() || spec.attribute)
    throw Error("info takes no index, field or attribute");
  std::vector<io::ArrayInfo> arrays = io::list_arrays(spec.path);
  if (!spec.name) return arrays;
  const auto as_group = [](const std::string& name) {
    return (name.starts_with('/') ? "" : "/") + name + (name.ends_with('/') ? "" : "/");
  };
  const std::string group = as_group(*spec.name);
  std::erase_if(arrays, [&](const auto& array) {
    return !array.name ||
           !(as_group(*array.name).starts_with(group) || array.other_name == spec.name);
  });
  if (arrays.empty()) throw Error("the file has no dataset there");
  return arrays;
}

// Spelled as an operand.
std::string name_line(const std::string& path, const io::ArrayInfo& array) {
  if (array.unreadable && array.fields.empty()) return "";
  return printable(path + (array.name ? ":" + io::escaped(*array.name, "@[\\") : "")) + "\n";
}

int list_contents(Parser& parser) {
  bool json = false;
  bool names = false;
  parser.flag("--json", json, "Print one object for programs");
  parser.flag("--names", names, "Print only the operands that the files hold, one a line");
  const std::vector<std::string> files = parser.parse();
  if (files.empty()) throw Error("info needs a file");

  Json report = {{"arrays", Json::array()}};
  int status = exit_done;
  for (const std::string& file : files) {
    std::string text;
    try {
      const job::ArraySpec spec = job::parse_array_spec(file);
      const auto arrays = arrays_at(spec);
      const auto overview = names ? std::nullopt : job::overview_of(spec.path, arrays);
      if (overview && json) report["files"].push_back(overview_json(spec.path, *overview));
      if (overview) text = overview_text(spec.path, *overview);
      if (arrays.empty() && !names) text += printable(spec.path) + "  no arrays\n";
      for (const io::ArrayInfo& array : overview && !json ? overview->variables : arrays) {
        if (json) report["arrays"].push_back(info_json(spec.path, array));
        if (!json) {
          text += names ? name_line(spec.path, array)
                        : info_text(spec.path, array, overview.has_value());
        }
      }
    } catch (const Error& error) {
      log_error(file + ": " + error.what());
      report["errors"].push_back({{"input", file}, {"error", error.what()}});
      status = exit_error;
    }
    if (!json) print(text);
  }
  if (json) print(line_of(report));
  return status;
}

}  // namespace

const Command info_command{
    "info",
    "FILE...",
    "List the arrays in files",
    "Lists each array's name, type, shape, strides, order, chunks, filters, dimensions and "
    "attributes. For netCDF and Zarr it also gives the range of each dimension, and the file's own "
    "attributes. A file may be a part of one such as run.h5:/group, or - for standard input.",
    "ndfn info run.h5 x.npy\nndfn info run.h5:/group --json",
    list_contents};

}  // namespace ndfn::cli
