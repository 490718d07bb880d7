// Every kernel of the family.
#pragma once

#include "math/families/integrals/kernel_exponential.hpp"
#include "math/families/integrals/kernel_list.hpp"
#include "math/families/integrals/kernel_oscillating.hpp"
#include "math/families/integrals/kernel_spence.hpp"
