// Errors, names and moves.
#include <cstdio>
#include <new>

#include "c/border.h"
#include "engine/shipped.h"

namespace bf::c {
namespace {

// Plain arrays, so that reporting an error needs no memory.
thread_local std::array<char, 512> last_message{};
thread_local const char* last_rule = "";

bf_status note(bf_status status, const char* message, const char* rule = "") {
    std::snprintf(last_message.data(), last_message.size(), "%s", message);
    last_rule = rule;
    return status;
}

bool is_variant(int variant) { return variant >= 0 && variant < std::ssize(kVariants); }

Point checked_point(int x, int y) {
    constexpr int kFarthest = 1000;  // Just as much off the board, and safe to add to.
    return {std::clamp(x, -kFarthest, kFarthest), std::clamp(y, -kFarthest, kFarthest)};
}

}  // namespace

bf_status failure() noexcept {
    try {
        throw;
    } catch (const Refusal& error) {
        return note(error.status, error.what());
    } catch (const InvalidMove& error) {
        return note(BF_INVALID_MOVE, error.what());
    } catch (const IllegalMove& error) {
        return note(BF_ILLEGAL_MOVE, error.what(), error.rule);
    } catch (const std::invalid_argument& error) {
        return note(BF_BAD_ARGUMENT, error.what());
    } catch (const std::bad_alloc&) {
        return note(BF_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return note(BF_FAILED, error.what());
    } catch (...) {
        return note(BF_FAILED, "unknown failure");
    }
}

bf_move to_c(Placement placement, int color) {
    static const auto poses = [] {
        std::array<Pose, kOrientations> all;
        for (int i = 0; i < kOrientations; ++i) all[i] = Pose::of(i);
        return all;
    }();
    const Shape& shape = kShapes[placement.orientation];
    const Pose pose = poses[placement.orientation];
    const int orientation = placement.orientation - kShapes.first[shape.piece];
    bf_move move = {color,      shape.piece, orientation, pose.turns, pose.flipped ? 1 : 0,
                    shape.size, {},          {}};
    for (int i = 0; i < shape.size; ++i) {
        move.cells[i][0] = placement.origin.x + shape.squares[i].x;
        move.cells[i][1] = placement.origin.y + shape.squares[i].y;
    }
    write_move(placement).copy(move.text, sizeof move.text - 1);
    return move;
}

}  // namespace bf::c

using namespace bf;
using namespace bf::c;

const char* bf_error() { return last_message.data(); }
const char* bf_broken_rule() { return last_rule; }
const char* bf_version() { return BF_VERSION; }

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): all these names are literals.
const char* bf_kernel() { return kernel_name().data(); }
const char* bf_piece_name(int piece) {
    return piece >= 0 && piece < kPieces ? kPieceNames[piece].data() : nullptr;
}
const char* bf_variant_name(int variant) {
    return is_variant(variant) ? kVariants[variant].name.data() : nullptr;
}
const char* bf_network_name(int variant) {
    return is_variant(variant) ? network_name(static_cast<Variant>(variant)).data() : nullptr;
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

bf_status bf_move_from_text(const char* text, bf_move* move) {
    return guarded([&] { given(move, "move") = to_c(read_move(text_at(text, "text")), BF_NONE); });
}

bf_status bf_move_from_cells(const int32_t* cells, size_t count, bf_move* move) {
    return guarded([&] {
        given(cells, "cells");
        std::vector<Point> squares;
        // One more than a piece has is enough to refuse them.
        for (std::size_t i = 0; i < std::min<std::size_t>(count, kMaxPieceSize + 1); ++i) {
            squares.push_back(checked_point(cells[2 * i], cells[2 * i + 1]));
        }
        given(move, "move") = to_c(Placement::covering(squares), BF_NONE);
    });
}

bf_status bf_move_from_piece(int piece, int rotation, int flipped, int x, int y, bf_move* move) {
    return guarded([&] {
        if (bf_piece_name(piece) == nullptr)
            throw std::invalid_argument("piece must be from 0 to 20");
        const int orientation = Pose{rotation, flipped != 0}.orientation_of(Piece(piece));
        const int left = std::ranges::min(kShapes[orientation], {}, &Point::x).x;
        given(move, "move") =
            to_c(Placement::at(orientation, checked_point(x, y) - Point{left, 0}), BF_NONE);
    });
}
