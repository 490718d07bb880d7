#include "formula/passes/reductions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/suggestions.hpp"
#include "formula/inference.hpp"
#include "formula/passes/rewrite.hpp"
#include "math/lanes/lanes.hpp"

namespace ndfn::formula {
namespace {

std::vector<std::string_view> names_among(Axes axes, const AxisNames& names) {
  std::vector<std::string_view> found;
  for (const Axes axis : axes.each()) {
    for (const auto& [name, named] : names.axes) {
      if (!(named & axis).empty()) found.push_back(name);
    }
  }
  return found;
}

std::string list_of_axes(Axes axes, const AxisNames& names) {
  const std::vector<std::string_view> own = names_among(axes, names);
  if (!own.empty()) return fmt::format("the terms have {}", fmt::join(own, ", "));
  return axes.empty() ? "the terms have no axes"
                      : "the terms' axes have only numbers, as in axis=0";
}

Axes named_axis(const Place& place, const Extent& terms, const AxisNames& names) {
  const std::string_view name = place.spelling();
  if (const auto found = names.axes.find(name); found != names.axes.end()) {
    if (const Axes own = found->second & terms.axes(); !own.empty()) return own;
    place.fail(
        fmt::format("the argument has no axis '{}'; {}", name, list_of_axes(terms.axes(), names)));
  }
  if (std::ranges::count(names.operands, name) > 0) {
    place.fail(
        fmt::format("'{0}' is an operand, but no axis; give it as {0}:=OPERAND for an axis of its "
                    "own, and others along it as NAME:{0}=OPERAND",
                    name));
  }
  const std::string hint =
      name.size() > 2 ? spelling_hint(name, names_among(terms.axes(), names)) : "";
  place.fail(fmt::format("unknown axis '{}'{}", name,
                         hint.empty() ? "; " + list_of_axes(terms.axes(), names) : hint));
}

Axes numbered_axis(const Place& place, double number, const Extent& argument) {
  const auto rank = static_cast<double>(argument.axes().count());
  if (number < -rank || number >= rank) {
    place.fail(fmt::format("the argument has no axis {}; its shape is {}", number,
                           to_string(argument.shape())));
  }
  return argument.own_axis(static_cast<std::size_t>(number < 0 ? number + rank : number));
}

// Only a product mixes the parts of its terms.
NodeId add_in_parts(Reduce reduce, const Place& place, Graph& graph) {
  const NodeId terms = reduce.arguments[Reduce::terms];
  if (!graph[terms].type.is_complex() || reduce.reduction.accumulator == Accumulator::product)
    return graph.add({std::move(reduce), place});
  NodeIds parts;
  for (const std::string_view part : {"real_part", "imaginary_part"}) {
    reduce.arguments[Reduce::terms] = graph.call(part, {terms}, place);
    parts.push_back(graph.add({reduce, place}));
  }
  return graph.call("complex", parts, place);
}

class ReductionBuilder {
 public:
  ReductionBuilder(const WrittenReduce& written, const Place& place, const AxisNames& names,
                   Graph& graph)
      : written_(written),
        place_(place),
        names_(names),
        graph_(graph),
        f_(written.arguments[WrittenReduce::terms]),
        weights_(written.arguments[WrittenReduce::weights]) {}

  NodeId build() {
    for (const NodeId id : {f_, weights_, written_.arguments[WrittenReduce::condition]})
      extent_ = joined_at(place_, extent_, graph_[id].type.extent);
    require_real_where_needed();
    if (written_.reducer == Reducer::trapezoid) return trapezoid();
    axes_ = chosen_axes();
    const NodeId zero = graph_.constant(0);
    switch (written_.reducer) {
      case Reducer::prod: return product();
      case Reducer::mean: return mean(f_);
      case Reducer::var: return variance();
      case Reducer::std: return call("sqrt", {variance()});
      case Reducer::count: return count();
      case Reducer::amin:
        return call("negate", {reduced(Accumulator::greatest, call("negate", {f_}))});
      case Reducer::amax: return reduced(Accumulator::greatest, f_);
      case Reducer::any: return call("<", {zero, sum(call("not", {call("not", {f_})}))});
      case Reducer::all: return call("==", {zero, sum(call("not", {f_}))});
      case Reducer::logsumexp: return logsumexp();
      case Reducer::cumsum: return running_sum();
      default: return sum(f_);
    }
  }

 private:
  void require_real_where_needed() const {
    const auto refuse = [this](std::string_view what) {
      place_.fail(fmt::format("{} takes no complex {}; {}", entry_of(written_.reducer).name, what,
                              take_a_part));
    };
    for (std::size_t a = WrittenReduce::condition; a < written_.arguments.size(); ++a) {
      if (graph_[written_.arguments[a]].type.is_complex())
        refuse("condition, weights, ddof or coordinates");
    }
    if (graph_[f_].type.is_complex() && !entry_of(written_.reducer).takes_complex) refuse("terms");
  }

  [[nodiscard]] Axes chosen_axes() const {
    const Extent& own = graph_[f_].type.extent;
    if (!written_.axes) return own.axes();
    Axes chosen;
    for (const auto& [place, number] : *written_.axes) {
      if (number && graph_[f_].type.is_transposed) {
        place.fail(fmt::format(
            "the operands have their axes in different orders, so give this one by its name; {}",
            list_of_axes(own.axes(), names_)));
      }
      const Axes axis =
          number ? numbered_axis(place, *number, own) : named_axis(place, extent_, names_);
      if (!(chosen & axis).empty()) place.fail("this axis is given twice");
      chosen = chosen | axis;
    }
    return chosen;
  }

  NodeId call(std::string_view name, const NodeIds& arguments) {
    return graph_.call(name, arguments, place_);
  }

  // Every part of one reduction skips the same terms, since they all have the same partner.
  Reduce reduce(Accumulator accumulator, NodeId terms) {
    const NodeId partner = is_weighted() ? call("*", {weights_, f_}) : f_;
    return {{accumulator, axes_},
            extent_,
            {terms, written_.arguments[WrittenReduce::condition], partner, graph_.constant(0)}};
  }

  NodeId add(Reduce reduce) { return add_in_parts(std::move(reduce), place_, graph_); }
  NodeId reduced(Accumulator accumulator, NodeId terms) { return add(reduce(accumulator, terms)); }
  NodeId sum(NodeId terms) { return reduced(Accumulator::sum, terms); }

  [[nodiscard]] bool is_weighted() const { return graph_[weights_].constant() != 1; }

  NodeId count() {
    Reduce ones = reduce(Accumulator::sum, graph_.constant(1));
    ones.reduction.is_zero_if_empty = true;
    return add(std::move(ones));
  }

  NodeId mean(NodeId terms) {
    if (!is_weighted()) return reduced(Accumulator::mean, terms);
    return call("/", {sum(call("*", {weights_, terms})), sum(weights_)});
  }

  NodeId squared_modulus(NodeId z) {
    if (!graph_[z].type.is_complex()) return call("*", {z, z});
    return call("+", {squared_modulus(call("real", {z})), squared_modulus(call("imag", {z}))});
  }

  // With weights, the effective count is (sum w)^2 / sum w^2, so their scale does not matter.
  NodeId variance() {
    const NodeId distance = call("-", {f_, mean(f_)});
    const NodeId square = squared_modulus(distance);
    const NodeId ddof = written_.arguments[WrittenReduce::ddof];
    if (graph_[ddof].constant() == 0) return mean(square);
    const NodeId total = is_weighted() ? sum(weights_) : count();
    const NodeId lost =
        is_weighted() ? call("*", {ddof, call("/", {sum(call("*", {weights_, weights_})), total})})
                      : ddof;
    return call("/", {sum(is_weighted() ? call("*", {weights_, square}) : square),
                      call("max", {call("-", {total, lost}), graph_.constant(0)})});
  }

  // m + log1p(sum(exp(f - m)) - 1), where the 1 is taken from the terms that equal m, so that the
  // others keep their digits. Any m gives the same value, so derivatives need not follow it.
  NodeId logsumexp() {
    const NodeId greatest = graph_.add({Held{{reduced(Accumulator::greatest, f_)}}});
    const NodeId is_finite = call("<", {call("abs", {greatest}), graph_.constant(math::infinity)});
    const NodeId m = call("where", {is_finite, greatest, graph_.constant(0)});
    const NodeId is_greatest = call("==", {f_, greatest});
    const NodeId rest = sum(call("-", {call("exp", {call("-", {f_, m})}), is_greatest}));
    const NodeId ties = call("-", {sum(is_greatest), graph_.constant(1)});
    return call("+", {m, call("log1p", {call("+", {rest, ties})})});
  }

  // A product depends on the order of its terms, so it takes one axis at a time, the last first.
  NodeId product() {
    if (axes_.empty()) return sum(f_);
    std::vector<Axes> axes = axes_.each();
    axes_ = axes.back();
    NodeId value = reduced(Accumulator::product, f_);
    for (axes.pop_back(); !axes.empty(); axes.pop_back()) {
      value = add_reduce({Accumulator::product, axes.back()}, graph_[value].type.extent, value,
                         graph_.constant(1), graph_);
    }
    return value;
  }

  NodeId running_sum() {
    if (axes_.count() != 1)
      place_.fail("cumsum runs along one axis; write cumsum(f, NAME) or cumsum(f, axis=0)");
    return reduced(Accumulator::running_sum, f_);
  }

  NodeId trapezoid() {
    if (!written_.axes || written_.axes->size() != 1 || written_.axes->front().number)
      place_.fail("write trapezoid(f, x), with the name of the axis or of its coordinates");
    const Place& name = written_.axes->front().place;
    const auto found = names_.widths.find(name.spelling());
    if (found == names_.widths.end() || names_.axes.contains(name.spelling()))
      named_axis(name, extent_, names_);
    const NodeId widths = graph_.input(names_.widths.at(std::string(name.spelling())));
    axes_ = graph_[widths].type.extent.axes();
    if (!extent_.covers(graph_[widths].type.extent) || (axes_ & extent_.axes()).empty()) {
      name.fail(
          fmt::format("the argument does not lie along '{0}'; an operand does if it is given as "
                      "NAME:{0}=OPERAND",
                      name.spelling()));
    }
    Reduce integral = reduce(Accumulator::sum, call("*", {widths, f_}));
    if (written_.arguments.size() > WrittenReduce::coordinates)
      integral.coordinates = graph_[written_.arguments[WrittenReduce::coordinates]].input();
    return add(std::move(integral));
  }

  const WrittenReduce& written_;
  const Place& place_;
  const AxisNames& names_;
  Graph& graph_;
  NodeId f_;
  NodeId weights_;
  Extent extent_;  // of the terms, with their weights and condition
  Axes axes_;
};

}  // namespace

NodeId add_reduction(const WrittenReduce& written, const Place& place, const AxisNames& names,
                     Graph& typed) {
  return ReductionBuilder(written, place, names, typed).build();
}

NodeId add_reduce(const Reduction& reduction, const Extent& extent, NodeId terms, NodeId condition,
                  Graph& typed) {
  const NodeId zero = typed.constant(0);
  return typed.add({Reduce{reduction, extent, {terms, condition, zero, zero}}});
}

bool mask_terms(Graph& typed) {
  const NodeId mask = typed.roots.mask.value();
  Graph values = typed;
  values.roots.mask.reset();
  bool has_any = false;
  rewrite(values, typed, [&](NodeId /*id*/, Node node) {
    if (const Reduce* reduce = node.reduce();
        reduce != nullptr && reduce->extent.covers(typed[mask].type.extent)) {
      NodeId& condition = node.arguments()[Reduce::condition];
      condition = typed[condition].constant() == 1
                      ? mask
                      : typed.call(Operator::logical_and, {condition, mask});
      has_any = true;
    }
    return typed.add(std::move(node));
  });
  typed.roots.mask = mask;
  return has_any;
}

}  // namespace ndfn::formula
