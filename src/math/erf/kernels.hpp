// Every kernel of the family.
#pragma once

#include "math/erf/distribution.hpp"
#include "math/erf/inverse.hpp"
#include "math/erf/kernel_list.hpp"
#include "math/erf/owen.hpp"
#include "math/erf/scaled.hpp"
