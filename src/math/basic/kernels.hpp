// Every kernel of the family.
#pragma once

#include "math/basic/bitwise.hpp"
#include "math/basic/encoding.hpp"
#include "math/basic/kernel_list.hpp"
#include "math/basic/operations.hpp"
