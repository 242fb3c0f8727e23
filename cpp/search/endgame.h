// Exact play to the end of the game, by alpha-beta.
//
// The side to move at the root maximises first the number of sides that it outscores, less those
// that outscore it, and then its margin. All other sides together minimise that. With two sides
// this is perfect play; with more it is what the mover can guarantee.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "movegen/moves.h"
#include "search/block.h"

namespace bf {

struct SolvedMove {
    int value;
    std::vector<Move> line;  // To the end of the game.
    PerColor<int> scores;
};

struct Solved {
    std::vector<SolvedMove> moves;  // Empty unless the solver finished.
    std::uint64_t nodes = 0;        // Its effort, in simulations of the tree search.
};

class Endgame {
  public:
    // Told the number of nodes so far; returns whether to give up.
    using GiveUp = std::function<bool(std::uint64_t)>;

    explicit Endgame(std::size_t table_bytes) : table_(table_bytes) {}

    // The best `top` of `moves`, best first, or nothing after giving up.
    std::vector<SolvedMove> solve(const Position& pos, std::span<const Move> moves, int top,
                                  const GiveUp& give_up);
    // Empties the table, so that the next solve does not depend on earlier ones.
    void forget() { ++generation_; }
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  private:
    struct Entry {
        std::uint64_t key;
        std::int16_t lower;
        std::int16_t upper;
        Move move;
        std::uint16_t generation;
    };
    // What each colour can still achieve.
    struct Outlook {
        PerColor<int> least;
        PerColor<int> most;
        Bitboard contested;  // Squares that colours other than the mover reach.
        Move forced;         // The mover's best move, if nothing else can touch its region.
    };
    struct OrderedMove {
        int rank;
        Move move;
    };

    int search(const Position& pos, int alpha, int beta);
    Outlook survey(const Position& pos);
    Entry alone(const Position& pos, Color color, const Reach& region);
    std::size_t push_moves(const Position& pos, Color color, const Bitboard& contested, Move first);
    void follow(Position pos, SolvedMove& solved);

    [[nodiscard]] int value(const Position& pos, const PerColor<int>& ours,
                            const PerColor<int>& theirs) const;
    [[nodiscard]] Entry recall(std::uint64_t key) const;
    bool spend();

    Block<Entry> table_;
    MoveList moves_;
    std::vector<OrderedMove> stack_;
    const GiveUp* give_up_ = nullptr;
    std::uint64_t nodes_ = 0;
    std::uint16_t generation_ = 1;
    Side side_{};
    bool given_up_ = false;
};

}  // namespace bf
