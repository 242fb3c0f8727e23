// Floating-point vectors and matrices. Only this folder's kernels include this.
#pragma once

#include <cstddef>

#include "simd/vectors.h"

namespace bf::BF_KERNEL {

using Floats = Vector<float>;
inline constexpr int kFloats = kLanes<float>;

// `length` is a multiple of kFloats.
BF_INLINE void add_scaled(float* to, float scale, const float* from, int length) {
    for (int i = 0; i < length; i += kFloats) {
        store(to + i, load<Floats>(to + i) + scale * load<Floats>(from + i));
    }
}

// A view of any two-dimensional array.
template <class T>
struct Matrix {
    T* first;
    std::ptrdiff_t down;
    std::ptrdiff_t across = 1;

    BF_INLINE T* operator[](int row) const { return first + row * down; }
    [[nodiscard]] BF_INLINE Matrix<const float> transposed() const { return {first, across, down}; }
    BF_INLINE operator Matrix<const float>() const { return {first, down, across}; }
};

template <class T, int kColumns>
BF_INLINE Matrix<T> matrix(T (*rows)[kColumns]) {
    return {rows[0], kColumns};
}

inline constexpr int kTile = 32;

// sum += a * b, where `a` is `rows` by `inner`. The number of rows is even, that of columns a
// multiple of kTile, and only `a` may be transposed.
BF_NOINLINE inline void add_product(Matrix<float> sum, Matrix<const float> a, Matrix<const float> b,
                                    int rows, int inner, int columns) {
    constexpr int kParts = kTile / kFloats;
    for (int column = 0; column < columns; column += kTile) {
        for (int row = 0; row < rows; row += 2) {
            Floats upper[kParts];
            Floats lower[kParts];
            for (int p = 0; p < kParts; ++p) {
                upper[p] = load<Floats>(sum[row] + column + p * kFloats);
                lower[p] = load<Floats>(sum[row + 1] + column + p * kFloats);
            }
            for (int k = 0; k < inner; ++k) {
                const float* scales = a[row] + k * a.across;
                for (int p = 0; p < kParts; ++p) {
                    auto part = load<Floats>(b[k] + column + p * kFloats);
                    pin(part);
                    upper[p] += scales[0] * part;
                    lower[p] += scales[a.down] * part;
                }
            }
            for (int p = 0; p < kParts; ++p) {
                store(sum[row] + column + p * kFloats, upper[p]);
                store(sum[row + 1] + column + p * kFloats, lower[p]);
            }
        }
    }
}

}  // namespace bf::BF_KERNEL
