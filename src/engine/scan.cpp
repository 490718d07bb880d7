#include "engine/scan.hpp"

#include <algorithm>

#include "engine/tiles/budget.hpp"
#include "engine/tiles/tile_loop.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {
namespace {

// One thread's buffers for one source.
class TileReader {
 public:
  const std::byte* read(const Source& source, const Box& box, Order order) {
    const TileView view = source.read(box, read_buffer_);
    if (Layout{box.count, view.strides}.is_contiguous(order)) return view.data;
    const std::size_t size = size_of(source.dtype());
    std::byte* data = lined_up_.reserve(static_cast<std::size_t>(element_count(box.count)) * size);
    pack_elements(view, box.count, size, order, data);
    return data;
  }

 private:
  Buffer read_buffer_;
  Buffer lined_up_;
};

// What a TileReader takes for each element.
std::int64_t reader_bytes(const Source& source, Order order) {
  const auto size = static_cast<std::int64_t>(size_of(source.dtype()));
  return source.storage().layout.is_contiguous(order) ? size : 2 * size;
}

}  // namespace

Tiling plan_tiles(const Scan& scan, const Settings& settings) {
  std::vector<Storage> operands;
  std::int64_t bytes = 0;
  Footprint footprint{scan.visit_bytes};
  for (const Input& input : scan.inputs) {
    operands.push_back(input.source->storage());
    bytes += static_cast<std::int64_t>(size_of(input.source->dtype()));
    footprint.add(input.source->storage().overhead);
    footprint.per_element += reader_bytes(*input.source, scan.order);
  }
  const Storage visited{.layout = Layout::contiguous(operands[0].shape(), scan.order),
                        .chunks = {},
                        .sequential = scan.in_sequence,
                        .in_memory = true};
  const auto tiles = [&](const Settings& /*tried*/, std::int64_t most) {
    return Tiling(visited, scan.order, operands, {preferred_tile_bytes / bytes, most});
  };
  return tiles_within_memory(
      {operands, [&](const Settings& /*tried*/) { return footprint; }, tiles}, settings);
}

void run(const Scan& scan, const Settings& settings, const Visit& visit) {
  const std::size_t inputs = scan.inputs.size();
  const auto is_pipe = [](const Input& input) { return input.source->storage().sequential; };
  const bool has_pipes = std::any_of(scan.inputs.begin(), scan.inputs.end(), is_pipe);
  std::vector<TileReader> readers(static_cast<std::size_t>(settings.threads) * inputs);
  Pipes pipes{{}, std::vector<Turns>(1)};
  const auto process = [&](std::size_t thread, std::int64_t tile, const Box& box) {
    std::vector<const std::byte*> data(inputs);
    const auto read_all = [&](bool piped) {
      for (std::size_t i = 0; i < inputs; ++i) {
        const Input& input = scan.inputs[i];
        if (is_pipe(input) != piped) continue;
        data[i] = with_context(input.label, [&] {
          return readers[thread * inputs + i].read(*input.source, box, scan.order);
        });
      }
    };
    if (has_pipes) pipes.reading.take(tile, [&] { read_all(true); });
    read_all(false);
    visit({box, data, thread, [&](const auto& action) { pipes.writing[0].take(tile, action); }});
  };
  for_each_tile(plan_tiles(scan, settings), settings, pipes, process);
}

void copy(const Source& from, Sink& to, Settings settings) {
  settings.threads = 1;
  Dims chunk = pieces_of(from.storage());
  for (std::size_t axis = 0; axis < chunk.size(); ++axis) {
    chunk[axis] = std::min(chunk[axis], from.shape()[axis]);
  }
  Footprint footprint{reader_bytes(from, to.order())};
  footprint.add(from.storage().overhead);
  footprint.add(to.storage().overhead);
  const std::int64_t room = settings.memory - footprint.for_chunks - footprint.fixed;
  const TileLimits limits{
      preferred_tile_bytes / static_cast<std::int64_t>(size_of(from.dtype())),
      std::max(std::max(room, settings.memory / 4) / footprint.per_element, element_count(chunk))};
  TileReader reader;
  Pipes none;
  for_each_tile({to.storage(), to.order(), {&from.storage(), 1}, limits}, settings, none,
                [&](std::size_t /*thread*/, std::int64_t /*tile*/, const Box& box) {
                  to.write(box, reader.read(from, box, to.order()));
                });
}

}  // namespace ndfn::engine
