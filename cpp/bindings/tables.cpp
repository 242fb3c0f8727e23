// The fixed facts of the game, so that Python repeats none of them.
#include "bindings/bindings.h"

namespace bf::bindings {
namespace {

py::list points(std::span<const Point> squares) {
    py::list list;
    for (const Point square : squares) list.append(py::make_tuple(square.x, square.y));
    return list;
}

py::list shapes() {
    py::list list;
    for (const Shape& shape : kShapes.shapes) {
        list.append(py::make_tuple(int{shape.piece}, points({shape.begin(), shape.end()})));
    }
    return list;
}

py::list variants() {
    py::list list;
    for (const VariantInfo& info : kVariants) {
        list.append(py::make_tuple(
            info.name, info.size, info.players, info.sides,
            std::vector<int>(info.side_of.begin(), info.side_of.begin() + info.colors),
            points(first(info.starts(), info.colors)), info.squares()));
    }
    return list;
}

}  // namespace

void bind_tables(py::module_& module) {
    module.attr("PIECE_NAMES") = kPieceNames;
    module.attr("SCORINGS") = kScoringNames;
    module.attr("STARTS") = kStartNames;
    module.attr("SHAPES") = shapes();
    module.attr("VARIANTS") = variants();
    module.attr("ALL_PLACED_BONUS") = kAllPlacedBonus;
    module.attr("MONOMINO_LAST_BONUS") = kMonominoLastBonus;
    module.attr("MAX_SIZE") = kLargeBoard;
}

}  // namespace bf::bindings
