// Positions are immutable in Python, so a search can never see one change.
#include <algorithm>
#include <optional>
#include <string>

#include "bindings/bindings.h"
#include "movegen/chains.h"
#include "movegen/moves.h"
#include "rules/legality.h"
#include "rules/scoring.h"

namespace bf::bindings {
namespace {

std::string square_name(Point point) {
    return static_cast<char>('a' + point.x) + std::to_string(point.y + 1);
}

std::string start_squares(const Position& pos, Color color) {
    std::string names;
    for (Color owner{}; owner < pos.colors(); ++owner) {
        if (owner == color || pos.rules().start == Start::kAnyCorner) {
            names += (names.empty() ? "" : " or ") + square_name(pos.info().starts()[owner]);
        }
    }
    return names;
}

// Why the move may not be made. Unless `strict`, only the physically impossible is refused.
std::optional<std::string> objection(const Position& pos, int color, int code, bool strict) {
    const auto [orientation, origin] = decode(code);
    const Violation violation = check(pos, checked_color(pos, color), orientation, origin);
    if (!strict && violation.rule >= Rule::kEdgeContact) return std::nullopt;
    const std::string name(kColorNames[color]);
    const std::string piece(kPieceNames[kShapes[orientation].piece]);
    const std::string square = square_name(violation.square);
    switch (violation.rule) {
        case Rule::kOffBoard:
            return square + " is off the board";
        case Rule::kNotInSet:
            return std::string(pos.info().name) + " has no piece " + piece;
        case Rule::kPieceUsed:
            return name + " has already used the piece " + piece;
        case Rule::kOccupied:
            return square + " is already occupied by " + std::string(kColorNames[violation.owner]);
        case Rule::kEdgeContact:
            return "touches " + name + " along an edge at " + square;
        case Rule::kStartSquare:
            return name + "'s first piece must cover the start square " +
                   start_squares(pos, Color(color));
        case Rule::kCornerContact:
            return "does not touch " + name + " at a corner";
        case Rule::kNone:
            break;
    }
    return std::nullopt;
}

// The broken rule's name, and the square where it is broken if there is one.
py::tuple violation(const Position& pos, int color, int code) {
    constexpr std::array kNames = {"off-board",    "not-in-set",   "piece-used",     "occupied",
                                   "edge-contact", "start-square", "corner-contact", ""};
    const auto [orientation, origin] = decode(code);
    const Violation found = check(pos, checked_color(pos, color), orientation, origin);
    const bool local = found.rule == Rule::kOffBoard || found.rule == Rule::kOccupied ||
                       found.rule == Rule::kEdgeContact;
    return py::make_tuple(kNames.at(static_cast<int>(found.rule)),
                          local ? std::optional(square_name(found.square)) : std::nullopt);
}

Move to_move(const Position& pos, int color, int code, bool strict) {
    if (const auto reason = objection(pos, color, code, strict)) throw py::value_error(*reason);
    const auto [orientation, origin] = decode(code);
    return Move::at(orientation, pos.geometry().cell(origin));
}

Position with_turn(const Position& pos, int color) {
    Position result = pos;
    result.set_turn(checked_color(pos, color));
    skip_blocked(result);
    return result;
}

Position placed(const Position& pos, int color, int code, bool strict) {
    Position result = pos;
    result.place(checked_color(pos, color), to_move(pos, color, code, strict));
    return with_turn(result, result.turn());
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
        .def("objection", &objection)
        .def("violation", &violation)
        .def("placed", &placed)
        .def("with_turn", &with_turn);
}

int encode(const Position& pos, Move move) {
    if (pos.large()) return move.bits;
    const Point origin = pos.geometry().point(move.origin());
    return Move::at(move.orientation(), geometry_of(kLargeBoard).cell(origin)).bits;
}

std::vector<int> encode(const Position& pos, std::span<const Move> moves) {
    std::vector<int> codes;
    codes.reserve(moves.size());
    for (const Move move : moves) codes.push_back(encode(pos, move));
    return codes;
}

Decoded decode(int code) {
    if (code < 0 || code >= kOrientations * kCells) throw py::value_error("not a move");
    const Move move{static_cast<std::uint16_t>(code)};
    return {move.orientation(), geometry_of(kLargeBoard).point(move.origin())};
}

Move decode_legal(const Position& pos, int code) { return to_move(pos, pos.turn(), code, true); }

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
