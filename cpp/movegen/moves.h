// Legal moves, and whose turn they leave.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "movegen/kernel.h"
#include "rules/position.h"
#include "rules/random.h"

namespace bf {

[[nodiscard]] inline const MoveKernel& move_kernel(const Position& pos) {
    const MoveKernels& kernels = BF_ACTIVE_KERNEL(kMoveKernels);
    return pos.large() ? kernels.large : kernels.small;
}

[[nodiscard]] inline Mover mover(const Position& pos, Color color) {
    return {pos.free(color), pos.anchors(color), pos.hand(color)};
}

[[nodiscard]] inline bool can_move(const Position& pos, Color color) {
    return !pos.retired(color) && move_kernel(pos).can_move(mover(pos, color));
}

[[nodiscard]] inline int count_moves(const Position& pos, Color color) {
    return move_kernel(pos).count(mover(pos, color));
}

// A uniformly random move of the colour to move, or kNoMove.
[[nodiscard]] inline Move random_move(const Position& pos, Random& random) {
    return move_kernel(pos).pick(mover(pos, pos.turn()), random.next());
}

// What `color` could cover within `moves` moves if nobody interfered. Exact for one move. Beyond
// that it is an upper bound, because the pieces on the way neither leave the hand nor block.
[[nodiscard]] inline Reach reach(const Position& pos, Color color, int moves = kCells) {
    return move_kernel(pos).reach(mover(pos, color), moves);
}

// Passes the turn on until a colour can move or the game is over.
inline void skip_blocked(Position& pos) {
    while (!pos.over() && !can_move(pos, pos.turn())) pos.skip();
}

// Gives the turn to `color`, or to the next colour that can move.
inline void hand_turn(Position& pos, Color color) {
    pos.set_turn(color);
    skip_blocked(pos);
}

// Makes a legal move of the colour to move.
inline void play(Position& pos, Move move) {
    pos.place(pos.turn(), move);
    skip_blocked(pos);
}

[[nodiscard]] inline Position after(const Position& pos, Move move) {
    Position child = pos;
    play(child, move);
    return child;
}

// Room for the moves of any position, to be reused. They come by orientation, then by origin.
class MoveList {
  public:
    std::span<Move> generate(const Position& pos, Color color) {
        const int count = move_kernel(pos).list(mover(pos, color), moves_.get());
        return {moves_.get(), static_cast<std::size_t>(count)};
    }
    std::span<Move> generate(const Position& pos) { return generate(pos, pos.turn()); }
    // Those of the mover's moves with these pieces that cover one of `targets`.
    std::span<Move> covering(const Position& pos, PieceSet pieces, const Bitboard& targets) {
        const Mover some{pos.free(pos.turn()), pos.anchors(pos.turn()), pieces};
        const int count = move_kernel(pos).list_covering(some, targets, moves_.get());
        return {moves_.get(), static_cast<std::size_t>(count)};
    }

  private:
    std::unique_ptr<Move[]> moves_{new Move[kMaxMoves + kListSlack]};
};

}  // namespace bf
