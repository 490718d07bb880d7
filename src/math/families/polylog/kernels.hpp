// Every kernel of the family.
#pragma once

#include "math/families/polylog/kernel_list.hpp"
#include "math/families/polylog/kernel_polylog.hpp"
