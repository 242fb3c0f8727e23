#include "rules/geometry.h"

#include <algorithm>
#include <cstdlib>

namespace bf {
namespace {

Footprint::Part relation(const Shape& shape, Point point) {
    Footprint::Part part = Footprint::kParts;
    for (const Point square : shape) {
        const int dx = std::abs(square.x - point.x);
        const int dy = std::abs(square.y - point.y);
        if (dx + dy == 0) return Footprint::kBody;
        if (dx + dy == 1) part = Footprint::kEdges;
        if (dx == 1 && dy == 1 && part != Footprint::kEdges) part = Footprint::kCorners;
    }
    return part;
}

Footprint footprint_of(const Shape& shape, int stride) {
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

}  // namespace

Geometry::Geometry(int board_size) : size(board_size), stride(board_size + 1) {
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) squares.set(cell({x, y}));
    }
    for (int o = 0; o < kOrientations; ++o) footprints[o] = footprint_of(kShapes[o], stride);
}

Bitboard Geometry::body(Move move) const {
    Bitboard cells{};
    for (const Point square : kShapes[move.orientation()])
        cells.set(move.origin() + offset(square));
    return cells;
}

std::optional<Move> Geometry::move(int orientation, Point origin) const {
    for (const Point square : kShapes[orientation]) {
        if (!contains(origin + square)) return std::nullopt;
    }
    return Move::at(orientation, cell(origin));
}

Point Geometry::transformed(Point point, int symmetry) const {
    const Point far = transform({size - 1, size - 1}, symmetry);
    return transform(point, symmetry) - Point{std::min(far.x, 0), std::min(far.y, 0)};
}

Move Geometry::transformed(Move move, int symmetry) const {
    const Shape& shape = kShapes[move.orientation()];
    const Shape image = shape.transformed(symmetry);
    int orientation = kShapes.first[shape.piece];
    while (kShapes[orientation] != image) ++orientation;
    Point origin{size, size};
    for (const Point square : shape) {
        origin = std::min(origin, transformed(point(move.origin()) + square, symmetry));
    }
    return Move::at(orientation, cell(origin));
}

const Geometry& geometry_of(int board_size) {
    static const Geometry small(kSmallBoard);
    static const Geometry large(kLargeBoard);
    return board_size == kSmallBoard ? small : large;
}

}  // namespace bf
