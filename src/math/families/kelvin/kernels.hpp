// Every kernel of the family.
#pragma once

#include "math/families/kelvin/kernel_kelvin.hpp"
#include "math/families/kelvin/kernel_list.hpp"
