// An operand of a command, opened.
#pragma once

#include <optional>
#include <string>

#include "io/open_array.hpp"
#include "io/os/watch.hpp"
#include "job/log.hpp"
#include "job/syntax/declaration.hpp"
#include "job/syntax/selector.hpp"
#include "tensor/extent.hpp"
#include "tensor/tile.hpp"

namespace ndfn::job {

struct Operand {
  std::string name;                // a name in the formula, or an option's spelling
  std::string text;                // as typed
  SourcePtr source{};              // sliced, but not yet broadcast
  std::optional<double> number{};  // of a number, or an attribute that holds one
  bool sets_type = true;  // not so numbers, attributes, generated values, integers read as float64
  bool is_of_option = false;    // whether an option gave it, such as that for the mask
  bool placed_by_hand = false;  // whether its index has a None
  bool placed_by_name = false;
  bool has_missing = false;
  bool holds_integers = false;        // even if the source gives them as float64
  bool holds_float16 = false;         // even if it gives them as float32
  io::Grid grid{};                    // of its own axes
  std::optional<AxisMap> own_axes{};  // from those of `source`, if their names moved them
  std::string units{};
  std::string calendar{};
  io::WatchedFiles files{};
  std::string array_name{};               // in its file, without its group
  std::vector<std::string> axis_names{};  // these two as its declaration gives them
  bool is_axis = false;
  bool is_transposed = false;  // whether its names have given its axes another order
  bool is_supplied = false;    // whether it has no declaration, and comes from a file of many names
  std::optional<Axes> axes{};  // the job's axes that it has, once its names have placed it
  std::string typed_as{};      // its declaration, before a selection could take any of its axes
  std::optional<std::complex<double>> complex_number{};  // in the place of `number`

  static Operand of_number(std::string name, std::string text, double value);
  static Operand of_number(std::string name, std::string text, std::complex<double> value);

  [[nodiscard]] bool is_whole() const { return holds_integers || !is_inexact(source->dtype()); }

  [[nodiscard]] bool names_axis(std::size_t axis) const {
    return axis < grid.dimensions.size() && !grid.dimensions[axis].name.empty();
  }

  [[nodiscard]] Declaration declaration() const { return {name, axis_names, is_axis}; }

  [[nodiscard]] Extent extent() const {
    return axes ? Extent(source->shape(), *axes) : Extent(source->shape());
  }

  // Those that its values need if they are to serve as coordinates.
  [[nodiscard]] std::vector<io::Attribute> attributes_of_units() const;
  // How messages refer to it.
  [[nodiscard]] std::string label() const;
};

// Whether the text is an operand other than a number or a formula, as far as its beginning shows.
bool is_array_operand(std::string_view text);

// Fills in an operand that has only a declaration and a text.
Operand opened(Operand operand, const Log& log, const io::OpenOptions& options = {});

// The same for all operands of a job, which then have the selections applied.
void open_all(std::span<Operand> operands, std::span<const Selector> selectors, const Log& log,
              io::OpenOptions options);

// Runs `read`, and then throws if a file of one of the operands has changed since it was opened.
// That error also takes the place of any from `read`, of which it is the likely cause.
void read_unchanged(std::span<const Operand> operands, const std::function<void()>& read);

}  // namespace ndfn::job
