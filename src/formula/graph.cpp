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

std::uint64_t code_of(PartIndex part) {
  return part ? *part + 1 : 0;
}

NodeKey key_of(const Input& input) {
  return {input.index, code_of(input.part)};
}

NodeKey key_of(const Call& call) {
  return {reinterpret_cast<std::uintptr_t>(call.function), static_cast<std::uint64_t>(call.grade),
          code_of(call.part)};
}

NodeKey key_of(const WrittenReduce& written) {
  NodeKey key{static_cast<std::uint64_t>(written.reducer)};
  if (!written.axes) return key;
  for (const auto& [place, number] : *written.axes) {
    if (number) {
      key.push_back(std::bit_cast<std::uint64_t>(*number));
    } else {
      key.insert(key.end(), place.spelling().begin(), place.spelling().end());
    }
    key.push_back(',');
  }
  return key;
}

NodeKey key_of(const Reduce& reduce) {
  const auto& [accumulator, axes, is_zero_if_empty, skips_marks] = reduce.reduction;
  NodeKey key{static_cast<std::uint64_t>(accumulator), axes.bits(), is_zero_if_empty ? 1U : 0U,
              reduce.extent.axes().bits()};
  for (const std::int64_t length : reduce.extent.shape())
    key.push_back(static_cast<std::uint64_t>(length));
  return key;
}

NodeKey key_of(const Derive& derive) {
  return {derive.variable, code_of(derive.part)};
}

NodeKey key_of(const Held& /*held*/) {
  return {};
}

NodeKey key_of(const Partial& partial) {
  NodeKey key{reinterpret_cast<std::uintptr_t>(partial.function)};
  key.insert(key.end(), partial.in.begin(), partial.in.end());
  return key;
}

}  // namespace

NodeIds Roots::all() const {
  NodeIds ids = values;
  if (mask) ids.push_back(*mask);
  ids.insert(ids.end(), missing.begin(), missing.end());
  return ids;
}

NodeId Graph::add(Node node) {
  if (is_typed_) choose_complex_form(node, *this);
  NodeKey key = std::visit([](const auto& operation) { return key_of(operation); }, node.operation);
  key.insert(key.end(), node.arguments().begin(), node.arguments().end());
  key.push_back(node.arguments().size() << 8 | node.operation.index());
  if (const auto found = index_.find(key); found != index_.end()) return found->second;
  if (is_typed_) node.type = infer_type(node, *this);
  index_.emplace(std::move(key), size());
  nodes_.push_back(std::move(node));
  return size() - 1;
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

std::vector<bool> Graph::reached_from(std::span<const NodeId> from, Reach reach) const {
  std::vector<bool> reached(size());
  for (const NodeId id : from) reached[id] = true;
  for (NodeId id = size(); id-- > 0;) {
    if (!reached[id] || (reach == Reach::stage && nodes_[id].is_leaf())) continue;
    for (const NodeId argument : nodes_[id].arguments()) reached[argument] = true;
  }
  return reached;
}

NodeIds Graph::leaves_of(std::span<const NodeId> nodes) const {
  const std::vector<bool> reached = reached_from(nodes, Reach::stage);
  NodeIds leaves;
  for (NodeId id = 0; id < size(); ++id) {
    if (reached[id] && nodes_[id].is_leaf()) leaves.push_back(id);
  }
  return leaves;
}

bool Graph::may_be_empty(NodeId reduction) const {
  const Reduce& reduce = *nodes_[reduction].reduce();
  const auto& [accumulator, axes, is_zero_if_empty, skips_marks] = reduce.reduction;
  if (is_zero_if_empty) return false;
  if (element_count(reduce.extent.only(axes).shape()) == 0)
    return accumulator == Accumulator::mean || accumulator == Accumulator::greatest;
  return may_skip(reduction);
}

bool Graph::may_skip(NodeId reduction) const {
  const Reduce& reduce = *nodes_[reduction].reduce();
  return nodes_[reduce.arguments[Reduce::condition]].constant() != 1 ||
         nodes_[reduce.arguments[Reduce::missing]].constant() != 0;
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
