// Every kernel of the family.
#pragma once

#include "math/families/elliptic/kernel_agm.hpp"
#include "math/families/elliptic/kernel_carlson.hpp"
#include "math/families/elliptic/kernel_complete.hpp"
#include "math/families/elliptic/kernel_incomplete.hpp"
#include "math/families/elliptic/kernel_jacobi.hpp"
#include "math/families/elliptic/kernel_list.hpp"
