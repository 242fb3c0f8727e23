// What each instruction set implements for observations. Callers use encoding.h.
#pragma once

#include <cstdint>

#include "movegen/kernel.h"

namespace bf {

struct BatchKernel {
    // One byte for each square, in the order a1, b1, ..., a2.
    void (*plane)(const Bitboard& cells, std::uint8_t* out);
    // One bit or one byte for each action. `on_board` holds, for each orientation, the squares
    // where it can start without crossing an edge, with no guard cells between the rows.
    void (*packed_mask)(const Mover&, const Bitboard* on_board, std::uint8_t* out);
    void (*dense_mask)(const Mover&, const Bitboard* on_board, std::uint8_t* out);
};

struct BatchKernels {
    BatchKernel small;
    BatchKernel large;
};

BF_DECLARE_KERNELS(BatchKernels, kBatchKernels)

}  // namespace bf
