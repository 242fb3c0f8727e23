#include "movegen/kernel.h"

#include <span>

#include "movegen/darts.h"
#include "movegen/placements.h"
#include "rules/geometry.h"
#include "rules/random.h"
#include "simd/set_bits.h"

namespace bf::BF_KERNEL {
namespace {

template <int kSize>
struct Generator {
    using P = Plane<kSize>;

    Fits<kSize> fits;
    Touches<kSize> touches;

    // Both boards are read before either is used, so that their cache misses overlap.
    BF_INLINE explicit Generator(const Mover& mover)
        : Generator(P::from(mover.free), P::from(mover.anchors)) {}
    BF_INLINE Generator(const P& free, const P& anchors) : fits(free), touches(anchors) {}

    // Fills in the origins and the number of moves of each piece in hand; returns their total.
    BF_NOINLINE int tabulate(PieceSet hand, P* origins, int* counts) const {
        int total = 0;
        for_each_piece(hand, [&](auto piece) BF_LAMBDA {
            typename P::Part tallies{};
            for_each_orientation<piece>(fits, touches, [&](int o, const P& legal) BF_LAMBDA {
                origins[o] = legal;
                tallies += legal.tallies();
            });
            total += counts[piece] = tally_total(tallies);
        });
        return total;
    }
};

template <int kSize>
bool can_move(const Mover& mover) {
    using P = Plane<kSize>;
    const bool anchored = P::from(mover.anchors).any();
    if (!anchored || (mover.hand >> kMonomino & 1) != 0) return anchored;
    const Generator<kSize> generator(mover);
    P found{};
    for_each_piece(mover.hand, [&](auto piece) BF_LAMBDA {
        if (found.any()) return;
        for_each_orientation<piece>(generator.fits, generator.touches,
                                    [&](int, const P& legal) BF_LAMBDA { found |= legal; });
    });
    return found.any();
}

// Adds `a` and `b` to `sum` in every cell, and returns the carry.
template <class P>
BF_INLINE P add_bits(P& sum, const P& a, const P& b) {
    const P odd = a ^ b;
    const P carry = (a & b) | (odd & sum);
    sum = sum ^ odd;
    return carry;
}

// Orientations are added up in binary, four at a time, so that only the carries need counting.
template <int kSize>
int count(const Mover& mover) {
    using P = Plane<kSize>;
    const Generator<kSize> generator(mover);
    P ones{};
    P twos{};
    // Spread over several tallies, so that none overflows.
    typename P::Part fours[P::kParts] = {};
    typename P::Part rest[P::kParts] = {};
    for_each_piece(mover.hand, [&](auto piece) BF_LAMBDA {
        constexpr int kFirst = kShapes.first[piece];
        constexpr bool kInFours = (kShapes.first[piece + 1] - kFirst) % 4 == 0;
        P held{};
        P carry{};
        const auto add = [&](auto o, const P& legal) BF_LAMBDA {
            if constexpr (!kInFours) {
                rest[o % P::kParts] += legal.tallies();
            } else if constexpr ((o - kFirst) % 2 == 0) {
                held = legal;
            } else if constexpr ((o - kFirst) % 4 == 1) {
                carry = add_bits(ones, held, legal);
            } else {
                carry = add_bits(twos, carry, add_bits(ones, held, legal));
                fours[o / 4 % P::kParts] += carry.tallies();
            }
        };
        for_each_orientation<piece>(generator.fits, generator.touches, add);
    });
    int total = ones.count() + 2 * twos.count();
    for (int i = 0; i < P::kParts; ++i) total += 4 * tally_total(fours[i]) + tally_total(rest[i]);
    return total;
}

// Moves are sparse, so this finds the words that hold any, then their bytes that do, then the bits.
// `filter` takes an orientation and its legal origins, and returns those to list.
template <int kSize, class Filter>
BF_INLINE int list_some(const Mover& mover, Move* moves, Filter filter) {
    using P = Plane<kSize>;
    // Laid out so that the number of a bit is its move.
    std::uint8_t origins[kOrientations * sizeof(Bitboard)];
    std::uint16_t words[sizeof origins / 8 + kListSlack];
    std::uint16_t bytes[sizeof origins + kListSlack];

    const Generator<kSize> generator(mover);
    std::uint16_t* words_end = words;
    const auto add = [&](auto o, const P& legal) BF_LAMBDA {
        const P wanted = filter(o, legal);
        store(origins + o * sizeof(Bitboard), wanted);
        words_end = append_bits(words_end, wanted.occupied_words(), o);
    };
    for_each_piece(mover.hand, [&](auto piece) BF_LAMBDA {
        for_each_orientation<piece>(generator.fits, generator.touches, add);
    });
    std::uint16_t* bytes_end = bytes;
    for (const int word : std::span(words, words_end)) {
        const std::uint8_t occupied = occupied_bytes(load<std::uint64_t>(origins + 8 * word));
        bytes_end = append_bits(bytes_end, occupied, word);
    }
    Move* end = moves;
    for (const int byte : std::span(bytes, bytes_end)) end = append_bits(end, origins[byte], byte);
    return static_cast<int>(end - moves);
}

template <int kSize>
int list(const Mover& mover, Move* moves) {
    return list_some<kSize>(mover, moves, [](int, const auto& legal) BF_LAMBDA { return legal; });
}

template <int kSize>
int list_covering(const Mover& mover, const Bitboard& targets, Move* moves) {
    const Touches<kSize> covers(Plane<kSize>::from(targets));
    return list_some<kSize>(mover, moves, [&](auto o, const auto& legal) BF_LAMBDA {
        return legal & covers.template of<o>();
    });
}

BF_INLINE int nth_bit(std::uint64_t word, int n) {
#if BF_VECTOR_BYTES >= 32
    return std::countr_zero(_pdep_u64(std::uint64_t{1} << n, word));
#else
    for (; n > 0; --n) word &= word - 1;
    return std::countr_zero(word);
#endif
}

// Of `groups` groups with the given sizes, the one that holds item `index`, which is made relative
// to that group.
template <class Size>
BF_INLINE int locate(int groups, int& index, Size size) {
    int group = 0;
    int start = 0;
    int end = 0;
    for (int i = 0; i < groups; ++i) {
        const int items = size(i);
        end += items;
        const int passed = end <= index ? 1 : 0;
        group += passed;
        start += items & -passed;
    }
    index -= start;
    return group;
}

template <int kSize>
Move pick(const Mover& mover, std::uint64_t random_bits) {
    using P = Plane<kSize>;
    // With fewer pieces in hand, too few darts hit.
    constexpr int kPiecesForDarts = kSize == kLargeBoard ? 12 : 17;
    constexpr int kDarts = 100;
    if (std::popcount(mover.hand) >= kPiecesForDarts) {
        const Move hit = throw_darts<kSize>(mover, random_bits, kDarts);
        if (hit != kNoMove) return hit;
    }
    P origins[kOrientations];
    int counts[kPieces] = {};
    const int total = Generator<kSize>(mover).tabulate(mover.hand, origins, counts);
    if (total == 0) return kNoMove;
    int index = scale_down(static_cast<std::uint32_t>(random_bits), total);
    const Piece piece(locate(kPieces, index, [&](int i) BF_LAMBDA { return counts[i]; }));
    const int first = kShapes.first[piece];
    const int o = first + locate(kShapes.first[piece + 1] - first, index,
                                 [&](int i) BF_LAMBDA { return origins[first + i].count(); });
    const int word = locate(P::kWords, index,
                            [&](int i) BF_LAMBDA { return std::popcount(origins[o].word(i)); });
    return Move::at(o, Cell(word * 64 + nth_bit(origins[o].word(word), index)));
}

template <int kSize>
void origins(const Mover& mover, Bitboard* by_orientation) {
    Plane<kSize> found[kOrientations];
    int counts[kPieces] = {};
    Generator<kSize>(mover).tabulate(mover.hand, found, counts);
    for (int o = 0; o < kOrientations; ++o) {
        by_orientation[o] = counts[kShapes[o].piece] != 0 ? found[o].bitboard() : Bitboard{};
    }
}

template <int kSize>
Reach reach(const Mover& mover, int moves) {
    using P = Plane<kSize>;
    const P free = P::from(mover.free);
    const Fits<kSize> fits(free);
    P anchors = P::from(mover.anchors);
    P squares{};
    P found[kPieces];
    for (int move = 1;; ++move) {
        squares = cover(fits, Touches<kSize>(anchors), mover.hand, found);
        const P opened = squares.corners() & free & ~anchors;
        if (move >= moves || !opened.any()) break;
        anchors |= opened;
    }
    PieceSet pieces = 0;
    for_each_piece(mover.hand,
                   [&](int piece) BF_LAMBDA { pieces |= found[piece].any() ? 1U << piece : 0U; });
    return {squares.bitboard(), pieces};
}

template <int kSize>
constexpr MoveKernel kKernel = {can_move<kSize>, count<kSize>,   list<kSize>, list_covering<kSize>,
                                pick<kSize>,     origins<kSize>, reach<kSize>};

}  // namespace

extern const MoveKernels kMoveKernels = {kKernel<kSmallBoard>, kKernel<kLargeBoard>};

}  // namespace bf::BF_KERNEL
