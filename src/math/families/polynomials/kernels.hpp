// Every kernel of the family.
#pragma once

#include "math/families/polynomials/kernel_list.hpp"
#include "math/families/polynomials/kernel_polynomials.hpp"
