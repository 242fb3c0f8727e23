#include "text/moves.h"

#include <algorithm>

#include "rules/legality.h"

namespace bf {
namespace {

constexpr std::size_t kLongestMove = 200;

bool is_digit(char character) { return character >= '0' && character <= '9'; }

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words = split(text, separators);
    std::erase(words, "");
    return words;
}

// `text` is normalised.
Placement parse_move(std::string_view text) {
    if (const auto parts = words_of(text, " /:@"); parts.size() == 3 && parts[0].size() <= 2 &&
                                                   parts[1].size() == 1 && is_digit(parts[1][0])) {
        const Piece piece = piece_named(parts[0]);
        const int count = kShapes.first[piece + 1] - kShapes.first[piece];
        const int orientation = parts[1][0] - '0';
        if (orientation >= count) {
            throw InvalidMove("orientation must be from 0 to " + std::to_string(count - 1) +
                              ", not " + std::string(parts[1]));
        }
        return Placement::at(kShapes.first[piece] + orientation, read_square(parts[2]));
    }
    std::vector<Point> squares;
    for (const std::string_view word : words_of(text, " ,")) squares.push_back(read_square(word));
    if (squares.empty()) throw InvalidMove("a move needs at least one square");
    return Placement::covering(squares);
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

IllegalMove off_board(Point square) {
    if (square.x < 0 || square.x > 'z' - 'a' || square.y < -1 || square.y >= 999) {
        return {"a square is off the board", "off-board"};
    }
    return {square_name(square) + " is off the board", "off-board", square};
}

}  // namespace

Placement Placement::covering(std::vector<Point> squares) {
    std::sort(squares.begin(), squares.end());
    for (const Point square : squares) {
        if (!geometry_of(kLargeBoard).contains(square)) throw off_board(square);
    }
    const auto relative = [&](Point square) { return square - squares.front(); };
    for (int orientation = 0; orientation < kOrientations; ++orientation) {
        if (std::ranges::equal(kShapes[orientation], squares, {}, {}, relative)) {
            return {orientation, squares.front()};
        }
    }
    throw IllegalMove("the squares do not form a piece", "not-a-piece");
}

Placement Placement::at(int orientation, Point origin) {
    for (const Point step : kShapes[orientation]) {
        if (!geometry_of(kLargeBoard).contains(origin + step)) throw off_board(origin + step);
    }
    return {orientation, origin};
}

std::string square_name(Point square) {
    return static_cast<char>('a' + square.x) + std::to_string(square.y + 1);
}

Point read_square(std::string_view text) {
    const std::string name = normalised(text);
    if (name.size() < 2 || name.size() > 4 || name[0] < 'a' || name[0] > 'z' ||
        !std::all_of(name.begin() + 1, name.end(), is_digit)) {
        throw InvalidMove(quote(text) + " is not a square such as e10");
    }
    return {name[0] - 'a', std::stoi(name.substr(1)) - 1};
}

std::string write_move(Placement placement) {
    std::string text;
    for (const Point step : kShapes[placement.orientation]) {
        text.append(text.empty() ? "" : ",").append(square_name(placement.origin + step));
    }
    return text;
}

Placement read_move(std::string_view text) {
    if (text.size() > kLongestMove) throw InvalidMove(quote(text) + " is too long to be a move");
    const std::string plain = normalised(text);
    try {
        return parse_move(plain);
    } catch (const IllegalMove& error) {
        throw IllegalMove(plain + ": " + error.what(), error.rule, error.square);
    } catch (const std::invalid_argument& error) {
        throw InvalidMove("cannot read the move " + quote(text) + ": " + error.what());
    }
}

std::optional<IllegalMove> objection(const Position& pos, Color color, Placement placement,
                                     bool strict) {
    const auto [rule, square, owner] = check(pos, color, placement.orientation, placement.origin);
    if (rule == Rule::kNone || (!strict && rule >= Rule::kEdgeContact)) return std::nullopt;
    const std::string name(kColorNames[color]);
    const std::string piece(kPieceNames[kShapes[placement.orientation].piece]);
    switch (rule) {
        case Rule::kOffBoard:
            return off_board(square);
        case Rule::kNotInSet:
            return IllegalMove(std::string(pos.info().name) + " has no piece " + piece,
                               "not-in-set");
        case Rule::kPieceUsed:
            return IllegalMove(name + " has already used the piece " + piece, "piece-used");
        case Rule::kOccupied:
            return IllegalMove(
                square_name(square) + " is already occupied by " + std::string(kColorNames[owner]),
                "occupied", square);
        case Rule::kEdgeContact:
            return IllegalMove("touches " + name + " along an edge at " + square_name(square),
                               "edge-contact", square);
        case Rule::kStartSquare:
            return IllegalMove(
                name + "'s first piece must cover the start square " + start_squares(pos, color),
                "start-square");
        default:
            return IllegalMove("does not touch " + name + " at a corner", "corner-contact");
    }
}

Move legal_move(const Position& pos, Color color, Placement placement, bool strict) {
    if (const auto error = objection(pos, color, placement, strict)) {
        throw IllegalMove(write_move(placement) + ": " + error->what(), error->rule, error->square);
    }
    return Move::at(placement.orientation, pos.geometry().cell(placement.origin));
}

}  // namespace bf
