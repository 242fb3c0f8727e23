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

[[nodiscard]] constexpr int piece_size(Piece piece) { return kShapes[kShapes.first[piece]].size; }
[[nodiscard]] constexpr int total_size(PieceSet pieces) {
    int total = 0;
    for (; pieces != 0; pieces &= pieces - 1) total += piece_size(smallest_piece(pieces));
    return total;
}
[[nodiscard]] constexpr Piece piece_of(Move move) { return kShapes[move.orientation()].piece; }
[[nodiscard]] constexpr int size_of(Move move) { return kShapes[move.orientation()].size; }

}  // namespace bf
