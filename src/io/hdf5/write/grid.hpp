// Stores the grids of results as netCDF expects them: a dimension scale for each axis, and the
// variables that the result's attributes name.
#pragma once

#include <map>

#include "io/hdf5/write/driver.hpp"
#include "io/output.hpp"

namespace ndfn::io::hdf5 {

// What the result's group can see already is shared, if it has the same name and values. Anything
// else is created in that group, as NAME_1 and so on where its name is taken. Hold the Lock to use
// it.
class GridWriter {
 public:
  // Nothing is given one of the `reserved` paths. Those that were `freed` are taken back by the
  // dimensions that were numbered to avoid them.
  GridWriter(const OverlaidFile& file, std::span<const std::string> reserved,
             std::span<const std::string> freed)
      : file_(file), reserved_(reserved), freed_(freed) {}

  struct Stored {
    std::vector<Handle> scales;
    std::vector<Attribute> links;  // for the result
  };

  // `group` is an absolute path that ends in a slash.
  Stored store(const std::string& group, const Result& result);

 private:
  struct Place {
    std::string path;
    bool is_new;
    std::string freed{};  // a better path for one that is there
  };

  Place place_for(const std::string& name, const std::function<bool(hid_t)>& serves) const;
  Place store_dimension(const Dimension& dimension, std::int64_t length, bool is_first);
  std::string further_dimension(const std::string& name, std::int64_t length);
  std::string characters_of(const Variable& text);
  std::string store_variable(Variable variable);
  void add_links(const std::string& path, std::span<const Variable> parts);
  std::vector<Attribute> store_linked(std::span<const Variable> variables);
  [[nodiscard]] Model model() const { return result_->destination.model; }
  [[nodiscard]] Handle open(const std::string& path) const;

  const OverlaidFile& file_;
  std::span<const std::string> reserved_;
  std::span<const std::string> freed_;
  // Of the result in hand.
  std::string group_;
  const Result* result_ = nullptr;
  std::vector<std::string> scales_;
  std::map<std::string, std::string> names_;  // as stored, by the names that they had
  // Of all that is stored, by group, origin and scales.
  std::map<std::vector<std::string>, std::string> paths_;
};

}  // namespace ndfn::io::hdf5
