// Regions made from the family's other regions.
#pragma once

#include "math/families/polynomials/kernel_any_degree.hpp"
#include "math/families/polynomials/kernel_on_interval.hpp"

namespace ndfn::math::polynomials {

// For n < 0, the polynomial is Sign times that of degree -n - Shift.
template <class Region, int Shift, int Sign = 1>
struct AtNegativeDegree : Region {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (n < 0.0) & is_whole_number(n) & Region::covers(-n - Shift, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    return times(V(Sign), Region::template evaluate<G>(-n - Shift, x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(const double* table, V n, V x) {
    return times(V(Sign), Region::template evaluate<G>(table, -n - Shift, x));
  }
};

struct AssociatedAtNegativeDegree : AssociatedByDegree {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V m, V n, V x) {
    return is_whole_number(n) & AssociatedByDegree::covers(m, -1.0 - n, x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V m, V n, V x) {
    return AssociatedByDegree::evaluate<G>(m, -1.0 - n, x);
  }
};

// A region of Gegenbauer's polynomials, as one of Legendre's at any degree.
template <class Region>
struct AsLegendre : Region {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return is_whole_number(n) & Region::covers(unreflected_degree(n), V(0.5), x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    return Region::template evaluate<G>(unreflected_degree(n), V(0.5), x);
  }
};

// A region of the generalised Laguerre polynomials, at alpha = 0.
template <class Region>
struct AsLaguerre : Region {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return Region::covers(n, V(0.0), x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    return Region::template evaluate<G>(n, V(0.0), x);
  }
};

// A recurrence at the degrees where nothing else is quicker.
template <class Region, int Limit>
struct BelowDegree : Region {
  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V n, Rest... rest) {
    return Region::covers(n, rest...) & (n < double{Limit});
  }
};

}  // namespace ndfn::math::polynomials
