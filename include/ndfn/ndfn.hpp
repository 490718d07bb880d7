// The whole public interface.
#pragma once

#include "ndfn/diff.hpp"
#include "ndfn/files.hpp"
#include "ndfn/formula.hpp"
#include "ndfn/tensor.hpp"
#include "ndfn/version.hpp"
