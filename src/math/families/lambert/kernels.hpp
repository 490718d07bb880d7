// Every kernel of the family.
#pragma once

#include "math/families/lambert/kernel_lambert.hpp"
#include "math/families/lambert/kernel_list.hpp"
