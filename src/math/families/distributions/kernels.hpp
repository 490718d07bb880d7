// Every kernel of the family.
#pragma once

#include "math/families/distributions/kernel_distributions.hpp"
#include "math/families/distributions/kernel_list.hpp"
