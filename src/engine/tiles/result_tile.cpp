#include "engine/tiles/result_tile.hpp"

#include <algorithm>
#include <cmath>

#include "base/options.hpp"
#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {

void ResultTile::start_tile(const Box& box) {
  box_ = &box;
  data_ = sink().place_of(box);
  if (data_ == nullptr)
    data_ = buffer_.reserve(static_cast<std::size_t>(element_count(box.count)) * size_of(dtype()));
  counts_.elements += element_count(box.count);
}

void ResultTile::fill(Column& fill, const Block& block) {
  store({fill.values(block), ndfn::is_complex(fill.dtype()) ? fill.values(block, 1) : nullptr},
        block, fill.input().label);
}

void ResultTile::fill_uniformly(Column& fill) {
  this->fill(fill, {0, 1});
  repeat_element(data_, static_cast<std::size_t>(element_count(box_->count)), size_of(dtype()),
                 data_);
}

void ResultTile::store_missing(std::span<const std::uint32_t> positions) {
  if (positions.empty()) return;
  const auto& element = output_->missing.element;
  if (!element) {
    throw Error(fmt::format(
        "{}: an operand has missing elements, or a reduction has values without terms, for which "
        "this {} result has no value{}",
        label(), name_of(dtype()),
        where_offered(fmt::format("; give one with {}, or use {}", Option::fill, Option::raw))));
  }
  repeat_element_at(element->data(), positions, size_of(dtype()), data_);
  counts_.missing += std::ssize(positions);
}

void ResultTile::store_missing_where(const std::byte* flags, const Block& block) {
  counts_.missing += static_cast<std::int64_t>(
      repeat_element_where(output_->missing.element.value().data(), {flags, block.count},
                           size_of(dtype()), room_for(block)));
}

void ResultTile::store_terms(Column& operand, std::size_t part, const Block& block) {
  operand.convert(block, part, reinterpret_cast<double*>(room_for(block)));
  settle(block);
}

void ResultTile::store_computed(Values values, const Block& block, std::span<Column> columns) {
  check_stored(store(values, block, output_->label), block, columns);
}

std::optional<math::BlockOutput> ResultTile::place_of(const Block& block) {
  if (!block.fills_vectors()) return std::nullopt;
  if (dtype() == DType::float32) return reinterpret_cast<float*>(room_for(block));
  if (dtype() == DType::float64) return reinterpret_cast<double*>(room_for(block));
  return std::nullopt;
}

// Data that has holes has them in most blocks, so after one the next few are counted untested.
void ResultTile::check_placed(const Block& block, std::span<Column> columns) {
  constexpr int untested_blocks = 7;
  settle(block);
  const bool is_tested = untested_left_ == 0;
  const bool counts = !is_tested || any_non_finite(dtype(), last_stored_, block.count);
  if (counts) untested_left_ = is_tested ? untested_blocks : untested_left_ - 1;
  check_stored(counts, block, columns);
}

void ResultTile::check_stored(bool non_finite, const Block& block, std::span<Column> columns) {
  if (non_finite) count_new_non_finite(block, columns);
  const MissingValue& missing = output_->missing;
  if (missing.is_reserved && !output_->packing &&
      holds_element(last_stored_, block.count, size_of(dtype()), missing.element.value().data())) {
    throw Error(
        fmt::format("{}: a computed value equals the _FillValue, and would be read as missing; "
                    "choose another with {} _FillValue=NUMBER, or a wider {}",
                    label(), Option::attr, Option::dtype));
  }
}

// A scattered block is stored packed at first, and then settled.
std::byte* ResultTile::room_for(const Block& block) {
  const std::size_t size = size_of(dtype());
  return block.positions != nullptr ? stored_block_.reserve(block.count * size)
                                    : data_ + block.first * size;
}

void ResultTile::settle(const Block& block) {
  last_stored_ = room_for(block);
  if (block.positions != nullptr)
    scatter_elements(last_stored_, block.scattered(), size_of(dtype()), data_);
}

// A NaN is stored as 0 at first, so that it is not taken for a value that has no room.
bool ResultTile::store_packed(const double* values, const Block& block) {
  const Packing& packing = output_->packing.value();
  const std::byte* missing = output_->missing.element.value().data();
  const std::size_t size = size_of(dtype());
  std::byte* room = room_for(block);
  unpacked_ = values;
  doubles_.resize(block.count);
  double reserved = 0;
  const bool is_exact = size < sizeof reserved;
  if (is_exact) to_double(dtype(), missing, 1, &reserved);
  const double span = std::ldexp(1.0, static_cast<int>(8 * size));
  const double least = kind_of(dtype()) == 'u' ? 0 : -span / 2;
  bool has_nan = false;
  for (std::size_t i = 0; i < block.count; ++i) {
    const double packed = std::rint((values[i] - packing.offset) / packing.scale);
    const bool is_nan = std::isnan(packed);
    has_nan = has_nan || is_nan;
    doubles_[i] = is_nan ? 0 : packed;
    if (is_nan || (packed >= least && packed < least + span && !(is_exact && packed == reserved)))
      continue;
    throw Error(fmt::format(
        "{} does not fit {} {}:{},{}{}", values[i], Option::pack, name_of(dtype()), packing.scale,
        packing.offset, packed == reserved ? ", since it would be stored as the _FillValue" : ""));
  }
  store_as(doubles_.data(), block.count, dtype(), room);
  for (std::size_t i = 0; has_nan && i < block.count; ++i) {
    if (std::isnan(values[i])) std::copy_n(missing, size, room + i * size);
  }
  return has_nan;
}

bool ResultTile::store(Values values, const Block& block, std::string_view label) {
  const bool non_finite = with_context(label, [&] {
    if (output_->packing) return store_packed(values.real, block);
    return values.imaginary != nullptr
               ? store_parts(values.real, values.imaginary, block.count, dtype(), room_for(block))
               : store_as(values.real, block.count, dtype(), room_for(block));
  });
  settle(block);
  return non_finite;
}

// A complex element counts as its worse part: as infinite if either is, and else as NaN.
math::BlockInput ResultTile::stored_values(const Block& block) {
  if (output_->packing) return unpacked_;
  if (dtype() == DType::float32) return reinterpret_cast<const float*>(last_stored_);
  if (dtype() == DType::float64) return reinterpret_cast<const double*>(last_stored_);
  doubles_.resize(part_count(dtype()) * block.count);
  for (std::size_t part = 0; part < part_count(dtype()); ++part)
    part_to_double(dtype(), part, last_stored_, block.count, &doubles_[part * block.count]);
  for (std::size_t i = 0; is_complex() && i < block.count; ++i) {
    const double imaginary = doubles_[block.count + i];
    doubles_[i] = std::isinf(doubles_[i]) || std::isfinite(imaginary) ? doubles_[i] : imaginary;
  }
  return doubles_.data();
}

// Judged on the stored values, so that an overflow of the result's type counts.
void ResultTile::count_new_non_finite(const Block& block, std::span<Column> columns) {
  const math::BlockInput values = stored_values(block);
  causes_.clear();
  for (const std::size_t cause : output_->causes) {
    for (std::size_t part = 0; part < part_count(columns[cause].dtype()); ++part)
      causes_.push_back(columns[cause].operand(block, part));
  }
  const auto [nans, infinities] = new_non_finite_.find(values, causes_, block.count);
  counts_.new_nan += nans;
  counts_.new_inf += infinities;
  if (nans > 0) update_first(first_nan_, true, block, columns);
  if (infinities > 0) update_first(first_inf_, false, block, columns);
}

// The operands are kept now, since a pipe cannot be read again.
void ResultTile::update_first(std::optional<Sample>& first, bool of_nan, const Block& block,
                              std::span<Column> columns) {
  // In C order, no element of the block comes before its first.
  const bool is_in_order = sink().order() == Order::c;
  if (first && !precedes(is_in_order ? position_at(*box_, block[0]) : box_->start, first->index))
    return;
  // Its rank, and its place in the block.
  std::pair<std::size_t, std::size_t> earliest{SIZE_MAX, 0};
  for (std::size_t i = 0; i < block.count; ++i) {
    if (!new_non_finite_.is_new(i, of_nan)) continue;
    earliest = std::min(earliest, {rank_in_c_order(*box_, sink().order(), block[i]), i});
    if (is_in_order) break;
  }
  Sample sample{position_at(*box_, earliest.first), {}};
  if (first && !precedes(sample.index, first->index)) return;
  auto part = causes_.begin();
  for (const std::size_t cause : output_->causes) {
    auto& value = sample.causes.emplace_back((*part++)[earliest.second]);
    if (ndfn::is_complex(columns[cause].dtype())) value.imag((*part++)[earliest.second]);
  }
  first = std::move(sample);
}

FirstElement ResultTile::explained(const Sample& sample) const {
  FirstElement first{sample.index};
  if (output_->explain)
    output_->explain(sample.causes).copy(first.origin.data(), first.origin.size() - 1);
  return first;
}

Counts ResultTile::counts() const {
  Counts counts = counts_;
  if (first_nan_) counts.first_nan = explained(*first_nan_);
  if (first_inf_) counts.first_inf = explained(*first_inf_);
  return counts;
}

}  // namespace ndfn::engine
