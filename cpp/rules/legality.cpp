#include "rules/legality.h"

namespace bf {

Violation check(const Position& pos, Color color, int orientation, Point origin) {
    const Geometry& geometry = pos.geometry();
    const Shape& shape = kShapes[orientation];
    for (const Point step : shape) {
        if (!geometry.contains(origin + step)) return {Rule::kOffBoard, origin + step};
    }
    if (!has(pos.info().pieces, shape.piece)) return {Rule::kNotInSet};
    if (!has(pos.hand(color), shape.piece)) return {Rule::kPieceUsed};
    for (const Point step : shape) {
        for (Color owner{}; owner < pos.colors(); ++owner) {
            if (pos.cells(owner).test(geometry.cell(origin + step))) {
                return {Rule::kOccupied, origin + step, owner};
            }
        }
    }
    bool anchored = false;
    for (const Point step : shape) {
        const Cell cell = geometry.cell(origin + step);
        if (!pos.free(color).test(cell)) return {Rule::kEdgeContact, origin + step};
        anchored = anchored || pos.anchors(color).test(cell);
    }
    if (anchored) return {};
    return {pos.pieces_placed(color) == 0 ? Rule::kStartSquare : Rule::kCornerContact};
}

}  // namespace bf
