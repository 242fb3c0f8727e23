#include "rules/position.h"

#include <algorithm>

#include "rules/random.h"

namespace bf {

Position::Position(Rules rules)
    : rules_(rules),
      colors_(rules.info().colors),
      geometry_(&geometry_of(rules.info().size)),
      key_(mix(~std::uint64_t{0} - static_cast<unsigned>(static_cast<int>(rules.variant) * 4 +
                                                         static_cast<int>(rules.scoring) * 2 +
                                                         static_cast<int>(rules.start)))) {
    for (Color color{}; color < colors_; ++color) {
        free_[color] = geometry_->squares;
        hand_[color] = info().pieces;
        doubles_[color] = info().doubles;
        squares_left_[color] = info().squares();
        for (Color owner{}; owner < colors_; ++owner) {
            if (owner == color || rules.start == Start::kAnyCorner) {
                anchors_[color].set(geometry_->cell(info().starts()[owner]));
            }
        }
    }
}

void Position::place(Color color, Move move) {
    if (pieces_placed_[color]++ == 0) anchors_[color] = {};

    const auto& masks = geometry_->footprints[move.orientation()].masks;
    const int base = move.origin() - geometry_->stride - 1;
    const int shift = base & 63;
    const int words = std::min(Footprint::kWords, Bitboard::kWords - (base >> 6));
    for (int i = 0; i < words; ++i) {
        const auto shifted = [&](Footprint::Part part) {
            return masks[part][i] << shift | (i > 0 ? masks[part][i - 1] >> 1 >> (63 - shift) : 0);
        };
        const int word = (base >> 6) + i;
        const std::uint64_t body = shifted(Footprint::kBody);
        cells_[color].words[word] |= body;
        free_[color].words[word] &= ~shifted(Footprint::kEdges);
        anchors_[color].words[word] |= shifted(Footprint::kCorners);
        for (Color other{}; other < kMaxColors; ++other) {
            anchors_[other].words[word] &= free_[other].words[word] &= ~body;
        }
    }

    const Piece piece = piece_of(move);
    (has(doubles_[color], piece) ? doubles_ : hand_)[color] &= ~(1U << piece);
    squares_left_[color] -= size_of(move);
    if (hand_[color] == 0 && info().bonus) {
        bonus_[color] = piece == kMonomino ? kMaxBonus : kAllPlacedBonus;
    }
    key_ ^= mix(static_cast<unsigned>(move.bits | color << 16 | bonus_[color] << 18));
    last_[color] = move;
    turn_ = next(color);
}

std::uint64_t Position::key() const {
    return over() ? key_ : key_ ^ mix(std::uint64_t{1} << (32 + turn_));
}

bool Position::operator==(const Position& other) const {
    return rules_ == other.rules_ && cells_ == other.cells_ && hand_ == other.hand_ &&
           doubles_ == other.doubles_ && bonus_ == other.bonus_ &&
           (turn_ == other.turn_ || (over() && other.over()));
}

}  // namespace bf
