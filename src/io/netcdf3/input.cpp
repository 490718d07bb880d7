// Reading the variables of a netCDF-3 file by offset.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "io/cf/conventions.hpp"
#include "io/lookup.hpp"
#include "io/netcdf3/format.hpp"
#include "io/netcdf3/header.hpp"
#include "io/records/raw.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace ndfn::io::netcdf3 {
namespace {

struct Dataset {
  explicit Dataset(const InputFile& from)
      : input(from), header(read_header(*file_stream(from.file), from.file->size())) {
    for (const Header::Variable& variable : header.variables)
      by_path["/" + variable.name] = &variable;
  }

  InputFile input;
  Header header;
  std::map<std::string, const Header::Variable*> by_path;
};

// Records lie a multiple of four bytes apart, so elements of eight may have to be read as two.
class HalvesReader final : public RecordReader {
 public:
  HalvesReader(FilePtr file, std::int64_t offset, RecordGrid grid, std::int64_t record_bytes)
      : RecordReader(grid) {
    grid.shape.push_back(2);
    grid.record_size = 4;
    halves_ = raw_reader(std::move(file), offset, grid, record_bytes / 4);
  }

  void read(const Box& box, std::byte* to) const override {
    Box both = box;
    both.start.push_back(0);
    both.count.push_back(2);
    both.step.push_back(1);
    halves_->read(both, to);
  }

 private:
  ReaderPtr halves_;
};

class ClassicVariable final : public StoredVariable {
 public:
  ClassicVariable(const Dataset& dataset, const Header::Variable& variable)
      : dataset_(dataset), variable_(variable) {}

  [[nodiscard]] std::string file_name() const override { return dataset_.input.path; }
  [[nodiscard]] std::string path() const override { return "/" + variable_.name; }

  // A variable that has a dimension's name is its coordinates only if it lies along it.
  [[nodiscard]] std::vector<Axis> axes() const override {
    std::vector<Axis> all;
    for (const std::size_t index : variable_.dimensions) {
      const Header::Dimension& dimension = dataset_.header.dimensions[index];
      Axis& axis = all.emplace_back(Axis{dimension.name, dimension.is_unlimited});
      const auto found = dataset_.by_path.find("/" + dimension.name);
      if (found != dataset_.by_path.end() && !found->second->dimensions.empty() &&
          found->second->dimensions[0] == index)
        axis.coordinates = std::make_unique<ClassicVariable>(dataset_, *found->second);
    }
    return all;
  }

  [[nodiscard]] Values values() const override {
    if (variable_.dtype) return {stored()};
    if (element_count(variable_.shape) > most_label_characters) return {};
    const SourcePtr characters = stored();
    std::vector<std::string> texts(static_cast<std::size_t>(element_count(variable_.shape)));
    Buffer buffer;
    const std::byte* read =
        texts.empty() ? nullptr : characters->read(Box::whole(variable_.shape), buffer).data;
    for (std::string& text : texts) {
      if (const auto character = std::to_integer<char>(*read++); character != '\0')
        text = character;
    }
    return {.texts = std::move(texts), .shape = variable_.shape, .are_characters = true};
  }

  [[nodiscard]] std::vector<Attribute> attributes() const override { return variable_.attributes; }

  [[nodiscard]] bool has_attribute(const std::string& name) const override {
    return find_attribute(variable_.attributes, name) != nullptr;
  }

  [[nodiscard]] bool file_has(const std::string& path) const override {
    return dataset_.by_path.contains(path);
  }

  [[nodiscard]] Ptr variable_at(const std::string& path) const override {
    const auto found = dataset_.by_path.find(path);
    if (found == dataset_.by_path.end()) return nullptr;
    return std::make_unique<ClassicVariable>(dataset_, *found->second);
  }

  [[nodiscard]] ArrayInfo describe() const {
    ArrayInfo info = describe_array(type(), variable_.shape, Order::c);
    info.name = path();
    info.attributes = variable_.attributes;
    for (const std::size_t index : variable_.dimensions)
      info.dimensions.push_back(dataset_.header.dimensions[index].name);
    return info;
  }

  [[nodiscard]] ElementType type() const {
    if (!variable_.dtype) return ElementType::other("char", 1, "it holds text, not numbers");
    return ElementType::of(number());
  }

  // Characters are given as bytes.
  [[nodiscard]] SourcePtr stored() const {
    const FilePtr& file = dataset_.input.file;
    const std::int64_t needed = dataset_.header.span_of(variable_);
    const std::int64_t present = std::max<std::int64_t>(file->size() - variable_.offset, 0);
    if (present < needed) {
      throw Error(fmt::format("the file is cut short: '{}' needs {} bytes, and {} are there",
                              variable_.name, needed, present));
    }
    const std::int64_t size = variable_.element_size();
    const RecordGrid grid{variable_.shape, static_cast<std::size_t>(size)};
    const std::int64_t stride = variable_.has_records ? dataset_.header.record_bytes : 0;
    return record_source(stride % size == 0
                             ? raw_reader(file, variable_.offset, grid, stride / size)
                             : std::make_unique<HalvesReader>(file, variable_.offset, grid, stride),
                         {number()}, Order::c);
  }

 private:
  [[nodiscard]] StoredNumber number() const {
    return {variable_.dtype.value_or(DType::uint8), variable_.element_size() > 1};
  }

  const Dataset& dataset_;
  const Header::Variable& variable_;
};

std::vector<ArrayInfo> variables_of(const Dataset& dataset) {
  std::vector<ArrayInfo> arrays;
  for (const Header::Variable& variable : dataset.header.variables)
    arrays.push_back(ClassicVariable(dataset, variable).describe());
  return arrays;
}

ClassicVariable variable_named(const Dataset& dataset, const std::string& name) {
  const auto found = dataset.by_path.find(name.starts_with('/') ? name : "/" + name);
  if (found == dataset.by_path.end()) throw_no_such("variable", name, variables_of(dataset));
  return {dataset, *found->second};
}

}  // namespace

bool recognises(const InputFile& input) {
  return input.start.starts_with("CDF\1") || input.start.starts_with("CDF\2") ||
         input.start.starts_with("CDF\5");
}

std::vector<ArrayInfo> list(const InputFile& input) {
  return variables_of(Dataset(input));
}

std::optional<std::vector<Attribute>> global_attributes(const InputFile& input) {
  return Dataset(input).header.attributes;
}

OpenArray open(const InputFile& input, const std::optional<std::string>& name,
               const OpenOptions& options, FieldPath fields) {
  const Dataset dataset(input);
  const auto at = [&](const std::string& path) -> StoredVariable::Ptr {
    return std::make_unique<ClassicVariable>(dataset, *dataset.by_path.at(path));
  };
  const ClassicVariable variable =
      variable_named(dataset, name ? *name : only_variable(variables_of(dataset), at, fields));
  select_field(variable.type(), fields);
  OpenArray array{variable.stored()};
  apply_conventions(variable, Model::classic, array.source->shape(), options.raw, array);
  return array;
}

SourcePtr open_attribute(const InputFile& input, const std::string& object,
                         const std::string& name) {
  const Dataset dataset(input);
  return attribute_operand(
      object == "/" ? dataset.header.attributes : variable_named(dataset, object).attributes(),
      object, name);
}

}  // namespace ndfn::io::netcdf3
