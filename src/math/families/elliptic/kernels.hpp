// Every kernel of the family.
#pragma once

#include "math/families/elliptic/kernel_complete.hpp"
#include "math/families/elliptic/kernel_list.hpp"
