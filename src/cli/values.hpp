// The values that options take.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/task.hpp"
#include "io/chunks/codec.hpp"
#include "ndfn/device.hpp"
#include "ndfn/layout.hpp"
#include "tensor/part_source.hpp"

namespace ndfn::cli {

std::int64_t parse_count(std::string_view text, std::int64_t most);

// Bytes, from 4096, 512K, 64M, 1.5G, 64MB or 64MiB. The units are powers of 1024.
std::int64_t parse_size(std::string_view text);

// A finite number that is not negative.
double parse_tolerance(std::string_view text);

// cpu, cuda or cuda:N.
Device parse_device(std::string_view text);

Order parse_order(std::string_view text);

ComplexPart parse_part(std::string_view text);

// gzip or zstd, with an optional level: gzip:6.
io::Stage parse_compression(std::string_view text);

// Lengths separated by commas.
Dims parse_chunks(std::string_view text);

// An integer type, a scale and perhaps an offset, as in int16:0.01,273.15.
engine::Packing parse_packing(std::string_view text);

int parse_digits(std::string_view text);
int parse_zarr_version(std::string_view text);

}  // namespace ndfn::cli
