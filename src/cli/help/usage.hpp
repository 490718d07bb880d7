// Help with the commands, laid out for a terminal.
#pragma once

#include "cli/commands/commands.hpp"

namespace ndfn::cli {

inline constexpr std::string_view tagline =
    "special functions on arrays in NPY, NPZ, HDF5 and netCDF-4 files";

inline constexpr std::string_view operand_forms =
    "An operand is a number, x.npy, x.npz:name, run.h5:/x, x.zarr:/x, t.csv:COLUMN, an attribute "
    "as run.h5:/@k, a field as run.h5:/t['x'], 2*pi, [1,2,3], linspace(0,1,9), arange(0,9), "
    "logspace, geomspace, jn_zeros(n,count), roots_legendre(count), or - for standard input. An "
    "array may have an index, such as [0, ::2] or [lat=30..60, time=2020].";

std::string overview();

// `name` is the command's, or the function's that it stands for.
std::string usage_of(const Command& command, std::string_view name,
                     std::span<const OptionHelp> options);

// The text in lines that fit a terminal, indented, with the topic before the first.
std::string paragraph(std::string_view topic, std::string_view text, std::size_t indent);

}  // namespace ndfn::cli
