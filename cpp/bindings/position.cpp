// Positions are immutable in Python, so a search can never see one change.
#include <algorithm>
#include <optional>
#include <string>

#include "bindings/bindings.h"
#include "movegen/chains.h"
#include "movegen/moves.h"
#include "rules/scoring.h"

namespace bf::bindings {
namespace {

std::optional<std::string> why_illegal(const Position& pos, int color, int code, bool strict) {
    const auto error = objection(pos, checked_color(pos, color), decode(code), strict);
    return error ? std::optional<std::string>(error->what()) : std::nullopt;
}

Position with_turn(Position pos, int color) {
    hand_turn(pos, checked_color(pos, color));
    return pos;
}

Position placed(Position pos, int color, int code, bool strict) {
    const Color mover = checked_color(pos, color);
    pos.place(mover, legal_move(pos, mover, decode(code), strict));
    return with_turn(pos, pos.turn());
}

Position initial(int variant, int scoring, int start) {
    const auto within = [](int index, const auto& table) {
        if (index < 0 || index >= std::ssize(table)) throw py::value_error("unknown rules");
        return index;
    };
    return Position({static_cast<Variant>(within(variant, kVariants)),
                     static_cast<Scoring>(within(scoring, kScoringNames)),
                     static_cast<Start>(within(start, kStartNames))});
}

// One byte for each square, in the order a1, b1, ..., a2.
py::bytes mask(const Position& pos, const Bitboard& cells) {
    const Geometry& geometry = pos.geometry();
    std::string bytes;
    geometry.squares.for_each([&](Cell cell) { bytes += cells.test(cell) ? '\1' : '\0'; });
    return bytes;
}

std::vector<int> pieces_in(PieceSet set, PieceSet doubles) {
    std::vector<int> pieces;
    for (Piece piece{}; piece < kPieces; ++piece) {
        if (has(set, piece)) pieces.insert(pieces.end(), has(doubles, piece) ? 2 : 1, piece);
    }
    return pieces;
}

// The squares, the pieces, and whether they are exact and no upper bound.
py::tuple prospects(const Position& pos, Color color) {
    const std::optional<Reach> exact = exact_reach(pos, color);
    const auto moves = static_cast<int>(pieces_in(pos.hand(color), pos.doubles(color)).size());
    const Reach found = exact ? *exact : reach(pos, color, moves);
    return py::make_tuple(mask(pos, found.squares), pieces_in(found.pieces, 0), exact.has_value());
}

Bitboard open_corners(const Position& pos, Color color) {
    return pos.anchors(color) & reach(pos, color, 1).squares;
}

// Wraps a query so that its colour argument is checked.
template <class Query>
auto by_color(Query query) {
    return [query](const Position& pos, int color) {
        return std::invoke(query, pos, checked_color(pos, color));
    };
}

template <class Query>
auto mask_by_color(Query query) {
    return by_color([query](const Position& pos, Color color) {
        return mask(pos, std::invoke(query, pos, color));
    });
}

}  // namespace

void bind_position(py::module_& module) {
    py::class_<Position>(module, "Position")
        .def(py::init(&initial))
        .def("__eq__", &Position::operator==, py::is_operator())
        .def("key", &Position::key)
        .def("turn", [](const Position& pos) { return int{pos.turn()}; })
        .def("over", &Position::over)
        .def("side_to_move", [](const Position& pos) { return int{pos.side_to_move()}; })
        .def("player", by_color(&Position::player))
        .def("squares_left", by_color(&Position::squares_left))
        .def("cells", mask_by_color(&Position::cells))
        .def("free", mask_by_color(&Position::free))
        .def("anchors", mask_by_color(&Position::anchors))
        .def("count", by_color(&count_moves))
        .def("hand", by_color([](const Position& pos, Color color) {
                 return pieces_in(pos.hand(color), pos.doubles(color));
             }))
        .def("moves", by_color([](const Position& pos, Color color) {
                 return encode(pos, MoveList().generate(pos, color));
             }))
        .def("reach", by_color(&prospects))
        .def("within",
             [](const Position& pos, int color, int moves) {
                 const Reach found = reach(pos, checked_color(pos, color), moves);
                 return py::make_tuple(mask(pos, found.squares), pieces_in(found.pieces, 0));
             })
        .def("open_corners", mask_by_color(&open_corners))
        .def("scores", [](const Position& pos) { return first(scores(pos), pos.colors()); })
        .def("side_scores",
             [](const Position& pos) {
                 return first(side_totals(pos.info(), scores(pos)), pos.info().sides);
             })
        .def("leaders",
             [](const Position& pos) {
                 return first(leaders(pos.info(), scores(pos)), pos.info().sides);
             })
        .def("objection", &why_illegal)
        .def("placed", &placed)
        .def("with_turn", &with_turn);
}

int encode(Placement placement) {
    return Move::at(placement.orientation, geometry_of(kLargeBoard).cell(placement.origin)).bits;
}

int encode(const Position& pos, Move move) {
    return pos.large() ? move.bits : encode(Placement::of(pos, move));
}

Turns encode(const Position& pos, std::span<const Turn> turns) {
    Turns pairs;
    for (const auto [color, move] : turns) pairs.emplace_back(color, encode(pos, move));
    return pairs;
}

std::vector<int> encode(const Position& pos, std::span<const Move> moves) {
    std::vector<int> codes;
    codes.reserve(moves.size());
    for (const Move move : moves) codes.push_back(encode(pos, move));
    return codes;
}

Placement decode(int code) {
    if (code < 0 || code >= kOrientations * kCells) throw py::value_error("not a move");
    const Move move{static_cast<std::uint16_t>(code)};
    return {move.orientation(), geometry_of(kLargeBoard).point(move.origin())};
}

History history_of(const Position& start, const Turns& turns, int turn) {
    History history{start, {}, checked_color(start, turn)};
    Position pos = start;
    for (const auto& [color, code] : turns) {
        const Color mover = checked_color(pos, color);
        history.turns.push_back({mover, legal_move(pos, mover, decode(code), false)});
        pos.place(mover, history.turns.back().move);
    }
    return history;
}

const Position& one_variant(const std::vector<Position>& positions) {
    const auto differs = [&](const Position& pos) { return &pos.info() != &positions[0].info(); };
    if (positions.empty() || std::ranges::any_of(positions, differs)) {
        throw py::value_error("give at least one board, and all of one variant");
    }
    return positions[0];
}

Color checked_color(const Position& pos, int color) {
    if (color < 0 || color >= pos.colors()) throw py::value_error("no such colour");
    return Color(color);
}

}  // namespace bf::bindings
