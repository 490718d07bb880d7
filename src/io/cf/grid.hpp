// Where an array's elements lie: its named axes, and the variables that the CF conventions tie to
// it.
#pragma once

#include "io/attribute.hpp"
#include "tensor/axis_map.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

// The attributes by which an array or a variable names others.
namespace cf {
inline constexpr std::string_view coordinates = "coordinates";
inline constexpr std::string_view grid_mapping = "grid_mapping";
inline constexpr std::string_view cell_measures = "cell_measures";
inline constexpr std::string_view bounds = "bounds";
inline constexpr std::string_view climatology = "climatology";
inline constexpr std::string_view formula_terms = "formula_terms";
}  // namespace cf

// The values of a variable that holds text.
struct Labels {
  std::vector<std::string> texts;
  // If they are stored as single characters: how many each has, and along which further dimension.
  std::int64_t width = 0;
  std::string dimension{};
};

// A variable that describes an array, such as its latitudes or their bounds.
struct Variable {
  struct Axis {
    std::string name;
    std::int64_t along = AxisMap::no_axis;  // the array's axis; a cell's corners lie along none
  };

  std::string name;
  SourcePtr values{};  // as stored, or for text their positions among the labels
  std::vector<Axis> axes{};
  std::vector<Attribute> attributes{};  // without links, and the format's own records
  std::shared_ptr<const Labels> labels{};

  // The attribute that names it, and what stands with its name there, as in "area: cell_area".
  std::string_view link{};
  std::string key{};
  std::vector<Variable> parts{};  // its bounds and formula terms

  std::string stored_at{};  // its file and path
  std::string origin{};     // the same for two only if their values are
  bool is_indexed = false;  // whether an index took away one of its axes

  [[nodiscard]] bool lies_along(std::size_t axis) const;
};

// An axis of the array. It has no name if the file gives none, and no values without coordinates.
struct Dimension : Variable {
  bool is_unlimited = false;
};

struct Grid {
  std::vector<Dimension> dimensions{};  // one for each axis, or none
  std::vector<Variable> variables{};    // other coordinates, grid mappings and cell measures

  [[nodiscard]] bool empty() const { return dimensions.empty() && variables.empty(); }
};

// That of the mapped array. An axis that the map adds has no name, and one that it takes away
// leaves a scalar coordinate.
Grid mapped_grid(const Grid& grid, const AxisMap& map);
Variable mapped_variable(Variable variable, const AxisMap& map);

// For one with labels: its own, in C order.
std::vector<std::string> labels_of(const Variable& variable);

}  // namespace ndfn::io
