// Every kernel of the family.
#pragma once

#include "math/families/noncentral/kernel_list.hpp"
#include "math/families/noncentral/kernel_regions.hpp"
