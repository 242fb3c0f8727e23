// The small values that every layer shares.
#pragma once

#include <array>
#include <cstdint>

namespace bf {

using Color = int;  // From 0, in order of play.
using Side = int;   // The colours that win or lose together.
using Piece = int;  // An index into kPieceNames.
using Cell = int;   // A bit of a Bitboard; see Geometry.

inline constexpr int kMaxColors = 4;
inline constexpr int kPieces = 21;
inline constexpr int kOrientations = 91;
inline constexpr int kCells = 512;
inline constexpr Side kNoSide = -1;

// Placements on the empty large board, and so a bound on the legal moves of any position.
inline constexpr int kMaxMoves = 30433;

template <class T>
using PerColor = std::array<T, kMaxColors>;
template <class T>
using PerSide = std::array<T, kMaxColors>;

using PieceSet = std::uint32_t;
[[nodiscard]] constexpr bool has(PieceSet set, Piece piece) { return (set >> piece & 1U) != 0; }

// Bits 15-9 hold the orientation and bits 8-0 the cell of its first square.
// Cell 0 is off the board, so zero means no move.
struct Move {
    std::uint16_t bits;

    [[nodiscard]] static constexpr Move at(int orientation, Cell origin) {
        return {static_cast<std::uint16_t>(orientation << 9 | origin)};
    }
    [[nodiscard]] constexpr int orientation() const { return bits >> 9; }
    [[nodiscard]] constexpr Cell origin() const { return bits & (kCells - 1); }
    friend constexpr bool operator==(Move, Move) = default;
};
inline constexpr Move kNoMove{0};

}  // namespace bf
