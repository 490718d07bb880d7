// The CF conventions over a file in memory, and their calendars and units.
#include <bit>
#include <map>

#include "catch.hpp"
#include "io/cf/calendar.hpp"
#include "io/cf/conventions.hpp"
#include "io/cf/units.hpp"
#include "ndfn/error.hpp"
#include "tensor/missing.hpp"
#include "tensor/sources.hpp"

using namespace ndfn;
using namespace ndfn::io;

namespace {

using Attributes = std::vector<Attribute>;
using Doubles = std::vector<double>;

struct Entry {
  StoredVariable::Values values;
  std::vector<std::string> dimensions{};
  Attributes attributes{};
};

// By path. The coordinates of a dimension are in the root group, and only "time" is unlimited.
using MemoryFile = std::map<std::string, Entry>;

class MemoryVariable final : public StoredVariable {
 public:
  MemoryVariable(const MemoryFile& file, std::string path) : file_(file), path_(std::move(path)) {}

  [[nodiscard]] std::string file_name() const override { return "memory"; }
  [[nodiscard]] std::string path() const override { return path_; }
  [[nodiscard]] Values values() const override { return file_.at(path_).values; }
  [[nodiscard]] Attributes attributes() const override { return file_.at(path_).attributes; }
  [[nodiscard]] bool file_has(const std::string& path) const override {
    return file_.contains(path);
  }

  [[nodiscard]] std::vector<Axis> axes() const override {
    std::vector<Axis> all;
    for (const std::string& name : file_.at(path_).dimensions)
      all.push_back({name, name == "time", variable_at("/" + name)});
    return all;
  }

  [[nodiscard]] bool has_attribute(const std::string& name) const override {
    return find_attribute(file_.at(path_).attributes, name) != nullptr;
  }

  [[nodiscard]] Ptr variable_at(const std::string& path) const override {
    return file_has(path) ? std::make_unique<MemoryVariable>(file_, path) : nullptr;
  }

 private:
  const MemoryFile& file_;
  std::string path_;
};

StoredVariable::Values int16s(std::vector<std::int16_t> numbers, std::optional<Dims> shape = {}) {
  const auto owner = std::make_shared<decltype(numbers)>(std::move(numbers));
  return {memory_source(DType::int16, reinterpret_cast<const std::byte*>(owner->data()),
                        Layout::contiguous(shape.value_or(Dims{std::ssize(*owner)})), owner)};
}

Attribute text(const std::string& name, const std::string& value) {
  return {name, {value}, true};
}

OpenArray opened(const MemoryFile& file, const std::string& path, Model model = Model::netcdf,
                 bool raw = false, std::optional<Dims> shape = {}) {
  OpenArray array{file.at(path).values.numbers};
  apply_conventions(MemoryVariable(file, path), model, shape.value_or(array.source->shape()), raw,
                    array);
  return array;
}

// What stands for a missing element in the tests' lists.
constexpr double absent = 1e99;

Doubles unpacked(const OpenArray& array) {
  REQUIRE(array.source->dtype() == DType::float64);
  Buffer buffer;
  const Dims& shape = array.source->shape();
  const auto* first =
      reinterpret_cast<const double*>(array.source->read(Box::whole(shape), buffer).data);
  Doubles values(first, first + element_count(shape));
  for (double& value : values) {
    if (std::bit_cast<std::uint64_t>(value) == std::bit_cast<std::uint64_t>(missing_mark<double>))
      value = absent;
  }
  return values;
}

std::int64_t days_between(std::string_view from, std::string_view to, const std::string& calendar) {
  return parse_instant(to, calendar).value().day - parse_instant(from, calendar).value().day;
}

auto conversion(const std::string& to, const std::string& from) {
  return conversion_between(Attributes{text("units", to)}, Attributes{text("units", from)});
}

}  // namespace

TEST_CASE("stored values are made unsigned, tested, and then scaled") {
  const MemoryFile file{{"/v",
                         {int16s({10, -100, -1, -3}),
                          {},
                          {text("_Unsigned", "true"),
                           text("units", "K"),
                           {"_FillValue", {std::int64_t{-1}}},
                           {"valid_range", {std::int64_t{0}, std::int64_t{-6}}},
                           {"scale_factor", {0.5}},
                           {"add_offset", {1.0}}}}}};
  const OpenArray array = opened(file, "/v");
  CHECK(unpacked(array) == Doubles{6, 32719, absent, absent});
  CHECK((array.has_missing && !array.holds_integers && array.units == "K"));
  CHECK(opened(file, "/v", Model::netcdf, true).source == file.at("/v").values.numbers);
}

TEST_CASE("the default fill is missing only in netCDF") {
  const MemoryFile file{{"/v", {int16s({1, -32767})}}};
  CHECK(unpacked(opened(file, "/v")) == Doubles{1, absent});
  CHECK(opened(file, "/v").holds_integers);
  CHECK(opened(file, "/v", Model::plain).source == file.at("/v").values.numbers);
  CHECK(unpacked(opened(file, "/v", Model::netcdf, false, Dims{3})) == Doubles{1, absent, absent});
}

TEST_CASE("an attribute that cannot be applied is a warning or an error") {
  const MemoryFile file{{"/fill", {int16s({1}), {}, {{"missing_value", {1e20}}}}},
                        {"/scale", {int16s({1}), {}, {text("scale_factor", "half")}}}};
  CHECK(opened(file, "/fill").caveat ==
        "its missing_value attribute is not applied, since it is no int16");
  CHECK_THROWS_AS(opened(file, "/scale"), Error);
}

TEST_CASE("a grid has the variables that fit the array") {
  const std::vector<std::string> characters{"a", "b", "c", ""};
  const MemoryFile file{
      {"/g/v",
       {int16s({0, 1, 2, 3, 4, 5}, Dims{3, 2}),
        {"time", "site"},
        {text("coordinates", "label nowhere foreign time"), text("grid_mapping", "crs: x y"),
         text("cell_measures", "area:../area")}}},
      {"/time", {int16s({1, 2, 3, 4}), {"time"}, {text("bounds", "ends"), text("axis", "T")}}},
      {"/ends", {int16s({0, 1, 1, 2, 2, 3}, Dims{3, 2}), {"time", "side"}}},
      {"/label", {{nullptr, characters, {2, 2}, true}, {"site", "letters"}}},
      {"/foreign", {int16s({0, 1}), {"side"}}},
      {"/area", {int16s({5, 6}), {"site"}}},
      {"/crs", {int16s({0}, Dims{})}},
      {"/g/crs", {int16s({0}, Dims{})}}};
  const Grid grid = opened(file, "/g/v").grid;

  REQUIRE(grid.dimensions.size() == 2);
  const Dimension& time = grid.dimensions[0];
  CHECK((time.name == "time" && time.is_unlimited));
  CHECK(to_string(time.values->shape()) == "(3,)");
  REQUIRE(time.attributes.size() == 1);
  CHECK(time.attributes[0].name == "axis");
  REQUIRE(time.parts.size() == 1);
  CHECK(time.parts[0].link == cf::bounds);
  CHECK((time.parts[0].axes[0].along == 0 && time.parts[0].axes[1].along == AxisMap::no_axis));
  CHECK((grid.dimensions[1].name == "site" && !grid.dimensions[1].values));

  REQUIRE(grid.variables.size() == 3);
  CHECK(labels_of(grid.variables[0]) == std::vector<std::string>{"ab", "c"});
  CHECK(grid.variables[1].stored_at == "memory:/g/crs");
  CHECK(grid.variables[1].key == " x y");
  CHECK((grid.variables[2].key == "area" && grid.variables[2].lies_along(1)));
}

TEST_CASE("a variable that names itself is read once more, and no further") {
  const MemoryFile file{{"/z", {int16s({1, 2}), {"z"}, {text("formula_terms", "sigma: z")}}}};
  const Grid grid = opened(file, "/z").grid;
  REQUIRE(grid.dimensions.at(0).parts.size() == 1);
  CHECK(grid.dimensions[0].parts[0].parts.empty());
}

TEST_CASE("each calendar has its own days") {
  const std::map<std::string, std::int64_t> in_four_centuries{
      {"standard", 146097}, {"proleptic_gregorian", 146097},
      {"julian", 146100},   {"noleap", 146000},
      {"366_day", 146400},  {"360_day", 144000}};
  for (const auto& [calendar, days] : in_four_centuries)
    CHECK(days_between("1700-3-1", "2100-03-01", calendar) == days);
  CHECK(days_between("1582-10-4", "1582-10-15", "gregorian") == 1);
  CHECK(days_between("1582-10-4", "1582-10-15", "proleptic_gregorian") == 11);
  CHECK(parse_instant("2001-02-03t04:05:06.5 -6:00", "standard").value().second == 36306.5);
  CHECK_FALSE(parse_instant("2001-13-01", "standard").has_value());
  CHECK_FALSE(parse_instant("2001-01-01", "martian").has_value());
}

TEST_CASE("times convert, and other units only have to be one") {
  const auto hours =
      std::get<Conversion>(conversion("hours since 2000-1-1", "days since 2000-1-3"));
  CHECK(hours.scale == 24);
  CHECK(hours.shift == 48);
  CHECK(std::get<Conversion>(conversion("m", "Metres")).scale == 1);
  CHECK(std::get<std::string>(conversion("m", "km")) == "their units are 'm' and 'km'");
  CHECK(std::holds_alternative<std::string>(conversion("months since 2000", "days since 2000")));
  CHECK(quantity_of(Attributes{text("units", "degrees_N")}) == "latitude");
}

TEST_CASE("each model has its own types and names") {
  CHECK(type_in(Model::plain, DType::boolean) == DType::boolean);
  CHECK(type_in(Model::netcdf, DType::boolean) == DType::int8);
  CHECK(type_in(Model::classic, DType::uint16) == DType::int32);
  CHECK_NOTHROW(require_array_in(Model::netcdf, DType::uint64, "/g/v"));
  CHECK_NOTHROW(require_array_in(Model::classic, DType::int32, "/v"));
  CHECK_THROWS_AS(require_array_in(Model::classic, DType::int32, "/g/v"), Error);
  CHECK_THROWS_AS(require_array_in(Model::classic, DType::int64, "/v"), Error);
  CHECK_NOTHROW(require_name_in(Model::plain, std::string(256, 'x')));
  CHECK_THROWS_AS(require_name_in(Model::netcdf, std::string(256, 'x')), Error);
}
