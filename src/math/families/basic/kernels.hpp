// Every kernel of the family.
#pragma once

#include "math/families/basic/kernel_bitwise.hpp"
#include "math/families/basic/kernel_encoding.hpp"
#include "math/families/basic/kernel_list.hpp"
#include "math/families/basic/kernel_operations.hpp"
#include "math/families/basic/kernel_stretches.hpp"
