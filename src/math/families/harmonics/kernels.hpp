#pragma once

#include "math/families/harmonics/kernel_harmonics.hpp"
#include "math/families/harmonics/kernel_list.hpp"
