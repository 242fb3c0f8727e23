// What each instruction set implements for move generation. Callers use moves.h.
#pragma once

#include <cstdint>

#include "rules/bitboard.h"
#include "simd/isa.h"

namespace bf {

// Everything that decides where a colour can move.
struct Mover {
    const Bitboard& free;
    const Bitboard& anchors;
    PieceSet hand;
};

// Squares that can be covered, and the pieces that can do so.
struct Reach {
    Bitboard squares;
    PieceSet pieces;
};

// The listing kernel writes up to this many entries past the last move.
inline constexpr int kListSlack = 8;

struct MoveKernel {
    bool (*can_move)(const Mover&);
    int (*count)(const Mover&);
    int (*list)(const Mover&, Move* moves);
    // Only the moves that cover one of `targets`.
    int (*list_covering)(const Mover&, const Bitboard& targets, Move* moves);
    Move (*pick)(const Mover&, std::uint64_t random_bits);
    void (*origins)(const Mover&, Bitboard* by_orientation);
    Reach (*reach)(const Mover&, int moves);
};

struct MoveKernels {
    MoveKernel small;
    MoveKernel large;
};

BF_DECLARE_KERNELS(MoveKernels, kMoveKernels)

}  // namespace bf
