// The small values that every layer shares.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace bf {

// A number that reads as an int, so that it indexes arrays, but that nothing else turns into
// unasked. Passing a side for a colour, or a piece for a cell, does not compile.
template <class Tag>
struct Index {
    int number;

    Index() = default;
    constexpr explicit Index(int value) : number(value) {}
    constexpr operator int() const { return number; }
    constexpr Index& operator++() {
        ++number;
        return *this;
    }
};

using Color = Index<struct ColorTag>;  // From 0, in order of play.
using Side = Index<struct SideTag>;    // The colours that win or lose together.
using Piece = Index<struct PieceTag>;  // An index into kPieceNames.
using Cell = Index<struct CellTag>;    // A bit of a Bitboard; see Geometry.

// The cell that lies `offset` further on.
[[nodiscard]] constexpr Cell operator+(Cell cell, int offset) { return Cell(cell.number + offset); }

inline constexpr int kMaxColors = 4;
inline constexpr int kPieces = 21;
inline constexpr int kOrientations = 91;
inline constexpr int kCells = 512;
inline constexpr Side kNoSide{-1};
inline constexpr Color kBlue{0};
inline constexpr Color kYellow{1};
inline constexpr Color kRed{2};
inline constexpr Color kGreen{3};

// Placements on the empty large board, and so a bound on the legal moves of any position.
inline constexpr int kMaxMoves = 30433;

template <class T>
using PerColor = std::array<T, kMaxColors>;
template <class T>
using PerSide = std::array<T, kMaxColors>;

using PieceSet = std::uint32_t;
[[nodiscard]] constexpr bool has(PieceSet set, Piece piece) { return (set >> piece & 1U) != 0; }
[[nodiscard]] constexpr Piece smallest_piece(PieceSet set) { return Piece(std::countr_zero(set)); }

// Bits 15-9 hold the orientation and bits 8-0 the cell of its first square.
// Cell 0 is off the board, so zero means no move.
struct Move {
    std::uint16_t bits;

    [[nodiscard]] static constexpr Move at(int orientation, Cell origin) {
        return {static_cast<std::uint16_t>(orientation << 9 | origin)};
    }
    [[nodiscard]] constexpr int orientation() const { return bits >> 9; }
    [[nodiscard]] constexpr Cell origin() const { return Cell(bits & (kCells - 1)); }
    friend constexpr bool operator==(Move, Move) = default;
};
inline constexpr Move kNoMove{0};

struct Turn {
    Color color;
    Move move;
};

}  // namespace bf
