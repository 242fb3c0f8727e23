// How squares map to cells on each of the two boards.
//
// Rows lie end to end with one guard cell between them, after one guard row. A piece is connected,
// so one that crosses an edge of the board covers a guard; and every neighbour of a square is a
// valid cell, so no code checks bounds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "rules/bitboard.h"
#include "rules/pieces.h"

namespace bf {

inline constexpr int kSmallBoard = 14;
inline constexpr int kLargeBoard = 20;
inline constexpr int kMostSquares = kLargeBoard * kLargeBoard;

// The cells that an orientation covers and those that it touches.
struct Footprint {
    enum Part : std::uint8_t { kBody, kCorners, kEdges, kParts };
    static constexpr int kWords = 3;
    static constexpr int kLongest = 24;

    // Bit 0 is the cell below and left of the origin.
    std::array<std::array<std::uint64_t, kWords>, kParts> masks{};
    // The same cells as `part * kCells + offset`, padded with `kParts * kCells`.
    std::array<std::int16_t, kLongest> taps{};
};

[[nodiscard]] constexpr Footprint::Part relation(const Shape& shape, Point point) {
    Footprint::Part part = Footprint::kParts;
    for (const Point square : shape) {
        const Point step = square - point;
        const int distance = step.x * step.x + step.y * step.y;
        if (distance == 0) return Footprint::kBody;
        if (distance == 1) part = Footprint::kEdges;
        if (distance == 2 && part != Footprint::kEdges) part = Footprint::kCorners;
    }
    return part;
}

[[nodiscard]] constexpr Footprint footprint_of(const Shape& shape, int stride) {
    Footprint footprint;
    footprint.taps.fill(Footprint::kParts * kCells);
    int taps = 0;
    for (int y = -1; y <= kMaxPieceSize; ++y) {
        for (int x = -kMaxPieceSize; x <= kMaxPieceSize; ++x) {
            const Footprint::Part part = relation(shape, {x, y});
            if (part == Footprint::kParts) continue;
            const int offset = y * stride + x;
            const int bit = offset + stride + 1;
            footprint.masks[part].at(bit / 64) |= std::uint64_t{1} << bit % 64;
            footprint.taps.at(taps++) = static_cast<std::int16_t>(part * kCells + offset);
        }
    }
    return footprint;
}

struct Geometry {
    int size;
    int stride;
    Bitboard squares{};
    std::array<Footprint, kOrientations> footprints{};

    explicit Geometry(int board_size);

    [[nodiscard]] int offset(Point step) const { return step.y * stride + step.x; }
    [[nodiscard]] Cell cell(Point point) const { return Cell(offset(point + Point{1, 1})); }
    [[nodiscard]] Point point(Cell cell) const { return {cell % stride - 1, cell / stride - 1}; }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= 0 && point.x < size && point.y >= 0 && point.y < size;
    }
    // The cells of one part of a move's footprint. Corners and edges may include guards.
    [[nodiscard]] Bitboard cells(Move move, Footprint::Part part) const;
    [[nodiscard]] Bitboard body(Move move) const { return cells(move, Footprint::kBody); }
    [[nodiscard]] Bitboard edge_neighbours(const Bitboard& cells) const {
        return cells.either_way(1) | cells.either_way(stride);
    }
    // From the middle of the board to the nearest square of the move.
    [[nodiscard]] float distance_to_centre(Move move) const;

    // The move, if the orientation lies within the board with its first square there.
    [[nodiscard]] std::optional<Move> move(int orientation, Point origin) const;

    [[nodiscard]] Point transformed(Point point, int symmetry) const;
    [[nodiscard]] Move transformed(Move move, int symmetry) const;
    [[nodiscard]] Bitboard transformed(const Bitboard& cells, int symmetry) const;
};

[[nodiscard]] const Geometry& geometry_of(int board_size);

}  // namespace bf
