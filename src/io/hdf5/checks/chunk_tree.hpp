// Checks the version 1 B-tree that indexes the chunks of most datasets. It has no checksums, and
// HDF5 takes a chunk that it fails to find there for one that was never written.
#pragma once

#include <map>

#include "io/hdf5/checks/metadata.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io::hdf5 {

class ChunkTree {
 public:
  // Nothing if the dataset has another index, or no chunks. It must stay open. Only this calls
  // HDF5.
  static std::optional<ChunkTree> of(hid_t dataset);

  // Throws unless the nodes that lead to the box's chunks are sound. Each node is read once.
  void require_sound(const Box& box);

  // Where the chunk with that element starts in the file. Nothing unless it is there, and all of it
  // would be without filters.
  std::optional<std::int64_t> offset_of(const Dims& position);

 private:
  // The position of a chunk's first element, and a last axis for the bytes of an element.
  using Key = std::vector<std::uint64_t>;

  struct Node {
    std::uint64_t address = 0;
    Key low{};   // lookups from this key on come here,
    Key high{};  // up to before this one
    std::optional<std::uint64_t> level{};
    std::vector<Node> children{};  // once it is read, and until they are all done
    bool is_done = false;
  };

  ChunkTree(const Metadata& file, Key chunk, int filters, std::uint64_t root);

  [[nodiscard]] std::uint64_t chunk_bytes() const;
  // Gives the node its level. The children of one at level 0 are chunks.
  std::vector<Node> children_of(Node& node) const;
  void read(Node& node) const;
  void visit(Node& node, const Key& first, const Key& last) const;

  Metadata file_;
  Key chunk_;
  std::uint64_t all_filters_;  // a bit for each
  Node root_;
  std::map<Key, std::uint64_t> addresses_;  // of the chunks near those last looked for
};

}  // namespace ndfn::io::hdf5
