// What an evaluation sees of a position: reach maps and the states of the pieces.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "eval/table.h"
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

// What is known of each cell, as one byte each.
enum Code : std::uint8_t {
    // Three bits of ReachClass for each of two slots: 0 and 1 on the small board; 0 and 2, then
    // 1 and 3, on the large one.
    kFirstPair,
    kSecondPair,
    kAccess,  // Two bits of Access for each slot.
    // These two are packing features, with two bits for each slot. kRoom: whether a piece of five
    // covers it now, and whether one of four or five does within two moves. kNeed: whether one
    // scarce piece fits there, and whether two compete for it.
    kRoom,
    kNeed,
    kSite,    // Squares that the board's symmetries exchange share a number below kSites.
    kRecent,  // A bit for each slot whose last move opened an anchor there.
    kCodes,
};
inline constexpr int kPairCodes = kReachClasses * kReachClasses;
inline constexpr int kSites = kLargeBoard / 2 * (kLargeBoard / 2 + 1) / 2;

// What is known of the whole position, as lists of rows in tables.
enum List : std::uint8_t {
    kPieceList,
    kShelterList,  // A packing feature, numbered like the states of the pieces.
    kKindList,     // The slots that are not of Kind::kEngine, each with its kind.
    kLists,
};

// The rows of kPieceList: piece states, then blocked colours, then the context.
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
    alignas(64) std::uint8_t codes[kCodes][kCells];
    std::uint16_t lists[kLists][kMaxColors * kPieces + 1];
    int list_sizes[kLists];
    // The squares to which some colour has access. Three more follow, for kernels that take four.
    std::uint16_t cells[kCells];
    int cell_count;
    // Those of them that a legal move covers or touches. The policy needs no others.
    std::uint16_t touched[kCells];
    int touched_count;
    bool can_move[kMaxColors];
    // Set by the caller, to ask for the packing features, and for kNeed among them.
    bool packing;
    bool needs;

    void append(List list, int row) {
        lists[list][list_sizes[list]++] = static_cast<std::uint16_t>(row);
    }
    [[nodiscard]] std::span<const std::uint16_t> rows(List list) const {
        return {lists[list], static_cast<std::size_t>(list_sizes[list])};
    }
    [[nodiscard]] Cell cell(int index) const { return Cell(cells[index]); }
    [[nodiscard]] int reach_class(int colors, int slot, Cell cell) const {
        const int pairs = colors / 2;
        return codes[slot % pairs][cell] >> slot / pairs * 3 & (kReachClasses - 1);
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

// Adds kRecent and kKindList. Both are blank at an even table.
inline void describe_table(const Position& pos, const View& view, const Table& table,
                           Features& features) {
    std::ranges::fill(features.codes[kRecent], 0);
    if (table == kEvenTable) return;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        const Color color = view.colors[slot];
        pos.new_anchors(color).for_each(
            [&](Cell cell) { features.codes[kRecent][cell] |= 1 << slot; });
        const Side side = pos.info().side_of[color];
        if (side != kNoSide && table[side] != Kind::kEngine) {
            features.append(kKindList, slot * kMostKinds + static_cast<int>(table[side]));
        }
    }
}

}  // namespace bf
