// MPFR works on a BigFloat's own limbs, through its custom interface.
//
// MPFR keeps its flags, its exponent range and its caches for each thread. Nothing here reads the
// flags. The range must be left at its default of 2^30 bits either way, which is never approached.
// A cache would leak when its thread ends, so every call that may fill one sees to its release.
#include "math/precise/big_float.hpp"

#include <mpfr.h>

#include <algorithm>
#include <type_traits>

namespace ndfn::math {

static_assert(std::is_same_v<mp_limb_t, std::uint64_t> && GMP_NUMB_BITS == BigFloat::limb_bits);

namespace {

void free_caches_with_thread() {
  struct Caches {
    ~Caches() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
  };
  thread_local const Caches caches;
}

}  // namespace

// A BigFloat as an argument of MPFR's functions.
class BigFloat::Mpfr {
 public:
  // MPFR only reads an operand, though its interface asks for limbs that can be written.
  explicit Mpfr(const BigFloat& a)
      : Mpfr(is_zero(a) ? MPFR_ZERO_KIND : (a.negative_ ? -1 : 1) * MPFR_REGULAR_KIND, a.exponent_,
             std::max(a.length_, 1), const_cast<mp_limb_t*>(&a.limbs_[a.first_])) {}

  const __mpfr_struct* get() const { return &number_; }

  // Sets `result` by `operation`, which returns MPFR's ternary value. It works in `length` limbs,
  // which must hold the exact result if they are fewer than the precision.
  template <class Operation>
  static void set(BigFloat& result, int length, Operation operation) {
    length = std::clamp(length, 1, result.precision_);
    Mpfr output(MPFR_ZERO_KIND, 0, length, result.limbs_.data());
    result.was_rounded_ = operation(&output.number_) != 0;
    if (!mpfr_regular_p(output.get())) return;
    while (result.limbs_[result.first_] == 0) ++result.first_;
    result.length_ = length - result.first_;
    result.exponent_ = static_cast<int>(mpfr_custom_get_exp(output.get()));
    result.negative_ = mpfr_signbit(output.get()) != 0;
  }

  template <class Operation>
  static BigFloat result_of(int precision, int length, Operation operation) {
    BigFloat result;
    result.precision_ = precision;
    set(result, length, operation);
    return result;
  }

  template <auto Function>
  static BigFloat binary(const BigFloat& a, const BigFloat& b, int length) {
    return result_of(std::min(a.precision_, b.precision_), length, [&](mpfr_ptr result) {
      return Function(result, Mpfr(a).get(), Mpfr(b).get(), MPFR_RNDN);
    });
  }

  template <auto Function, class... Operands>
  static BigFloat in_limbs(int limbs, const Operands&... operands) {
    free_caches_with_thread();
    return result_of(limbs, limbs, [&](mpfr_ptr result) {
      return Function(result, Mpfr(operands).get()..., MPFR_RNDN);
    });
  }

 private:
  Mpfr(int kind, int exponent, int length, mp_limb_t* limbs) {
    mpfr_custom_init_set(&number_, kind, exponent, mpfr_prec_t{length} * limb_bits, limbs);
  }

  __mpfr_struct number_;
};

namespace {

int log_of_gamma_size(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, rounding);
}

// How many limbs hold the exact sum or difference.
int limbs_of_sum(const BigFloat& a, const BigFloat& b) {
  if (is_zero(a) || is_zero(b)) return a.limbs_in_use() + b.limbs_in_use();
  const auto last_place = [](const BigFloat& x) {
    return x.exponent() - BigFloat::limb_bits * x.limbs_in_use();
  };
  const int bits = std::max(a.exponent(), b.exponent()) - std::min(last_place(a), last_place(b));
  return bits / BigFloat::limb_bits + 1;
}

}  // namespace

BigFloat::BigFloat(LongDouble finite) {
  if (finite == 0) return;
  // Two limbs hold a LongDouble of up to 113 bits.
  Mpfr::set(*this, 2, [&](mpfr_ptr result) { return mpfr_set_ld(result, finite, MPFR_RNDN); });
}

BigFloat& BigFloat::operator=(const BigFloat& other) {
  if (this == &other) return *this;
  precision_ = other.precision_;
  exponent_ = other.exponent_;
  first_ = 0;
  length_ = other.length_;
  negative_ = other.negative_;
  was_rounded_ = other.was_rounded_;
  std::copy_n(&other.limbs_[other.first_], length_, limbs_.data());
  return *this;
}

const BigFloat& BigFloat::two_over_pi() {
  constexpr int limbs = 32;
  static const BigFloat constant = quotient(2, pi(limbs + 1), limbs);
  return constant;
}

BinaryScaled<LongDouble> BigFloat::leading() const {
  const auto limb = [this](int from_top) {
    return static_cast<LongDouble>(from_top < length_ ? limbs_[first_ + length_ - 1 - from_top]
                                                      : 0);
  };
  const LongDouble size = limb(0) * 0x1p-64L + limb(1) * 0x1p-128L;
  return {negative_ ? -size : size, exponent_};
}

BigFloat rounded_to(const BigFloat& a, int limbs) {
  return BigFloat::Mpfr::result_of(limbs, a.length_, [&](mpfr_ptr result) {
    return (mpfr_set)(result, BigFloat::Mpfr(a).get(), MPFR_RNDN);
  });
}

BigFloat nearest_whole(const BigFloat& a) {
  return BigFloat::Mpfr::result_of(a.precision_, a.length_, [&](mpfr_ptr result) {
    return mpfr_rint(result, BigFloat::Mpfr(a).get(), MPFR_RNDN);
  });
}

BigFloat operator+(const BigFloat& a, const BigFloat& b) {
  return BigFloat::Mpfr::binary<mpfr_add>(a, b, limbs_of_sum(a, b));
}

BigFloat operator-(const BigFloat& a, const BigFloat& b) {
  return BigFloat::Mpfr::binary<mpfr_sub>(a, b, limbs_of_sum(a, b));
}

BigFloat operator*(const BigFloat& a, const BigFloat& b) {
  return BigFloat::Mpfr::binary<mpfr_mul>(a, b, a.length_ + b.length_);
}

BigFloat operator/(const BigFloat& a, unsigned divisor) {
  return BigFloat::Mpfr::result_of(a.precision_, a.precision_, [&](mpfr_ptr result) {
    return (mpfr_div_ui)(result, BigFloat::Mpfr(a).get(), divisor, MPFR_RNDN);
  });
}

BigFloat sqrt(const BigFloat& a) {
  return BigFloat::Mpfr::result_of(a.precision_, a.precision_, [&](mpfr_ptr result) {
    return mpfr_sqrt(result, BigFloat::Mpfr(a).get(), MPFR_RNDN);
  });
}

BigFloat agm(const BigFloat& a, const BigFloat& b) {
  return BigFloat::Mpfr::in_limbs<mpfr_agm>(std::min(a.precision_, b.precision_), a, b);
}

BigFloat BigFloat::pi(int limbs) {
  return Mpfr::in_limbs<mpfr_const_pi>(limbs);
}

BigFloat quotient(const BigFloat& a, const BigFloat& b, int limbs) {
  return BigFloat::Mpfr::in_limbs<mpfr_div>(limbs, a, b);
}

BigFloat root(const BigFloat& a, int limbs) {
  return BigFloat::Mpfr::in_limbs<mpfr_sqrt>(limbs, a);
}

BigFloat exp(const BigFloat& a, int limbs) {
  return BigFloat::Mpfr::in_limbs<mpfr_exp>(limbs, a);
}

BigFloat log(const BigFloat& a, int limbs) {
  return BigFloat::Mpfr::in_limbs<mpfr_log>(limbs, a);
}

BigFloat log_gamma(const BigFloat& a, int limbs) {
  return BigFloat::Mpfr::in_limbs<log_of_gamma_size>(limbs, a);
}

BigFloat sin_pi(const BigFloat& a, int limbs) {
  return BigFloat::Mpfr::in_limbs<mpfr_sinpi>(limbs, a);
}

BigFloat atan2(const BigFloat& y, const BigFloat& x, int limbs) {
  return BigFloat::Mpfr::in_limbs<mpfr_atan2>(limbs, y, x);
}

}  // namespace ndfn::math
