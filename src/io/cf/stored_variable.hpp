// What the CF conventions need to know of a file: its variables, with their dimensions and
// attributes. A format implements this to get conventions.hpp and read_grid.hpp.
#pragma once

#include <memory>

#include "io/attribute.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

// Text variables that have more are left out of a grid, since they would be held in memory.
inline constexpr std::int64_t most_label_characters = 1 << 21;

// One variable, and the way to the others in its file. Paths are absolute. It is used only while an
// array is opened, but the sources that it gives must work without it.
class StoredVariable {
 public:
  using Ptr = std::unique_ptr<const StoredVariable>;

  struct Axis {
    std::string name{};  // of its dimension, or empty
    bool is_unlimited = false;
    Ptr coordinates{};  // the dimension's variable, if it has one
  };

  // It has numbers or texts, or neither if it cannot be read.
  struct Values {
    SourcePtr numbers{};                              // as stored
    std::optional<std::vector<std::string>> texts{};  // in C order
    Dims shape{};                                     // of the texts
    bool are_characters = false;                      // whether each text is one character
  };

  StoredVariable() = default;
  StoredVariable(const StoredVariable&) = delete;
  StoredVariable& operator=(const StoredVariable&) = delete;
  virtual ~StoredVariable() = default;

  [[nodiscard]] virtual std::string file_name() const = 0;
  [[nodiscard]] virtual std::string path() const = 0;
  // One for each axis, or none.
  [[nodiscard]] virtual std::vector<Axis> axes() const = 0;
  [[nodiscard]] virtual Values values() const = 0;

  // Those of text or numbers, in the file's order, without the format's own records.
  [[nodiscard]] virtual std::vector<Attribute> attributes() const = 0;
  // Of any type.
  [[nodiscard]] virtual bool has_attribute(const std::string& name) const = 0;

  // Whether the file has anything at this path, whose group exists.
  [[nodiscard]] virtual bool file_has(const std::string& path) const = 0;
  // Null unless the file has a variable there.
  [[nodiscard]] virtual Ptr variable_at(const std::string& path) const = 0;

  // For a format whose coordinates may end before their unlimited dimension does: the numbers that
  // values() gave, followed by the rest.
  [[nodiscard]] virtual SourcePtr with_unwritten(const SourcePtr& numbers) const { return numbers; }
};

}  // namespace ndfn::io
