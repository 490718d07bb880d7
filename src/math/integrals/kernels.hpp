// Every kernel of the family.
#pragma once

#include "math/integrals/exponential.hpp"
#include "math/integrals/kernel_list.hpp"
#include "math/integrals/oscillating.hpp"
#include "math/integrals/spence.hpp"
