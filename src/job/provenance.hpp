// What a result records of how it was made.
#pragma once

#include "job/resolve.hpp"

namespace ndfn::job {

// When the run began to write, in seconds since 1970.
inline constexpr std::string_view written_attribute = "ndfn_written";

// Of the job's output that has this index.
std::vector<io::Attribute> provenance_of(const Request& request, const Resolved& job,
                                         std::size_t output);

// Whether the attributes of a stored result tell of the same formula and inputs.
bool has_provenance(std::span<const io::Attribute> stored, const Request& request,
                    const Resolved& job, std::size_t output);

}  // namespace ndfn::job
