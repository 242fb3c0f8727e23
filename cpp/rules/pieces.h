// The 21 pieces and their 91 orientations, independent of any board.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "rules/types.h"

namespace bf {

// Smallest first, under Pentobi's names.
inline constexpr std::array<std::string_view, kPieces> kPieceNames = {
    "1",  "2", "I3", "V3", "I4", "L4", "T4", "Z4", "O", "F", "I5",
    "L5", "N", "P",  "T5", "U",  "V5", "W",  "X",  "Y", "Z5"};
inline constexpr Piece kMonomino{0};
inline constexpr Piece kFirstTetromino{4};
inline constexpr Piece kFirstPentomino{9};
inline constexpr int kMaxPieceSize = 5;

struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    // The order of notation: a1, b1, ..., a2.
    friend constexpr bool operator<(Point a, Point b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

inline constexpr int kSymmetries = 8;
inline constexpr std::array kQuarterTurns = {0, 5, 3, 6};  // Clockwise.

// Bit 0 of `symmetry` negates x, bit 1 negates y, and then bit 2 swaps the two.
[[nodiscard]] constexpr Point transform(Point point, int symmetry) {
    const int x = (symmetry & 1) != 0 ? -point.x : point.x;
    const int y = (symmetry & 2) != 0 ? -point.y : point.y;
    return (symmetry & 4) != 0 ? Point{y, x} : Point{x, y};
}

// An orientation: its squares in notation order, relative to the first.
struct Shape {
    Piece piece{};
    int size = 0;
    std::array<Point, kMaxPieceSize> squares{};

    [[nodiscard]] constexpr const Point* begin() const { return squares.data(); }
    [[nodiscard]] constexpr const Point* end() const { return squares.data() + size; }
    [[nodiscard]] constexpr bool covers(Point point) const {
        return std::find(begin(), end(), point) != end();
    }
    [[nodiscard]] constexpr Shape transformed(int symmetry) const {
        Shape result = *this;
        auto& points = result.squares;
        for (int i = 0; i < size; ++i) {
            points[i] = transform(squares[i], symmetry);
            for (int j = i; j > 0 && points[j] < points[j - 1]; --j) {
                std::swap(points[j], points[j - 1]);
            }
        }
        for (int i = size - 1; i >= 0; --i) points[i] = points[i] - points[0];
        return result;
    }
    friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

struct ShapeTable {
    std::array<Shape, kOrientations> shapes{};
    std::array<int, kPieces + 1> first{};  // Piece p owns orientations first[p] to first[p + 1].

    [[nodiscard]] constexpr const Shape& operator[](int orientation) const {
        return shapes[orientation];
    }
};

inline constexpr ShapeTable kShapes = [] {
    constexpr std::array<std::string_view, kPieces> kDrawings = {
        "#",         "##",      "###",       "##/#",       "####",      "###/#",    "###/.#",
        ".##/##",    "##/##",   ".#/##/.##", "#####",      "####/#",    "###/..##", "###/##",
        ".#/.#/###", "###/#.#", "###/#/#",   "##/.##/..#", ".#/###/.#", "####/.#",  ".##/.#/##"};
    ShapeTable table;
    int count = 0;
    for (Piece piece{}; piece < kPieces; ++piece) {
        Shape drawn{.piece = piece};
        Point pen;
        for (const char mark : kDrawings[piece]) {
            if (mark == '#') drawn.squares[drawn.size++] = pen;
            pen = mark == '/' ? Point{0, pen.y + 1} : Point{pen.x + 1, pen.y};
        }
        for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
            const Shape shape = drawn.transformed(symmetry);
            const auto known = table.shapes.begin() + count;
            if (std::find(table.shapes.begin() + table.first[piece], known, shape) == known) {
                table.shapes[count++] = shape;
            }
        }
        table.first[piece + 1] = count;
    }
    return table;
}();
static_assert(kShapes.first[kPieces] == kOrientations);

// How an orientation comes from its piece's first: mirrored left to right if `flipped`, and then
// given `turns` quarter turns clockwise.
struct Pose {
    int turns = 0;
    bool flipped = false;

    [[nodiscard]] constexpr int orientation_of(Piece piece) const {
        constexpr int kMirror = 1;
        Shape shape = kShapes[kShapes.first[piece]].transformed(flipped ? kMirror : 0);
        shape = shape.transformed(kQuarterTurns[turns & 3]);
        return static_cast<int>(std::ranges::find(kShapes.shapes, shape) - kShapes.shapes.begin());
    }
    // The simplest of those that give it.
    [[nodiscard]] static constexpr Pose of(int orientation) {
        Pose pose;
        while (pose.orientation_of(kShapes[orientation].piece) != orientation) {
            pose = pose.turns == 3 ? Pose{0, true} : Pose{pose.turns + 1, pose.flipped};
        }
        return pose;
    }
};

[[nodiscard]] constexpr int piece_size(Piece piece) { return kShapes[kShapes.first[piece]].size; }
// The pieces with at least `size` squares, which is from 1 to 5.
[[nodiscard]] constexpr PieceSet pieces_from_size(int size) {
    constexpr std::array<int, kMaxPieceSize> kFirst = {0, 1, 2, kFirstTetromino, kFirstPentomino};
    return ((1U << kPieces) - 1) >> kFirst[size - 1] << kFirst[size - 1];
}
[[nodiscard]] constexpr int total_size(PieceSet pieces) {
    int total = 0;
    for (; pieces != 0; pieces &= pieces - 1) total += piece_size(smallest_piece(pieces));
    return total;
}
[[nodiscard]] constexpr Piece piece_of(Move move) { return kShapes[move.orientation()].piece; }
[[nodiscard]] constexpr int size_of(Move move) { return kShapes[move.orientation()].size; }

}  // namespace bf
