// One output's share of a tile, in its stored type, and the count of its new NaNs and infinities.
#pragma once

#include "engine/tiles/column.hpp"
#include "engine/tiles/new_non_finite.hpp"

namespace ndfn::engine {

class ResultTile {
 public:
  // Of a block. Real values have no imaginary parts.
  struct Values {
    const double* real;
    const double* imaginary;
  };

  explicit ResultTile(const Output& output) : output_(&output) {}

  [[nodiscard]] const std::string& label() const { return output_->label; }
  [[nodiscard]] Sink& sink() const { return *output_->sink; }
  [[nodiscard]] const std::byte* data() const { return data_; }
  [[nodiscard]] bool is_complex() const { return ndfn::is_complex(dtype()); }
  [[nodiscard]] Counts counts() const;

  void start_tile(const Box& box);
  void fill(Column& fill, const Block& block);
  void fill_uniformly(Column& fill);
  void store_missing(std::span<const std::uint32_t> positions);
  // The flags are for the block, whose elements are consecutive.
  void store_missing_where(const std::byte* flags, const Block& block);
  // For terms that are an operand's own elements, and so have no new NaN.
  void store_terms(Column& operand, std::size_t part, const Block& block);
  // `columns` are those of all the task's inputs.
  void store_computed(Values values, const Block& block, std::span<Column> columns);

  // Where a kernel can store the block itself, if anywhere. It must then be checked.
  std::optional<math::BlockOutput> place_of(const Block& block);
  void check_placed(const Block& block, std::span<Column> columns);

 private:
  // The first new NaN or infinity so far, and its value in each of the output's causes.
  struct Sample {
    Dims index;
    std::vector<std::complex<double>> causes;
  };

  void check_stored(bool non_finite, const Block& block, std::span<Column> columns);
  std::byte* room_for(const Block& block);
  void settle(const Block& block);
  [[nodiscard]] DType dtype() const { return sink().storage().dtype; }
  bool store(Values values, const Block& block, std::string_view label);
  bool store_packed(const double* values, const Block& block);
  math::BlockInput stored_values(const Block& block);
  void count_new_non_finite(const Block& block, std::span<Column> columns);
  void update_first(std::optional<Sample>& first, bool of_nan, const Block& block,
                    std::span<Column> columns);
  [[nodiscard]] FirstElement explained(const Sample& sample) const;

  const Output* output_;
  Counts counts_;
  int untested_left_ = 0;
  std::optional<Sample> first_nan_;
  std::optional<Sample> first_inf_;
  const Box* box_ = nullptr;
  std::byte* data_ = nullptr;
  const std::byte* last_stored_ = nullptr;
  const double* unpacked_ = nullptr;  // the values of that block, if it was packed
  Buffer buffer_;
  Buffer stored_block_;
  // Of the block whose new NaNs and infinities are being counted.
  std::vector<double> doubles_;
  std::vector<math::BlockInput> causes_;  // each part of each
  NewNonFinite new_non_finite_;
};

}  // namespace ndfn::engine
