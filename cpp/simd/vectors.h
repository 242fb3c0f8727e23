// The vector types of one instruction set. Only *kernel.cpp files include this.
//
// BF_VECTOR_BYTES is the register width. At 0 every "vector" is a plain scalar, so the portable
// kernel is standard C++. Everything lives in the namespace BF_KERNEL, which keeps the linker from
// mixing code for different CPUs.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#if BF_VECTOR_BYTES >= 32
#include <immintrin.h>
#elif BF_VECTOR_BYTES == 16 && defined(__wasm_simd128__)
#define BF_WASM
#include <wasm_simd128.h>
#elif BF_VECTOR_BYTES == 16
#include <arm_neon.h>
#endif

// Instrumenting the kernels once they are inlined into one function takes minutes.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(BF_SANITIZED)
#define BF_INLINE inline __attribute__((always_inline))
#define BF_LAMBDA __attribute__((always_inline))
#define BF_NOINLINE __attribute__((noinline))
#else
#define BF_INLINE inline
#define BF_LAMBDA
#define BF_NOINLINE
#endif

static_assert(std::endian::native == std::endian::little);

namespace bf::BF_KERNEL {

template <class T, int kCount>
struct VectorOf {
#if BF_VECTOR_BYTES
    // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from a dependent alias.
    typedef T Type __attribute__((vector_size(sizeof(T) * kCount)));
#else
    using Type = T;
#endif
};

// How many T fill a register.
template <class T>
inline constexpr int kLanes = BF_VECTOR_BYTES ? BF_VECTOR_BYTES / static_cast<int>(sizeof(T)) : 1;

template <class T, int kCount = kLanes<T>>
using Vector = typename VectorOf<T, kCount>::Type;

template <class V, class T>
BF_INLINE V load(const T* from) {
    V value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class V, class T>
BF_INLINE void store(T* to, V value) {
    std::memcpy(to, &value, sizeof value);
}

// Pins a value in a register at this point. Without it GCC reorders long unrolled sums, runs out of
// registers and takes half as long again.
template <class V>
BF_INLINE void pin([[maybe_unused]] V& value) {
#if BF_VECTOR_BYTES >= 32
    __asm__("" : "+v"(value));
#elif BF_VECTOR_BYTES == 16 && !defined(BF_WASM)
    __asm__("" : "+w"(value));
#endif
}

template <class Body, int... kIndex>
BF_INLINE void unroll(Body& body, std::integer_sequence<int, kIndex...>) {
    (body(std::integral_constant<int, kIndex>{}), ...);
}

// Calls `body` with each index below kCount as a compile-time constant.
template <int kCount, class Body>
BF_INLINE void unroll(Body body) {
    unroll(body, std::make_integer_sequence<int, kCount>{});
}

// The lanes of `low` followed by those of `high`, starting at lane kFirst.
template <int kFirst, class V, int... kIndex>
BF_INLINE V window(V low, V high, std::integer_sequence<int, kIndex...>) {
#if !BF_VECTOR_BYTES
    return kFirst == 0 ? low : high;
#elif defined(__clang__)
    return __builtin_shufflevector(low, high, (kFirst + kIndex)...);
#else
    return __builtin_shuffle(low, high, V{(kFirst + kIndex)...});
#endif
}

// bit_tallies gives partial counts of set bits, which may be added up a few dozen times before
// tally_total sums them.
#if BF_VECTOR_BYTES >= 32
BF_INLINE __m128i nibble_counts() {
    return _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
}
inline constexpr std::uint64_t kLowNibbles = 0x0f0f0f0f0f0f0f0f;

BF_INLINE Vector<std::uint64_t, 4> bit_tallies(Vector<std::uint64_t, 4> words) {
    const __m256i table = _mm256_broadcastsi128_si256(nibble_counts());
    return (
        Vector<std::uint64_t, 4>)(_mm256_shuffle_epi8(table, (__m256i)(words & kLowNibbles)) +
                                  _mm256_shuffle_epi8(table, (__m256i)(words >> 4 & kLowNibbles)));
}
BF_INLINE int tally_total(Vector<std::uint64_t, 4> tallies) {
    const __m256i sums = _mm256_sad_epu8((__m256i)tallies, __m256i{});
    const __m128i half = _mm256_castsi256_si128(sums) + _mm256_extracti128_si256(sums, 1);
    return _mm_cvtsi128_si32(half + _mm_unpackhi_epi64(half, half));
}
#if BF_VECTOR_BYTES == 64
BF_INLINE Vector<std::uint64_t, 8> bit_tallies(Vector<std::uint64_t, 8> words) {
    const __m512i table = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
    return (
        Vector<std::uint64_t, 8>)(_mm512_shuffle_epi8(table, (__m512i)(words & kLowNibbles)) +
                                  _mm512_shuffle_epi8(table, (__m512i)(words >> 4 & kLowNibbles)));
}
BF_INLINE int tally_total(Vector<std::uint64_t, 8> tallies) {
    const Vector<std::uint64_t, 4> low = {tallies[0], tallies[1], tallies[2], tallies[3]};
    const Vector<std::uint64_t, 4> high = {tallies[4], tallies[5], tallies[6], tallies[7]};
    return tally_total(low + high);
}
#endif
#elif defined(BF_WASM)
BF_INLINE Vector<std::uint64_t> bit_tallies(Vector<std::uint64_t> words) {
    return (Vector<std::uint64_t>)wasm_i8x16_popcnt((v128_t)words);
}
BF_INLINE int tally_total(Vector<std::uint64_t> tallies) {
    const auto halves = (Vector<std::uint64_t>)wasm_u16x8_extadd_pairwise_u8x16((v128_t)tallies);
    return static_cast<int>((halves[0] + halves[1]) * 0x0001000100010001 >> 48);
}
#elif BF_VECTOR_BYTES == 16
BF_INLINE Vector<std::uint64_t> bit_tallies(Vector<std::uint64_t> words) {
    return (Vector<std::uint64_t>)vcntq_u8((uint8x16_t)words);
}
BF_INLINE int tally_total(Vector<std::uint64_t> tallies) { return vaddlvq_u8((uint8x16_t)tallies); }
#else
BF_INLINE std::uint64_t bit_tallies(std::uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return ((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}
BF_INLINE int tally_total(std::uint64_t tallies) { return static_cast<int>(tallies); }
#endif

}  // namespace bf::BF_KERNEL
