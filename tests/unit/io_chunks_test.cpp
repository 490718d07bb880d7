// The codecs, and the chunk reader over a store in memory.
#include <atomic>
#include <map>
#include <numeric>
#include <random>
#include <thread>

#include "catch.hpp"
#include "io/chunks/encoder.hpp"
#include "io/chunks/reader.hpp"
#include "io/chunks/shape.hpp"
#include "io/records/boxes.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"

using namespace ndfn;
using namespace ndfn::io;

namespace {

using Bytes = std::vector<std::byte>;
using Stages = std::vector<Stage>;
using Numbers = std::vector<std::int32_t>;

Bytes copy_of(std::span<const std::byte> bytes) {
  return {bytes.begin(), bytes.end()};
}

Bytes bytes_from(std::string_view text) {
  return copy_of(std::as_bytes(std::span(text)));
}

Bytes decoded(const Stages& stages, const Bytes& stored, std::size_t size) {
  Bytes chunk(size);
  decode(stages, stored, chunk);
  return chunk;
}

const Dims array_shape{7, 10, 5};
const Dims chunk_shape{3, 4, 5};
const Stages all_stages{{Codec::shuffle, 4}, {Codec::zstd, 1}, {Codec::fletcher32}};
constexpr int chunk_count = 9;
constexpr std::int32_t fill_value = -7;

// Each element of the array is its own count in C order.
Numbers elements_in(const Box& box) {
  const Dims strides = Layout::contiguous(array_shape).strides;
  Numbers numbers;
  Dims at = Dims::filled(box.count.size(), 0);
  do {
    Dims position = box.start;
    for (std::size_t axis = 0; axis < at.size(); ++axis)
      position[axis] += at[axis] * box.step[axis];
    numbers.push_back(static_cast<std::int32_t>(dot(position, strides)));
  } while (advance(at, box.count));
  return numbers;
}

class MemoryStore final : public ChunkStore {
 public:
  MemoryStore() {
    const Box whole = Box::whole(array_shape);
    const ChunkEncoder encoder{
        DType::int32, chunk_shape, {all_stages[0], all_stages[1], all_stages[2]}, 3};
    MessageReader encoded(
        encoder.encode(whole, reinterpret_cast<const std::byte*>(elements_in(whole).data()))
            .bytes());
    for_parts(whole, chunk_shape, 1, [&](const Box& part, const Dims& /*at*/) {
      chunks[to_string(part.start)] = {copy_of(encoded.take_bytes()), 0};
    });
  }

  [[nodiscard]] std::optional<Stored> fetch(const Box& extent) const override {
    ++fetches;
    const auto found = chunks.find(to_string(extent.start));
    if (found == chunks.end()) return std::nullopt;
    return Stored{found->second.first, found->second.second};
  }

  void supply(const Box& /*extent*/, std::byte* chunk) const override {
    repeat_element(reinterpret_cast<const std::byte*>(&fill_value),
                   static_cast<std::size_t>(element_count(chunk_shape)), sizeof fill_value, chunk);
  }

  std::map<std::string, std::pair<Bytes, std::uint32_t>> chunks;  // by their start
  mutable std::atomic<int> fetches = 0;
};

struct ChunkedArray {
  explicit ChunkedArray(std::int64_t cache_bytes = 1 << 20) {
    auto owned = std::make_unique<MemoryStore>();
    store = owned.get();
    reader = chunk_reader(std::move(owned), {array_shape, sizeof fill_value, chunk_shape},
                          all_stages, cache_bytes);
  }

  [[nodiscard]] Numbers read(const Box& box) const {
    Numbers numbers(static_cast<std::size_t>(element_count(box.count)));
    reader->read(box, reinterpret_cast<std::byte*>(numbers.data()));
    return numbers;
  }

  MemoryStore* store;
  ReaderPtr reader;
};

Box random_box(std::mt19937& random) {
  Box box = Box::whole(array_shape);
  for (std::size_t axis = 0; axis < array_shape.size(); ++axis) {
    const auto below = [&](std::int64_t end) { return static_cast<std::int64_t>(random()) % end; };
    box.start[axis] = below(array_shape[axis]);
    box.step[axis] = 1 + below(4);
    box.count[axis] = 1 + below((array_shape[axis] - box.start[axis] - 1) / box.step[axis] + 1);
  }
  return box;
}

}  // namespace

TEST_CASE("every order of codecs gives its chunk back") {
  std::mt19937 random(1);
  const std::vector<Stages> orders{{},
                                   {{Codec::shuffle, 8}},
                                   {{Codec::gzip, 0}},
                                   {{Codec::gzip, 1}},
                                   {{Codec::gzip, 4}},
                                   {{Codec::gzip, 9}},
                                   {{Codec::fletcher32}, {Codec::shuffle, 3}, {Codec::gzip, 1}},
                                   all_stages};
  for (const Stages& stages : orders) {
    for (const std::size_t size : {1, 7, 4096, 20001}) {
      for (const unsigned variety : {2, 256}) {
        Bytes chunk(size);
        for (std::byte& byte : chunk) byte = static_cast<std::byte>(random() % variety);
        const Bytes stored = copy_of(encode(stages, chunk));
        CHECK(stored.size() <= encoded_bound(stages, size));
        CHECK((decoded(stages, stored, size) == chunk));
        CHECK_THROWS_AS(decoded(stages, stored, size + 1), Error);
        CHECK_THROWS_AS(decoded(stages, stored, size - 1), Error);
      }
    }
  }
}

TEST_CASE("the codecs have the stored forms that other programs use") {
  CHECK(copy_of(encode(Stages{{Codec::shuffle, 2}}, bytes_from("aAbBc"))) == bytes_from("abABc"));
  // The words 0x0102 and 0x0304 give the sums 0x0406 and 0x0508.
  CHECK(copy_of(encode(Stages{{Codec::fletcher32}}, bytes_from("\1\2\3\4"))) ==
        bytes_from("\1\2\3\4\6\4\10\5"));
  // Two literal bytes, and then a copy of five from two back.
  CHECK(decoded({{Codec::lzf}}, bytes_from("\1xy\x60\1"), 7) == bytes_from("xyxyxyx"));
  CHECK_THROWS_AS(decoded({{Codec::lzf}}, bytes_from("\1xy\x60\2"), 7), Error);
}

TEST_CASE("the chunk reader gives any box, whatever its cache holds") {
  std::mt19937 random(2);
  for (const std::int64_t cache_bytes : {0, 1 << 20}) {
    const ChunkedArray array(cache_bytes);
    CHECK(array.read(Box::whole(array_shape)) == elements_in(Box::whole(array_shape)));
    for (int i = 0; i < 200; ++i) {
      const Box box = random_box(random);
      CHECK(array.read(box) == elements_in(box));
    }
  }
}

TEST_CASE("threads that read parts of the same chunks fetch each once") {
  const ChunkedArray array;
  std::atomic<int> right = 0;
  std::vector<std::thread> threads;
  threads.reserve(array_shape[2]);
  for (std::int64_t k = 0; k < array_shape[2]; ++k) {
    threads.emplace_back([&, k] {
      const Box plane{{0, 0, k}, {7, 10, 1}, {1, 1, 1}};
      if (array.read(plane) == elements_in(plane)) ++right;
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(right.load() == array_shape[2]);
  CHECK(array.store->fetches.load() == chunk_count);
}

TEST_CASE("a chunk may be absent, have skipped stages, or be damaged") {
  const ChunkedArray array;
  const Box box{{3, 4, 0}, chunk_shape, {1, 1, 1}};
  auto& [bytes, skipped] = array.store->chunks.at("(3, 4, 0)");
  const Numbers elements = elements_in(box);
  bytes = copy_of(encode(Stages{all_stages[0], all_stages[2]}, std::as_bytes(std::span(elements))));
  skipped = 0b010;
  CHECK(array.read(box) == elements);
  bytes[5] ^= std::byte{1};
  CHECK_THROWS_WITH(array.read(box),
                    "the chunk at (3, 4, 0) is damaged: its fletcher32 checksum is wrong");
  array.store->chunks.erase("(3, 4, 0)");
  CHECK(array.read(box) == Numbers(elements.size(), fill_value));
}

TEST_CASE("default chunks are small, even, and multiples of the grain") {
  CHECK(to_string(default_chunks({10, 20}, {})) == "(10, 20)");
  CHECK(to_string(default_chunks({(1 << 17) + 2}, {})) == "(65537,)");
  const Dims chunks = default_chunks({1000, 1000}, {30, 70});
  CHECK(chunks[0] % 30 == 0);
  CHECK(element_count(chunks) <= 1 << 17);
}
