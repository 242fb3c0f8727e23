// Computes Features.
#include "eval/features.h"
#include "movegen/placements.h"

namespace bf::BF_KERNEL {
namespace {

// One colour's reach within one, two and three moves.
template <int kSize>
struct ReachMaps {
    using P = Plane<kSize>;

    P free{};
    P anchors{};  // Only those that some piece can use.
    P large{};
    P within[3] = {};
    std::uint8_t states[kPieces];

    // Returns whether the colour can move; if not, the maps stay empty.
    BF_INLINE bool fill(const Position& pos, Color color) {
        const P open = P::from(pos.free(color));
        const P corners = P::from(pos.anchors(color));
        const PieceSet hand = pos.hand(color);
        const Fits<kSize> fits(open);
        P origins[3][kPieces];
        {
            const Touches<kSize> touches(corners);
            large = cover<kFirstTetromino>(fits, touches, hand, origins[0]);
            within[0] = large | cover<0, kFirstTetromino>(fits, touches, hand, origins[0]);
        }
        if (!within[0].any()) return false;
        free = open;
        anchors = corners & within[0];
        for (int move = 1; move < 3; ++move) {
            const Touches<kSize> touches(anchors | (within[move - 1].corners() & free));
            within[move] = cover(fits, touches, hand, origins[move]);
        }
        for (PieceSet rest = hand; rest != 0; rest &= rest - 1) {
            const Piece piece = std::countr_zero(rest);
            const int places = origins[0][piece].count();
            int state = (origins[1][piece].any() ? 1 : 0) + (origins[2][piece].any() ? 1 : 0);
            for (const int threshold : kPlacesForState) state += places >= threshold ? 1 : 0;
            states[piece] = static_cast<std::uint8_t>(state);
        }
        return true;
    }
};

// kByteBits[b] holds bit i of b in its byte i.
constexpr auto kByteBits = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::uint64_t byte = 0; byte < 256; ++byte) {
        for (int bit = 0; bit < 8; ++bit) table[byte] |= (byte >> bit & 1) << 8 * bit;
    }
    return table;
}();

// Writes a byte for each cell, whose bit i comes from planes[i].
template <int kCount, int kSize>
BF_INLINE void interleave(const Plane<kSize>* planes, std::uint8_t* codes) {
    // Through the last neighbour of the last square.
    constexpr int kBytes = (kSize + 1) * (kSize + 2) / 8 + 1;
    constexpr int kStored = std::min<int>(kBytes, sizeof(Plane<kSize>));
    for (int byte = 0; byte < kStored; ++byte) {
        std::uint64_t eight = 0;
        unroll<kCount>([&](auto i) BF_LAMBDA {
            eight = eight * 2 +
                    kByteBits[reinterpret_cast<const std::uint8_t*>(&planes[kCount - 1 - i])[byte]];
        });
        store(codes + 8 * byte, eight);
    }
    std::memset(codes + 8 * kStored, 0, 8 * (kBytes - kStored));
}

template <int kSize>
void extract(const Position& pos, const View& view, Features& features) {
    using P = Plane<kSize>;
    constexpr int kColors = kSize == kLargeBoard ? 4 : 2;
    constexpr int kPairs = kColors / 2;
    constexpr int kFloodSteps = 6;

    ReachMaps<kSize> maps[kColors];
    int rows = 0;
    const auto add_row = [&](int row) { features.rows[rows++] = static_cast<std::uint16_t>(row); };
    const auto add_pieces = [&](int slot, PieceSet pieces, const std::uint8_t* states) {
        for (; pieces != 0; pieces &= pieces - 1) {
            const Piece piece = std::countr_zero(pieces);
            add_row((slot * kPieces + piece) * kPieceStates + states[piece]);
        }
    };
    add_row(kContextRow + view.context);
    for (int slot = 0; slot < kColors; ++slot) {
        const Color color = view.colors[slot];
        features.can_move[slot] = !pos.retired(color) && maps[slot].fill(pos, color);
        if (!features.can_move[slot]) {
            add_row(kBlockedRow + slot);
            continue;
        }
        add_pieces(slot, pos.hand(color), maps[slot].states);
        // Second copies exist only on the small board, which leaves two slots unused.
        add_pieces(slot + kColors, pos.doubles(color), maps[slot].states);
    }
    features.row_count = rows;

    P reach[kPairs][6];
    P access[2 * kColors];
    P used{};
    const auto& side_of = pos.info().side_of;
    for (int slot = 0; slot < kColors; ++slot) {
        const ReachMaps<kSize>& own = maps[slot];
        P* bits = &reach[slot % kPairs][slot / kPairs * 3];
        bits[0] = own.large | (own.within[1] & ~own.within[0]) | (own.free & ~own.within[2]);
        bits[1] = own.anchors | (own.within[2] & ~own.within[0]);
        bits[2] = own.within[0];

        P contested{};
        for (int other = 0; other < kColors; ++other) {
            if (side_of[view.colors[other]] != side_of[view.colors[slot]]) {
                contested |= maps[other].within[0];
            }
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
    }
    for (int pair = 0; pair < kPairs; ++pair) interleave<6>(reach[pair], features.reach[pair]);
    interleave<2 * kColors>(access, features.access);

    int cells = 0;
    for (int i = 0; i < P::kWords; ++i) {
        for (std::uint64_t word = used.word(i); word != 0; word &= word - 1) {
            features.cells[cells++] = static_cast<std::uint16_t>(i * 64 + std::countr_zero(word));
        }
    }
    features.cell_count = cells;
}

}  // namespace

extern const FeatureKernels kFeatureKernels = {extract<kSmallBoard>, extract<kLargeBoard>};

}  // namespace bf::BF_KERNEL
