// What an evaluation sees of a position: reach maps and the states of the pieces.
#pragma once

#include <cstdint>

#include "rules/position.h"
#include "simd/isa.h"

namespace bf {

// A square's class for one colour.
enum ReachClass : std::uint8_t {
    kClosed,
    kFar,  // Free, but more than three moves away.
    kThreeMoves,
    kTwoMoves,
    kSmallPiece,  // Coverable now, but only by a piece of up to three squares.
    kLargePiece,
    kSmallAnchor,  // The same two on an anchor.
    kLargeAnchor,
    kReachClasses,
};

// How firmly a colour holds its way to a square. An anchor or square is contested when a rival
// can cover it with one move.
enum Access : std::uint8_t {
    kNoAccess,
    kContestedAnchor,
    kSafeAnchor,
    kSafePath,  // From a safe anchor, over safe squares.
};

// A piece in hand is out of reach (0), three or two moves away (1, 2), or has this many places.
inline constexpr std::array<int, 5> kPlacesForState = {1, 2, 4, 10, 24};
inline constexpr int kPieceStates = 8;

// Packing features tell whether a colour will find room for its whole hand.
//
// A piece's shelter counts its places that no rival can spoil next move, in these steps, and adds
// kPrivateShelter if it has one that no rival gets to within two moves.
inline constexpr std::array<int, 3> kPlacesForShelter = {1, 2, 5};
inline constexpr int kPrivateShelter = 4;
// A piece is scarce if it has at most this many places within two moves.
inline constexpr int kScarcePlaces = 6;
// Each has two bits of a square for each slot. kRoom: whether a piece of five covers it now, and
// whether one of four or five does within two moves. kNeed: whether one scarce piece fits there,
// and whether two compete for it.
enum PackingMap : std::uint8_t { kRoom, kNeed, kPackingMaps };

// Features::rows index one table: piece states, then blocked colours, then the context.
inline constexpr int kBlockedRow = kMaxColors * kPieces * kPieceStates;
inline constexpr int kContextRow = kBlockedRow + kMaxColors;
inline constexpr int kRows = kContextRow + 16;

// Colours appear in slots, so that the features do not depend on who is to move. Slot 0 is the
// colour to move; with a shared colour it is the moving player's own, and the shared one is last.
struct View {
    PerColor<Color> colors{};
    int context = 0;

    explicit View(const Position& pos) {
        const bool shared = pos.info().side_of[kGreen] == kNoSide;
        const int ring = shared ? kMaxColors - 1 : pos.colors();
        const Color first = shared ? Color(pos.player(pos.turn())) : pos.turn();
        for (int slot = 0; slot < pos.colors(); ++slot) {
            colors[slot] = Color(slot < ring ? (first + slot) % ring : slot);
        }
        if (shared) context = 1 + pos.turn() * ring + pos.player(kGreen);
    }
};

struct Features {
    // Three bits of ReachClass for each of two slots: 0 and 1 on the small board; 0 and 2, then
    // 1 and 3, on the large one.
    alignas(64) std::uint8_t reach[2][kCells];
    // Two bits of Access for each slot.
    alignas(64) std::uint8_t access[kCells];
    // These three only with `packing`. Shelters are numbered like the rows of piece states.
    alignas(64) std::uint8_t fit[kPackingMaps][kCells];
    std::uint16_t shelters[kMaxColors * kPieces];
    int shelter_count;
    // The squares to which some colour has access.
    std::uint16_t cells[kCells];
    int cell_count;
    // Those of them that a legal move covers or touches. The policy needs no others.
    std::uint16_t touched[kCells];
    int touched_count;
    std::uint16_t rows[kMaxColors * kPieces + 1];
    int row_count;
    bool can_move[kMaxColors];
    bool packing;  // Set by the caller, to ask for the packing features.

    [[nodiscard]] Cell cell(int index) const { return Cell(cells[index]); }
    [[nodiscard]] int reach_class(int colors, int slot, Cell cell) const {
        const int pairs = colors / 2;
        return reach[slot % pairs][cell] >> slot / pairs * 3 & (kReachClasses - 1);
    }
};

struct FeatureKernels {
    void (*small)(const Position&, const View&, Features&);
    void (*large)(const Position&, const View&, Features&);
};

BF_DECLARE_KERNELS(FeatureKernels, kFeatureKernels)

inline void extract_features(const Position& pos, const View& view, Features& features) {
    const FeatureKernels& kernels = BF_ACTIVE_KERNEL(kFeatureKernels);
    (pos.large() ? kernels.large : kernels.small)(pos, view, features);
}

}  // namespace bf
