// Every kernel of the family.
#pragma once

#include "math/families/zeta/kernel_derivatives.hpp"
#include "math/families/zeta/kernel_list.hpp"
#include "math/families/zeta/kernel_zeta.hpp"
#include "math/families/zeta/kernel_zetac.hpp"
