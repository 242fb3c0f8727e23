#include "rivals/playouts.h"

#include <algorithm>

#include "rivals/instinct.h"
#include "rules/legality.h"

namespace bf {
namespace {

constexpr int kMostBlocked = 4;
// Among moves that block equally, the odds of each size.
constexpr std::array<int, kMaxPieceSize + 1> kSizeOdds = {0, 1, 5, 25, 125, 625};
// Until it has placed this many, a colour does not block with less than four squares.
constexpr int kEarlyPieces = 7;

// A random move with a piece of the largest size that fits, or kNoMove.
Move largest_move(const Position& pos, Random& random) {
    const Color color = pos.turn();
    PieceSet tried = 0;
    for (const int size : {5, 4, 1}) {
        const PieceSet pieces = pos.hand(color) & pieces_from_size(size) & ~tried;
        tried |= pieces;
        if (pieces == 0) continue;
        const Mover some{pos.free(color), pos.anchors(color), pieces};
        const Move move = move_kernel(pos).pick(some, random.next());
        if (move != kNoMove) return move;
    }
    return kNoMove;
}

}  // namespace

Move& Playouts::reply(Color color, std::span<const Turn> line, int depth) {
    std::uint64_t key = color + 1;
    for (const Turn turn : line.last(depth)) key = key << 16 | turn.move.bits;
    return replies_[mix(key) >> (64 - kReplyBits)];
}

// One of the moves that cover the most of the rivals' new ground, or kNoMove.
Move Playouts::block(const Position& pos, Random& random) {
    const Color color = pos.turn();
    const Bitboard targets = new_ground(pos) & pos.free(color);
    if (!targets.any()) return kNoMove;
    const PieceSet pieces =
        pos.hand(color) & pieces_from_size(pos.pieces_placed(color) < kEarlyPieces ? 4 : 1);
    const std::span<Move> moves = moves_.covering(pos, pieces, targets);
    if (moves.empty()) return kNoMove;

    int most = 0;
    int count = 0;
    int odds = 0;
    for (const Move move : moves) {
        int blocked = 0;
        for (const Point square : kShapes[move.orientation()]) {
            blocked += targets.test(move.origin() + pos.geometry().offset(square)) ? 1 : 0;
        }
        blocked = std::min(blocked, kMostBlocked);
        if (blocked < most) continue;
        if (blocked > most) count = odds = 0;
        most = blocked;
        moves[count++] = move;
        odds += kSizeOdds[size_of(move)];
    }
    const Move* chosen = moves.data();
    for (int rest = random.below(odds); (rest -= kSizeOdds[size_of(*chosen)]) >= 0;) ++chosen;
    return *chosen;
}

Move Playouts::choose(const Position& pos, std::span<const Turn> line, Random& random) {
    for (int depth = std::min(2, static_cast<int>(line.size())); depth > 0; --depth) {
        const Move known = reply(pos.turn(), line, depth);
        if (known != kNoMove && has(pos.hand(pos.turn()), piece_of(known)) &&
            is_legal(pos, pos.turn(), known))
            return known;
    }
    const Move blocking = block(pos, random);
    return blocking != kNoMove ? blocking : largest_move(pos, random);
}

void Playouts::finish(Position& pos, std::vector<Turn>& line, Random& random) {
    while (!pos.over()) {
        const Color color = pos.turn();
        const Move move = pos.retired(color) ? kNoMove : choose(pos, line, random);
        if (move == kNoMove) {
            pos.skip();
        } else {
            line.push_back({color, move});
            pos.place(color, move);
        }
    }
}

void Playouts::learn(const VariantInfo& info, std::span<const Turn> line,
                     const PerSide<bool>& won) {
    for (int i = 1; i < std::ssize(line); ++i) {
        const auto [color, move] = line[i];
        if (info.side_of[color] == kNoSide) continue;
        for (int depth = 1; depth <= std::min(i, 2); ++depth) {
            Move& known = reply(color, line.first(i), depth);
            if (won[info.side_of[color]]) {
                known = move;
            } else if (known == move) {
                known = kNoMove;
            }
        }
    }
}

}  // namespace bf
