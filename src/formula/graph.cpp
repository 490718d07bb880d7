#include "formula/graph.hpp"

#include <algorithm>
#include <bit>

namespace ndfn::formula {
namespace {

std::vector<std::uint64_t> key_of(const Node& node) {
  if (node.constant) return {0, std::bit_cast<std::uint64_t>(*node.constant)};
  if (node.input) return {1, *node.input};
  std::vector<std::uint64_t> key{reinterpret_cast<std::uintptr_t>(node.function),
                                 static_cast<std::uint64_t>(node.grade)};
  key.insert(key.end(), node.arguments.begin(), node.arguments.end());
  return key;
}

}  // namespace

bool Node::calls(std::initializer_list<std::string_view> names) const {
  return is_call() && std::find(names.begin(), names.end(), function->name) != names.end();
}

NodeId Graph::constant(double value) {
  return add({.constant = value});
}

NodeId Graph::input(std::size_t index) {
  return add({.input = index});
}

NodeId Graph::call(const math::Function& function, const NodeIds& arguments, const Place& place) {
  const auto is_condition = [&](std::size_t a) { return nodes_[arguments[a]].is_condition; };
  const bool picks_condition = function.name == "where" && is_condition(1) && is_condition(2);
  return add({.function = &function,
              .arguments = arguments,
              .is_condition = function.is_condition || picks_condition,
              .place = place});
}

NodeId Graph::call(std::string_view name, const NodeIds& arguments, const Place& place) {
  return call(*math::find_any_function(name), arguments, place);
}

NodeId Graph::for_float32(NodeId id) {
  Node node = nodes_[id];
  // What another call gives is seldom a float32 number, so an f32 region would run in vain.
  const auto is_given = [this](NodeId argument) { return nodes_[argument].function == nullptr; };
  const bool is_f32 = std::all_of(node.arguments.begin(), node.arguments.end(), is_given);
  node.grade = is_f32 ? math::Grade::f32 : math::Grade::single;
  return add(std::move(node));
}

std::vector<bool> Graph::reached_from(std::span<const NodeId> roots, bool through_folded) const {
  std::vector<bool> reached(size());
  for (const NodeId root : roots) reached[root] = true;
  for (NodeId id = size(); id-- > 0;) {
    if (!reached[id] || !(through_folded || nodes_[id].is_call())) continue;
    for (const NodeId argument : nodes_[id].arguments) reached[argument] = true;
  }
  return reached;
}

std::vector<std::size_t> Graph::inputs_of(std::span<const NodeId> roots) const {
  const std::vector<bool> reached = reached_from(roots);
  std::vector<std::size_t> inputs;
  for (NodeId id = 0; id < size(); ++id) {
    if (const auto& input = nodes_[id].input; reached[id] && input) inputs.push_back(*input);
  }
  std::sort(inputs.begin(), inputs.end());
  return inputs;
}

NodeId Graph::add(Node node) {
  const auto [entry, is_new] = index_.try_emplace(key_of(node), size());
  if (is_new) nodes_.push_back(std::move(node));
  return entry->second;
}

}  // namespace ndfn::formula
