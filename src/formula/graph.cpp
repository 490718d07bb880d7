#include "formula/graph.hpp"

#include <algorithm>
#include <bit>

#include "formula/inference.hpp"

namespace ndfn::formula {
namespace {

using NodeKey = std::vector<std::uint64_t>;

NodeKey key_of(const Constant& constant) {
  return {std::bit_cast<std::uint64_t>(constant.value)};
}

NodeKey key_of(const Input& input) {
  return {input.index};
}

NodeKey key_of(const Call& call) {
  return {reinterpret_cast<std::uintptr_t>(call.function), static_cast<std::uint64_t>(call.grade)};
}

NodeKey key_of(const Reduce& reduce) {
  return {static_cast<std::uint64_t>(reduce.reduction.accumulator), reduce.reduction.axes.bits()};
}

}  // namespace

NodeIds Roots::all() const {
  NodeIds ids = values;
  if (mask) ids.push_back(*mask);
  ids.insert(ids.end(), missing.begin(), missing.end());
  return ids;
}

NodeId Graph::add(Node node) {
  NodeKey key = std::visit([](const auto& operation) { return key_of(operation); }, node.operation);
  key.insert(key.end(), node.arguments().begin(), node.arguments().end());
  key.push_back(node.operation.index());
  const auto [entry, is_new] = index_.try_emplace(std::move(key), size());
  if (!is_new) return entry->second;
  if (is_typed_) node.type = infer_type(node, *this);
  nodes_.push_back(std::move(node));
  return entry->second;
}

NodeId Graph::call(const math::Function& function, const NodeIds& arguments, const Place& place) {
  return add({Call{&function, arguments}, place});
}

NodeId Graph::call(Operator op, const NodeIds& arguments, const Place& place) {
  return call(math::function_of(op), arguments, place);
}

NodeId Graph::call(std::string_view name, const NodeIds& arguments, const Place& place) {
  return call(*math::find_any_function(name), arguments, place);
}

NodeIds Graph::terms() const {
  NodeIds ids = roots.values;
  for (NodeId& id : ids) {
    if (const Reduce* reduce = nodes_[id].reduce()) id = reduce->arguments[0];
  }
  return ids;
}

void Graph::set_terms(std::size_t value, NodeId terms) {
  Node node = nodes_[roots.values[value]];
  if (node.reduce() != nullptr) {
    node.arguments()[0] = terms;
    terms = add(std::move(node));
  }
  roots.values[value] = terms;
}

std::vector<bool> Graph::reached_from(std::span<const NodeId> from) const {
  std::vector<bool> reached(size());
  for (const NodeId id : from) reached[id] = true;
  for (NodeId id = size(); id-- > 0;) {
    if (!reached[id]) continue;
    for (const NodeId argument : nodes_[id].arguments()) reached[argument] = true;
  }
  return reached;
}

std::vector<std::size_t> Graph::inputs_of(std::span<const NodeId> nodes) const {
  const std::vector<bool> reached = reached_from(nodes);
  std::vector<std::size_t> inputs;
  for (NodeId id = 0; id < size(); ++id) {
    if (const auto index = nodes_[id].input(); reached[id] && index) inputs.push_back(*index);
  }
  std::sort(inputs.begin(), inputs.end());
  return inputs;
}

}  // namespace ndfn::formula
