#include "rules/geometry.h"

#include <algorithm>
#include <cmath>

namespace bf {

Geometry::Geometry(int board_size) : size(board_size), stride(board_size + 1) {
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) squares.set(cell({x, y}));
    }
    for (int o = 0; o < kOrientations; ++o) footprints[o] = footprint_of(kShapes[o], stride);
}

Bitboard Geometry::cells(Move move, Footprint::Part part) const {
    const auto& mask = footprints[move.orientation()].masks[part];
    const int base = move.origin() - stride - 1;
    const int shift = base & 63;
    Bitboard found{};
    for (int i = 0; i < std::min(Footprint::kWords, Bitboard::kWords - (base >> 6)); ++i) {
        found.words[(base >> 6) + i] =
            mask[i] << shift | (i > 0 ? mask[i - 1] >> 1 >> (63 - shift) : 0);
    }
    return found;
}

float Geometry::distance_to_centre(Move move) const {
    int nearest = 2 * size * size;
    for (const Point square : kShapes[move.orientation()]) {
        const Point at = point(move.origin()) + square;
        const Point twice = at + at - Point{size - 1, size - 1};
        nearest = std::min(nearest, twice.x * twice.x + twice.y * twice.y);
    }
    return std::sqrt(static_cast<float>(nearest)) / 2;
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

Bitboard Geometry::transformed(const Bitboard& cells, int symmetry) const {
    Bitboard image{};
    cells.for_each([&](Cell from) { image.set(cell(transformed(point(from), symmetry))); });
    return image;
}

const Geometry& geometry_of(int board_size) {
    static const Geometry small(kSmallBoard);
    static const Geometry large(kLargeBoard);
    return board_size == kSmallBoard ? small : large;
}

}  // namespace bf
