// The state of a game. Copy it to undo.
#pragma once

#include <cstdint>

#include "rules/bitboard.h"
#include "rules/geometry.h"
#include "rules/variant.h"

namespace bf {

class Position {
  public:
    explicit Position(Rules rules = {});

    [[nodiscard]] Rules rules() const { return rules_; }
    [[nodiscard]] const VariantInfo& info() const { return rules_.info(); }
    [[nodiscard]] const Geometry& geometry() const { return *geometry_; }
    [[nodiscard]] int colors() const { return colors_; }
    [[nodiscard]] bool large() const { return colors_ == kMaxColors; }

    [[nodiscard]] const Bitboard& cells(Color color) const { return cells_[color]; }
    // Empty squares that share no edge with `color`.
    [[nodiscard]] const Bitboard& free(Color color) const { return free_[color]; }
    // Free squares at a corner of `color`, or its start squares before it has opened.
    [[nodiscard]] const Bitboard& anchors(Color color) const { return anchors_[color]; }

    // The anchors that the last move of `color` opened, and that it still has. They are no part of
    // the position's identity.
    [[nodiscard]] Bitboard new_anchors(Color color) const {
        if (last_[color] == kNoMove) return {};
        return geometry_->cells(last_[color], Footprint::kCorners) & anchors_[color];
    }
    [[nodiscard]] const PerColor<Move>& last_moves() const { return last_; }
    // For a position that was set up, and not played.
    void forget_last_moves() { last_ = {}; }

    [[nodiscard]] PieceSet hand(Color color) const { return hand_[color]; }
    // The pieces of which `color` still holds a second copy.
    [[nodiscard]] PieceSet doubles(Color color) const { return doubles_[color]; }
    [[nodiscard]] int pieces_placed(Color color) const { return pieces_placed_[color]; }
    [[nodiscard]] int squares_left(Color color) const { return squares_left_[color]; }
    // As advanced scoring would award it, whether or not these rules count it.
    [[nodiscard]] int bonus(Color color) const { return bonus_[color]; }
    [[nodiscard]] int score(Color color) const {
        return (rules_.counts_bonus() ? bonus_[color] : 0) - squares_left_[color];
    }

    [[nodiscard]] Color turn() const { return turn_; }
    [[nodiscard]] Color next(Color color) const { return Color((color + 1) & (colors_ - 1)); }
    // Who makes the next move of `color`.
    [[nodiscard]] int player(Color color) const {
        const VariantInfo& variant = info();
        return (variant.side_of[color] == kNoSide ? pieces_placed_[color] : color) %
               variant.players;
    }
    [[nodiscard]] Side side_to_move() const {
        const Side side = info().side_of[turn_];
        return side == kNoSide ? Side(player(turn_)) : side;
    }

    // Whether `color` has been skipped. Having no move is permanent.
    [[nodiscard]] bool retired(Color color) const { return (retired_ >> color & 1) != 0; }
    // Meaningful once blocked colours have been skipped; see movegen/moves.h.
    [[nodiscard]] bool over() const { return retired_ == (1 << colors_) - 1; }
    [[nodiscard]] std::uint64_t key() const;

    // Puts a piece from the hand on empty squares and offers the turn to the next colour.
    void place(Color color, Move move);
    void skip() {
        retired_ |= 1 << turn_;
        turn_ = next(turn_);
    }
    void set_turn(Color color) {
        turn_ = color;
        retired_ = 0;
    }

    [[nodiscard]] bool operator==(const Position& other) const;

  private:
    PerColor<Bitboard> cells_{};
    PerColor<Bitboard> free_{};
    PerColor<Bitboard> anchors_{};
    // The rest of what move generation reads shares a cache line.
    PerColor<PieceSet> hand_{};
    Rules rules_;
    int colors_;
    Color turn_{};
    int retired_ = 0;
    PerColor<PieceSet> doubles_{};
    PerColor<int> pieces_placed_{};
    PerColor<int> squares_left_{};
    PerColor<int> bonus_{};
    PerColor<Move> last_{};
    const Geometry* geometry_;
    std::uint64_t key_;
};

}  // namespace bf
