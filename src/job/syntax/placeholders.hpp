// {}, {stem} and {dir}, which stand for a file's name, that without folder and extension, and its
// folder.
#pragma once

#include "job/request.hpp"

namespace ndfn::job {

// Throws if no operand has one, or if the pattern has one of another program's.
void require_placeholders(const Request& pattern);

// For a request that is not part of a batch.
void refuse_placeholders(const Request& request);

// The pattern, with the file's name in its operands, outputs and attributes.
Request request_for(const Request& pattern, const std::string& file);

}  // namespace ndfn::job
