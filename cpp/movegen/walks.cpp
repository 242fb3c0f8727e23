#include "movegen/walks.h"

#include <vector>

#include "movegen/moves.h"

namespace bf {
namespace {

// `pos` may still have a blocked colour to move.
std::uint64_t count_leaves(Position& pos, std::span<MoveList> lists,
                           const std::function<void()>& poll) {
    if (lists.empty()) {
        for (; !pos.over(); pos.skip()) {
            if (const int count = count_moves(pos, pos.turn()); count != 0) return count;
        }
        return 0;
    }
    poll();
    skip_blocked(pos);
    std::uint64_t leaves = 0;
    for (const Move move : lists.front().generate(pos)) {
        Position child = pos;
        child.place(pos.turn(), move);
        leaves += count_leaves(child, lists.subspan(1), poll);
    }
    return leaves;
}

}  // namespace

std::uint64_t perft(const Position& pos, int depth, const std::function<void()>& poll) {
    if (depth == 0) return 1;
    if (depth > kMaxColors * kPieces) return 0;
    std::vector<MoveList> lists(depth - 1);
    Position root = pos;
    return count_leaves(root, lists, poll);
}

void play_out(Position& pos, Random& random) {
    while (!pos.over()) {
        const Move move = pos.retired(pos.turn()) ? kNoMove : random_move(pos, random);
        if (move == kNoMove) {
            pos.skip();
        } else {
            pos.place(pos.turn(), move);
        }
    }
}

}  // namespace bf
