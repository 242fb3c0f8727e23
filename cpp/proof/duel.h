// Whether the side to move can gain some number of points more than the other, by alpha-beta with
// a window of one point. Values count only what is still to come, so positions that differ in their
// scores, or in parts of the board that are finished, share an entry of the table.
#pragma once

#include "proof/packing.h"

namespace bf::proof {

template <int kWords, int kColors>
class Duel {
  public:
    using Own = Options<kWords>;
    using Place = Spot<kWords>;

    // Sides alternate with the colours.
    struct Node {
        std::array<Own, kColors> colors;
        int turn;
    };

    Duel(const Position& pos, const PerColor<Reach>& regions, BoundsTable& table, Effort& effort)
        : stack_(pos, regions),
          packer_(stack_, table, effort),
          table_(table),
          effort_(effort),
          credit_(stack_.spots()) {
        std::copy_n(stack_.at_root().begin(), kColors, root_.colors.begin());
        root_.turn = pos.turn();
    }

    // A lower bound of at least `need`, or else an upper bound below it.
    int reaches(int need) { return search(root_, need); }

    // Up to `most` of the moves with which it does, until the proof is given up.
    std::vector<Move> moves_reaching(int need, std::size_t most) {
        std::vector<Move> moves;
        push_moves(root_, table_.recall(key_of(root_)).move);
        for (std::size_t i = 0; i < order_.size() && moves.size() < most; ++i) {
            const Place& move = *order_[i].spot;
            const int found = try_move(root_, move, need);
            if (effort_.given_up()) break;
            if (found >= need) moves.push_back(move.move);
        }
        order_.clear();
        return moves;
    }

  private:
    struct Ranked {
        int rank;
        const Place* spot;
    };

    // The order of moves, in 256ths of a square. The weights were tuned on duo endings.
    static constexpr int kSquare = 256;
    static constexpr int kMostCredit = 5 * kSquare;  // For a move that has often cut a search off.
    static constexpr int kCreditMemory = 5;
    static constexpr int kLegalWeight = 10;  // Of a rival's placement, now or later.
    static constexpr int kLaterWeight = 3;

    static bool allied(int color, int other) { return (color + other) % 2 == 0; }

    static std::uint64_t key_of(const Node& node) {
        std::uint64_t sum = node.turn;
        for (const Own& own : node.colors) sum += own.key;
        return mix(sum);
    }

    static Squares<kWords> reached_by_others(const Node& node, int color) {
        Squares<kWords> squares;
        for (int other = 0; other < kColors; ++other) {
            if (other != color) squares |= node.colors[other].squares;
        }
        return squares;
    }

    // The next colour moves. Each function below answers as `reaches` does, for the side in turn.
    int hand_on(Node& node, int need) {
        node.turn = (node.turn + 1) % kColors;
        return -search(node, 1 - need);
    }

    int try_move(const Node& node, const Place& move, int need) {
        const std::uint32_t height = stack_.height();
        const Own& own = node.colors[node.turn];
        if (!effort_.spend(own.count)) return 0;
        Node child = node;
        for (int color = 0; color < kColors; ++color) {
            child.colors[color] = color == node.turn
                                      ? stack_.after(own, move)
                                      : stack_.without(node.colors[color], move.body);
        }
        const int gain = stack_.gain(own, move);
        const int found = gain + hand_on(child, need - gain);
        stack_.release(height);
        return found;
    }

    int search(const Node& node, int need) {
        std::array<int, 2> most{};
        for (int color = 0; color < kColors; ++color) {
            most[allied(color, node.turn) ? 0 : 1] += node.colors[color].most;
        }
        if (most[0] < need) return most[0];
        if (-most[1] >= need) return -most[1];
        if (const int color = loner(node); color >= 0) return without_loner(node, color, need);
        const Own& own = node.colors[node.turn];
        if (own.legal == 0) {
            Node passed = node;
            return hand_on(passed, need);
        }

        Bounds bounds = table_.recall(key_of(node));
        if (bounds.settles(need)) return bounds.answer(need);
        // The mover can hope for no more than to be left alone, while its rivals fill the areas
        // that are theirs anyway.
        const int others = most[0] - own.most - rivals_keep(node);
        int best = others + packer_.reaches(own, need - others);
        if (best >= need) best = best_move(node, need, bounds);
        if (effort_.given_up()) return 0;
        bounds.learn(best, need);
        table_.store(bounds);
        return best;
    }

    int best_move(const Node& node, int need, Bounds& bounds) {
        const std::size_t first = order_.size();
        push_moves(node, bounds.move);
        const std::size_t end = order_.size();
        int best = -kUnbounded;
        for (std::size_t i = first; i < end && best < need && !effort_.given_up(); ++i) {
            const Place& move = *order_[i].spot;
            if (const int found = try_move(node, move, need); found > best) {
                best = found;
                bounds.move = move.move;
            }
            if (best < need) continue;
            for (std::size_t tried = first; tried <= i; ++tried) {
                int& credit = credit_[stack_.number(*order_[tried].spot)];
                credit += ((tried == i ? kMostCredit : 0) - credit) / kCreditMemory;
            }
        }
        order_.resize(first);
        return best;
    }

    // Of the colours that can move and that nobody can disturb, the one with the least to do.
    static int loner(const Node& node) {
        int found = -1;
        for (int color = 0; color < kColors; ++color) {
            const Own& own = node.colors[color];
            if (own.count == 0 || own.squares.meets(reached_by_others(node, color))) continue;
            if (found < 0 || own.count < node.colors[found].count) found = color;
        }
        return found;
    }

    int without_loner(Node node, int color, int need) {
        const Own own = std::exchange(node.colors[color], {});
        const bool ours = allied(color, node.turn);
        if (reached_by_others(node, color).count() == 0) {
            return ours ? packer_.reaches(own, need) : -packer_.reaches(own, 1 - need);
        }
        const int gain = (ours ? 1 : -1) * packer_.exactly(own);
        return gain + search(node, need - gain);
    }

    int rivals_keep(const Node& node) {
        const std::uint32_t height = stack_.height();
        int sum = 0;
        for (int color = 1 - node.turn % 2; color < kColors; color += 2) {
            const Squares<kWords> contested = reached_by_others(node, color);
            sum += packer_.at_least(stack_.without(node.colors[color], contested));
        }
        stack_.release(height);
        return sum;
    }

    // For each square, how much the rivals would lose by it: more if a piece has few other places.
    [[nodiscard]] auto stakes(const Node& node) const {
        std::array<int, std::size_t{64} * kWords> stakes{};
        for (int color = 1 - node.turn % 2; color < kColors; color += 2) {
            const Own& rival = node.colors[color];
            const auto weight = [&](int i) {
                return i < rival.legal ? kLegalWeight : kLaterWeight;
            };
            std::array<int, kPieces> places{};
            for (int i = 0; i < rival.count; ++i) {
                places[smallest_piece(stack_.spot(rival, i).piece)] += weight(i);
            }
            for (int i = 0; i < rival.count; ++i) {
                const Place& spot = stack_.spot(rival, i);
                if (!spot.body.meets(node.colors[node.turn].squares)) continue;
                const int stake = kSquare * spot.size * weight(i) /
                                  (places[smallest_piece(spot.piece)] + kLegalWeight);
                spot.body.for_each([&](int square) { stakes[square] += stake; });
            }
        }
        return stakes;
    }

    // Appends the mover's moves to `order_`, likeliest first.
    void push_moves(const Node& node, Move favourite) {
        const auto at_stake = stakes(node);
        const Own& own = node.colors[node.turn];
        for (int i = 0; i < own.legal; ++i) {
            const Place& move = stack_.spot(own, i);
            int sum = 0;
            int highest = 0;
            move.body.for_each([&](int square) {
                sum += at_stake[square];
                highest = std::max(highest, at_stake[square]);
            });
            const int rank =
                kSquare * move.size + (sum + 4 * highest) / 10 + credit_[stack_.number(move)];
            order_.push_back({move.move == favourite ? kUnbounded * kSquare : rank, &move});
        }
        std::sort(order_.end() - own.legal, order_.end(), [](Ranked a, Ranked b) {
            return a.rank != b.rank ? a.rank > b.rank : a.spot < b.spot;
        });
    }

    OptionStack<kWords> stack_;
    Packer<kWords> packer_;
    BoundsTable& table_;
    Effort& effort_;
    Node root_{};
    std::vector<int> credit_;
    std::vector<Ranked> order_;
};

}  // namespace bf::proof
