// Every kernel of the family.
#pragma once

#include "math/families/erf/kernel_derivative.hpp"
#include "math/families/erf/kernel_distribution.hpp"
#include "math/families/erf/kernel_inverse.hpp"
#include "math/families/erf/kernel_list.hpp"
#include "math/families/erf/kernel_owen.hpp"
#include "math/families/erf/kernel_scaled.hpp"
