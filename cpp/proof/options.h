// An ending as lists of the placements that each colour may yet make.
//
// Few squares are still in play, so they are numbered afresh and a set of them takes a word or two.
// A move only ever strikes placements off the lists, which makes deep positions very cheap.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "movegen/moves.h"

namespace bf::proof {

template <int kWords>
struct Squares {
    std::array<std::uint64_t, kWords> words{};

    void set(int index) { words[index / 64] |= std::uint64_t{1} << index % 64; }
    [[nodiscard]] bool meets(const Squares& other) const {
        std::uint64_t shared = 0;
        for (int i = 0; i < kWords; ++i) shared |= words[i] & other.words[i];
        return shared != 0;
    }
    [[nodiscard]] int count() const {
        int total = 0;
        for (const std::uint64_t word : words) total += std::popcount(word);
        return total;
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for (int i = 0; i < kWords; ++i) {
            for (std::uint64_t word = words[i]; word != 0; word &= word - 1) {
                visit(i * 64 + std::countr_zero(word));
            }
        }
    }
    Squares& operator|=(const Squares& other) {
        for (int i = 0; i < kWords; ++i) words[i] |= other.words[i];
        return *this;
    }
};

// One placement of one colour.
template <int kWords>
struct Spot {
    Squares<kWords> body;
    Squares<kWords> corners;
    Squares<kWords> shadow;  // The body and its edge neighbours.
    std::uint64_t key;
    PieceSet piece;
    Move move;
    std::int16_t size;
};

// What one colour can still do.
template <int kWords>
struct Options {
    Squares<kWords> anchors{};
    Squares<kWords> squares{};  // Those that its placements cover.
    std::uint64_t key = 0;      // Equal for all positions that leave the colour the same choices.
    // Its placements on the stack: the legal ones, and then those that other moves would open.
    std::uint32_t first = 0;
    int legal = 0;
    int count = 0;
    PieceSet hand = 0;
    PieceSet doubles = 0;
    int most = 0;  // An upper bound on the points that it can gain.
};

// Holds the lists of all positions on the path of a search.
template <int kWords>
class OptionStack {
  public:
    using Own = Options<kWords>;
    using Set = Squares<kWords>;
    using Place = Spot<kWords>;

    // `regions` holds every square that each colour can reach.
    OptionStack(const Position& pos, const PerColor<Reach>& regions);

    [[nodiscard]] const PerColor<Own>& at_root() const { return root_; }
    [[nodiscard]] const Place& spot(const Own& own, int index) const {
        return *stack_[own.first + index];
    }
    // The placements of all colours are numbered from 0.
    [[nodiscard]] std::size_t spots() const { return spots_.size(); }
    [[nodiscard]] std::size_t number(const Place& spot) const { return &spot - spots_.data(); }
    // Lists that were made since the stack had some height are freed by going back to it.
    [[nodiscard]] std::uint32_t height() const { return height_; }
    void release(std::uint32_t height) { height_ = height; }

    // The points for a move, with any bonus.
    [[nodiscard]] int gain(const Own& own, const Place& move) const {
        const bool last = bonus_ && own.hand == move.piece;
        return move.size + (!last ? 0 : move.size == 1 ? kMaxBonus : kAllPlacedBonus);
    }
    // What is left after the colour's own move.
    Own after(Own own, const Place& move) {
        ((own.doubles & move.piece) != 0 ? own.doubles : own.hand) &= ~move.piece;
        own.anchors |= move.corners;
        return narrowed(own, move.shadow);
    }
    // What is left once some squares are taken.
    Own without(const Own& own, const Set& taken) {
        return own.squares.meets(taken) ? narrowed(own, taken) : own;
    }

    // The same options, with the largest of the legal placements first.
    Own largest_first(Own own) {
        reserve(own.count);
        const std::span old(&stack_[own.first], own.count);
        own.first = height_;
        for (int size = kMaxPieceSize; size > 0; --size) {
            for (const Place* spot : old.first(own.legal)) {
                stack_[height_] = spot;
                height_ += spot->size == size ? 1 : 0;
            }
        }
        for (const Place* spot : old.subspan(own.legal)) stack_[height_++] = spot;
        return own;
    }

  private:
    void reserve(int count) {
        if (stack_.size() <= height_ + count) stack_.resize(2 * (height_ + count) + 1);
    }
    Own narrowed(const Own& old, const Set& taken);

    std::vector<Place> spots_;
    std::vector<const Place*> stack_;
    std::vector<const Place*> waiting_;
    PerColor<Own> root_{};
    std::uint32_t height_ = 0;
    bool bonus_;
};

template <int kWords>
OptionStack<kWords>::OptionStack(const Position& pos, const PerColor<Reach>& regions)
    : bonus_(pos.rules().counts_bonus()) {
    Bitboard in_play{};
    for (const Reach& region : regions) in_play |= region.squares;
    std::array<int, kCells> numbers{};
    int next = 0;
    in_play.for_each([&](Cell cell) { numbers[cell] = next++; });
    const auto packed = [&](const Bitboard& cells) {
        Set set;
        (cells & in_play).for_each([&](Cell cell) { set.set(numbers[cell]); });
        return set;
    };
    const Geometry& geometry = pos.geometry();
    const std::unique_ptr<Move[]> moves(new Move[kMaxMoves + kListSlack]);
    const std::uint64_t rules = static_cast<unsigned>(geometry.size * 2 + (bonus_ ? 1 : 0));
    for (Color color{}; color < pos.colors(); ++color) {
        const Reach& region = regions[color];
        Own& own = root_[color];
        own.anchors = packed(pos.anchors(color));
        own.first = static_cast<std::uint32_t>(spots_.size());
        own.hand = pos.hand(color);
        own.doubles = pos.doubles(color);
        const int fits =
            move_kernel(pos).list({region.squares, region.squares, region.pieces}, moves.get());
        for (const Move move : std::span(moves.get(), fits)) {
            const Bitboard body = geometry.body(move);
            spots_.push_back({packed(body), packed(geometry.cells(move, Footprint::kCorners)),
                              packed(body | geometry.cells(move, Footprint::kEdges)),
                              mix(rules << 32 | static_cast<unsigned>(color << 16 | move.bits)),
                              1U << piece_of(move), move,
                              static_cast<std::int16_t>(size_of(move))});
            ++own.count;
        }
    }
    for (const Place& spot : spots_) stack_.push_back(&spot);
    height_ = static_cast<std::uint32_t>(spots_.size());
    waiting_.resize(spots_.size());
    for (Own& own : root_) own = narrowed(own, {});
}

template <int kWords>
Options<kWords> OptionStack<kWords>::narrowed(const Own& old, const Set& taken) {
    reserve(old.count);
    const Place** const kept = &stack_[height_];
    const Place** const waiting = waiting_.data();
    Own own{.anchors = old.anchors, .first = height_, .hand = old.hand, .doubles = old.doubles};
    int count = 0;
    int waits = 0;
    // Local copies, which no store to the lists could change, stay in registers.
    const Set gone = taken;
    const Set anchors = old.anchors;
    const PieceSet hand = old.hand;
    for (const Place* spot : std::span(&stack_[old.first], old.count)) {
        if ((spot->piece & hand) == 0 || spot->body.meets(gone)) continue;
        (spot->body.meets(anchors) ? kept[count++] : waiting[waits++]) = spot;
    }
    own.legal = count;

    Set squares;
    Set opened;
    PieceSet pieces = 0;
    std::uint64_t key = 0;
    int moves_left = std::popcount(hand) + std::popcount(own.doubles);
    for (int done = 0; done < count;) {
        for (const Place* spot : std::span(kept + done, kept + count)) {
            squares |= spot->body;
            opened |= spot->corners;
            pieces |= spot->piece;
            key += spot->key;
        }
        if (done == 0) key = mix(key);
        done = count;
        if (--moves_left == 0) break;
        for (const Place* spot : std::span(waiting, std::exchange(waits, 0))) {
            (spot->body.meets(opened) ? kept[count++] : waiting[waits++]) = spot;
        }
    }
    own.squares = squares;
    own.key = key;
    own.count = count;
    height_ += count;

    const int fitting = total_size(pieces) + total_size(pieces & own.doubles);
    own.most = std::min(fitting, own.squares.count());
    const bool may_finish = bonus_ && count > 0 && pieces == own.hand && own.most == fitting;
    if (may_finish) own.most += has(pieces, kMonomino) ? kMaxBonus : kAllPlacedBonus;
    if (count > 0) own.key = mix(own.key + (pieces & own.doubles) * 2 + (may_finish ? 1 : 0));
    return own;
}

}  // namespace bf::proof
