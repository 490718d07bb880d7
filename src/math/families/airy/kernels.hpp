// Every kernel of the family.
#pragma once

#include "math/families/airy/kernel_airy.hpp"
#include "math/families/airy/kernel_list.hpp"
