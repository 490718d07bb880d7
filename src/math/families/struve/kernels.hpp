// Every kernel of the family.
#pragma once

#include "math/families/struve/kernel_list.hpp"
#include "math/families/struve/kernel_struve.hpp"
