// Computes Features.
#include "eval/features.h"
#include "movegen/placements.h"
#include "simd/set_bits.h"

namespace bf::BF_KERNEL {
namespace {

template <int kSize>
constexpr auto kSiteOf = [] {
    std::array<std::uint8_t, kCells> sites{};
    const auto from_centre = [](int at) { return std::max(at, kSize - 1 - at) - kSize / 2; };
    for (int i = 0; i < kSize * kSize; ++i) {
        const int near = std::min(from_centre(i % kSize), from_centre(i / kSize));
        const int far = std::max(from_centre(i % kSize), from_centre(i / kSize));
        sites[(i / kSize + 1) * (kSize + 1) + i % kSize + 1] =
            static_cast<std::uint8_t>(far * (far + 1) / 2 + near);
    }
    return sites;
}();

// By table, since compilers turn comparisons into branches that no CPU predicts.
template <const auto& kThresholds>
BF_INLINE int thresholds_met(int places) {
    static constexpr auto kMet = [] {
        std::array<std::uint8_t, kMostSquares + 1> met{};
        for (const int threshold : kThresholds) {
            for (int count = threshold; count <= kMostSquares; ++count) ++met[count];
        }
        return met;
    }();
    return kMet[places];
}

// One colour's reach within one, two and three moves.
template <int kSize>
struct ReachMaps {
    using P = Plane<kSize>;

    P free{};
    P anchors{};  // Only those that some piece can use.
    P large{};
    P within[3] = {};
    P room[2] = {};
    P need[2] = {};
    std::uint8_t states[kPieces];

    // Returns whether the colour can move; if not, the maps stay empty.
    BF_INLINE bool fill(const Position& pos, Color color, bool packing, bool needs) {
        const P open = P::from(pos.free(color));
        const P corners = P::from(pos.anchors(color));
        const PieceSet hand = pos.hand(color);
        const Fits<kSize> fits(open);
        P origins[3][kPieces];
        {
            const Touches<kSize> touches(corners);
            const PieceSet fives = packing ? hand >> kFirstPentomino << kFirstPentomino : 0;
            if (fives != 0) room[0] = cover<kFirstTetromino>(fits, touches, fives, origins[0]);
            large = room[0] | cover<kFirstTetromino>(fits, touches, hand ^ fives, origins[0]);
            within[0] = large | cover<0, kFirstTetromino>(fits, touches, hand, origins[0]);
        }
        if (!within[0].any()) return false;
        free = open;
        anchors = corners & within[0];
        for (int move = 1; move < 3; ++move) {
            const Touches<kSize> touches(anchors | (within[move - 1].corners() & free));
            const P by_large = cover<kFirstTetromino>(fits, touches, hand, origins[move]);
            within[move] = by_large | cover<0, kFirstTetromino>(fits, touches, hand, origins[move]);
            if (move == 1) room[1] = by_large;
            if (move == 1 && needs) find_needs(fits, touches, hand, origins[move]);
        }
        for (PieceSet rest = hand; rest != 0; rest &= rest - 1) {
            const Piece piece = smallest_piece(rest);
            states[piece] = static_cast<std::uint8_t>(
                thresholds_met<kPlacesForState>(origins[0][piece].count()) +
                (origins[1][piece].any() ? 1 : 0) + (origins[2][piece].any() ? 1 : 0));
        }
        return true;
    }

    // Scarce pieces are dealt into two groups, which finds most squares that two of them need.
    BF_INLINE void find_needs(const Fits<kSize>& fits, const Touches<kSize>& touches, PieceSet hand,
                              P* origins) {
        PieceSet groups[2] = {};
        int scarce = 0;
        for (PieceSet rest = hand >> kFirstTetromino << kFirstTetromino; rest != 0;
             rest &= rest - 1) {
            const Piece piece = smallest_piece(rest);
            const int places = origins[piece].count();
            if (places > 0 && places <= kScarcePlaces) groups[scarce++ % 2] |= 1U << piece;
        }
        for (int group = 0; group < 2 && group < scarce; ++group) {
            const P needed = cover<kFirstTetromino>(fits, touches, groups[group], origins);
            need[1] = need[0] & needed;
            need[0] |= needed;
        }
    }

    // `near` and `far` are the squares that rivals reach within one move, and within two.
    BF_INLINE void add_shelters(PieceSet hand, int slot, const P& near, const P& far,
                                Features& features) const {
        // Returns false, and leaves the origins unset, if there is no corner to start from.
        const auto find = [&](const P& space, const P& corners, P* origins) BF_LAMBDA {
            if (!(space & corners).any()) return false;
            merge_origins(Fits<kSize>(space), Touches<kSize>(corners), hand, origins);
            return true;
        };
        P safe[kPieces];
        P hidden[kPieces];
        const P safe_room = within[0] & ~near;
        const bool any_safe = find(safe_room, anchors, safe);
        const bool any_hidden = find(free & ~far, anchors | safe_room.corners(), hidden);
        for (; hand != 0; hand &= hand - 1) {
            const Piece piece = smallest_piece(hand);
            features.append(
                kShelterList,
                (slot * kPieces + piece) * kPieceStates +
                    (any_safe ? thresholds_met<kPlacesForShelter>(safe[piece].count()) : 0) +
                    (any_hidden && hidden[piece].any() ? kPrivateShelter : 0));
        }
    }
};

// Writes a byte for each cell, whose bit i comes from planes[i].
template <int kCount, int kSize>
BF_INLINE void interleave(const Plane<kSize>* planes, std::uint8_t* codes) {
    using P = Plane<kSize>;
    P rows[8] = {};
    unroll<kCount>([&](auto i) BF_LAMBDA { rows[i] = planes[i]; });
    // The eight rows' bytes at one place form a square of bits. Swapping ever larger blocks across
    // the diagonal transposes all of these squares at once.
    unroll<3>([&](auto level) BF_LAMBDA {
        constexpr int kBlock = 1 << level;
        constexpr std::uint64_t kLowBlocks = ~std::uint64_t{0} / ((1 << kBlock) + 1);
        const P low = P::build([](int) BF_LAMBDA { return typename P::Part{} | kLowBlocks; });
        unroll<4>([&](auto pair) BF_LAMBDA {
            constexpr int kRow = pair + pair / kBlock * kBlock;
            const P swapped = (rows[kRow] >> kBlock ^ rows[kRow + kBlock]) & low;
            rows[kRow] = rows[kRow] ^ swapped << kBlock;
            rows[kRow + kBlock] = rows[kRow + kBlock] ^ swapped;
        });
    });
    std::uint8_t bytes[8][sizeof(P)];
    std::memcpy(bytes, rows, sizeof rows);
    for (std::size_t byte = 0; byte < sizeof(P); ++byte) {
        unroll<8>([&](auto row) BF_LAMBDA { codes[8 * byte + row] = bytes[row][byte]; });
    }
    // Through the last neighbour of the last square.
    constexpr std::size_t kRead = (kSize + 1) * (kSize + 2) + 1;
    if constexpr (kRead > sizeof rows) std::memset(codes + sizeof rows, 0, kRead - sizeof rows);
}

// Lists a plane's cells, and returns their number. Up to eight more are written.
template <int kSize>
BF_INLINE int list_cells(const Plane<kSize>& plane, std::uint16_t* cells) {
    std::uint16_t* end = cells;
    for (int i = 0; i < 8 * Plane<kSize>::kWords; ++i) {
        end = append_bits(end, reinterpret_cast<const std::uint8_t*>(&plane)[i], i);
    }
    return static_cast<int>(end - cells);
}

template <int kSize>
void extract(const Position& pos, const View& view, Features& features) {
    using P = Plane<kSize>;
    constexpr int kColors = kSize == kLargeBoard ? 4 : 2;
    constexpr int kPairs = kColors / 2;
    constexpr int kFloodSteps = 6;

    ReachMaps<kSize> maps[kColors];
    std::memset(features.list_sizes, 0, sizeof features.list_sizes);
    const auto add_row = [&](int row) { features.append(kPieceList, row); };
    const auto add_pieces = [&](int slot, PieceSet pieces, const std::uint8_t* states) {
        for (; pieces != 0; pieces &= pieces - 1) {
            const Piece piece = smallest_piece(pieces);
            add_row((slot * kPieces + piece) * kPieceStates + states[piece]);
        }
    };
    add_row(kContextRow + view.context);
    for (int slot = 0; slot < kColors; ++slot) {
        const Color color = view.colors[slot];
        features.can_move[slot] =
            !pos.retired(color) && maps[slot].fill(pos, color, features.packing, features.needs);
        if (!features.can_move[slot]) {
            add_row(kBlockedRow + slot);
            continue;
        }
        add_pieces(slot, pos.hand(color), maps[slot].states);
        // Second copies exist only on the small board, which leaves two slots unused.
        add_pieces(slot + kColors, pos.doubles(color), maps[slot].states);
    }

    P reach[kPairs][6];
    P access[2 * kColors];
    P used{};
    P playable{};
    const auto& side_of = pos.info().side_of;
    for (int slot = 0; slot < kColors; ++slot) {
        const ReachMaps<kSize>& own = maps[slot];
        P* bits = &reach[slot % kPairs][slot / kPairs * 3];
        bits[0] = own.large | (own.within[1] & ~own.within[0]) | (own.free & ~own.within[2]);
        bits[1] = own.anchors | (own.within[2] & ~own.within[0]);
        bits[2] = own.within[0];

        P contested{};
        P threatened{};
        for (int other = 0; other < kColors; ++other) {
            if (side_of[view.colors[other]] != side_of[view.colors[slot]]) {
                contested |= maps[other].within[0];
                threatened |= maps[other].within[1];
            }
        }
        if (features.packing && features.can_move[slot]) {
            own.add_shelters(pos.hand(view.colors[slot]), slot, contested, threatened, features);
        }
        P any_way = own.within[2];
        P safe_anchor = own.anchors & ~contested;
        P safe_path = safe_anchor;
        for (int step = 0; step < kFloodSteps; ++step) {
            any_way = any_way.grown() & own.free;
            safe_anchor = safe_anchor.grown() & own.within[2];
            safe_path = safe_path.grown() & own.within[2] & ~contested;
        }
        access[2 * slot] = safe_path | (any_way & ~safe_anchor);
        access[2 * slot + 1] = safe_anchor;
        used |= any_way;
        if (view.colors[slot] == pos.turn()) playable = own.within[0];
    }
    for (int pair = 0; pair < kPairs; ++pair) interleave<6>(reach[pair], features.codes[pair]);
    interleave<2 * kColors>(access, features.codes[kAccess]);
    if (features.packing) {
        P room[2 * kColors];
        P need[2 * kColors];
        for (int bit = 0; bit < 2 * kColors; ++bit) {
            room[bit] = maps[bit / 2].room[bit % 2];
            need[bit] = maps[bit / 2].need[bit % 2];
        }
        interleave<2 * kColors>(room, features.codes[kRoom]);
        if (features.needs) interleave<2 * kColors>(need, features.codes[kNeed]);
        std::memcpy(features.codes[kSite], &kSiteOf<kSize>, kCells);
    }
    features.cell_count = list_cells(used, features.cells);
    for (int i = 0; i < 3; ++i) features.cells[features.cell_count + i] = kSize + 2;
    features.touched_count = list_cells(used & playable.grown(), features.touched);
}

}  // namespace

extern const FeatureKernels kFeatureKernels = {extract<kSmallBoard>, extract<kLargeBoard>};

}  // namespace bf::BF_KERNEL
