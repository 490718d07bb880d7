#include "io/hdf5/checks/chunk_tree.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "io/hdf5/checks/object_header.hpp"
#include "io/hdf5/element_types.hpp"

namespace ndfn::io::hdf5 {

// The layout message is in section IV.A.2.i of the specification.
std::optional<ChunkTree> ChunkTree::of(hid_t dataset) {
  const Handle properties = own(H5Dget_create_plist(dataset));
  if (H5Pget_layout(properties) != H5D_CHUNKED) return std::nullopt;
  const std::optional<Metadata> file = Metadata::of(dataset);
  std::optional<Block> layout = file ? checked_layout(*file, dataset) : std::nullopt;
  if (!file || !layout) return std::nullopt;
  const std::uint64_t version = layout->number(1);
  if (version > 3) return std::nullopt;
  if (version == 3) layout->take(1);
  Key chunk(layout->number(1));
  if (version < 3) layout->take(6);
  const std::optional<std::uint64_t> root = file->take_address(*layout);
  for (std::uint64_t& length : chunk) length = layout->number(4);
  layout->require(chunk.size() == shape_of(own(H5Dget_space(dataset))).size() + 1 &&
                  std::count(chunk.begin(), chunk.end(), 0) == 0);
  if (const Handle type = own(H5Dget_type(dataset));
      !has_pointers(type) && chunk.back() != H5Tget_size(type))
    throw_damaged("the dataset's chunks and its type disagree on the size of an element");
  if (!root) return std::nullopt;
  return ChunkTree(*file, std::move(chunk), check(H5Pget_nfilters(properties)), *root);
}

ChunkTree::ChunkTree(const Metadata& file, Key chunk, int filters, std::uint64_t root)
    : file_(file),
      chunk_(std::move(chunk)),
      all_filters_((std::uint64_t{1} << filters) - 1),
      root_{root, Key(chunk_.size(), 0), Key(chunk_.size(), UINT64_MAX)} {
  read(root_);
}

void ChunkTree::require_sound(const Box& box) {
  if (root_.is_done) return;
  Key first(chunk_.size());
  Key last(chunk_.size());
  for (std::size_t axis = 0; axis < box.start.size(); ++axis) {
    const auto start = static_cast<std::uint64_t>(box.start[axis]);
    first[axis] = start - start % chunk_[axis];
    last[axis] = start + static_cast<std::uint64_t>((box.count[axis] - 1) * box.step[axis]);
  }
  visit(root_, first, last);
}

// A lookup beyond the keys of a node stops there, so its nearest child is checked in that case too:
// the key may be what is damaged.
void ChunkTree::visit(Node& node, const Key& first, const Key& last) const {
  if (!node.is_done && node.children.empty()) read(node);
  if (node.is_done) return;
  std::vector<Node>& children = node.children;
  auto child = std::partition_point(children.begin(), children.end() - 1,
                                    [&](const Node& one) { return one.high <= first; });
  do {
    visit(*child, first, last);
  } while (++child != children.end() && child->low <= last);
  node.is_done = std::all_of(children.begin(), children.end(), std::mem_fn(&Node::is_done));
  if (node.is_done) children = std::vector<Node>();
}

std::optional<std::int64_t> ChunkTree::offset_of(const Dims& position) {
  constexpr std::size_t most_remembered = 1 << 14;
  Key key(chunk_.size());
  for (std::size_t axis = 0; axis < position.size(); ++axis)
    key[axis] = static_cast<std::uint64_t>(position[axis]) / chunk_[axis] * chunk_[axis];
  if (addresses_.size() > most_remembered) addresses_.clear();
  for (Node node{root_.address, root_.low, root_.high}; !addresses_.contains(key);) {
    const std::vector<Node> children = children_of(node);
    const auto child = std::ranges::find_if(
        children, [&](const Node& one) { return one.low <= key && key < one.high; });
    if (child == children.end() || (node.level == 0 && child->low != key)) return std::nullopt;
    if (node.level == 0) {
      for (const Node& chunk : children) addresses_[chunk.low] = chunk.address;
    }
    node = *child;
  }
  const std::uint64_t address = addresses_.at(key);
  if (address > file_.size || chunk_bytes() > file_.size - address) return std::nullopt;
  return file_.base + address;
}

std::uint64_t ChunkTree::chunk_bytes() const {
  return std::accumulate(chunk_.begin(), chunk_.end(), std::uint64_t{1}, std::multiplies());
}

void ChunkTree::read(Node& node) const {
  std::vector<Node> children = children_of(node);
  node.is_done = children.empty() || node.level == 0;
  if (!node.is_done) node.children = std::move(children);
}

// Section III.A.1. A key precedes each child, and one more follows the last.
std::vector<ChunkTree::Node> ChunkTree::children_of(Node& node) const {
  constexpr std::string_view what = "the index of the dataset's chunks";
  const std::uint64_t header_bytes = 8 + 2 * file_.address_width;
  const std::uint64_t key_bytes = 8 + 8 * chunk_.size();
  Block header = file_.read(node.address, header_bytes, what);
  header.require(header.take(5) == "TREE\1");
  const std::uint64_t level = header.number(1);
  const std::uint64_t count = header.number(2);
  header.require(level == node.level.value_or(level));
  header.require(count > 0 || !node.level);
  node.level = level;
  if (count == 0) return {};
  Block entries = file_.read(node.address + header_bytes,
                             count * (key_bytes + file_.address_width) + key_bytes, what);
  // Returns whether the size that it gives can be that of a chunk.
  const auto take_key = [&](Key& key) {
    const std::uint64_t bytes = entries.number(4);
    const std::uint64_t skipped = entries.number(4);
    for (std::size_t axis = 0; axis < key.size(); ++axis) {
      key[axis] = entries.number(8);
      entries.require(key[axis] % chunk_[axis] == 0);
    }
    return (all_filters_ & ~skipped) == 0 ? bytes == chunk_bytes() : bytes > 0;
  };
  std::vector<Node> children;
  Key left(chunk_.size());
  Key right(chunk_.size());
  bool next_fits = take_key(left);
  for (std::uint64_t i = 0; i < count; ++i, std::swap(left, right)) {
    const std::uint64_t address = entries.number(file_.address_width);
    const bool fits = std::exchange(next_fits, take_key(right));
    entries.require(left < right);
    if (level == 0)
      entries.require(left >= node.low && left < node.high && left.back() == 0 && fits);
    children.push_back({address, std::max(left, node.low), std::min(right, node.high), level - 1});
  }
  return children;
}

}  // namespace ndfn::io::hdf5
