// Every kernel of the family.
#pragma once

#include "math/polynomials/kernel_list.hpp"
#include "math/polynomials/on_interval.hpp"
#include "math/polynomials/on_line.hpp"
