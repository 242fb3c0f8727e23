// What differs between the ways to play.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "rules/geometry.h"

namespace bf {

enum class Variant : std::uint8_t {
    kClassic,
    kTeams,
    kTwoPlayer,
    kThreePlayer,
    kSolo,
    kDuo,
    kJunior
};
enum class Scoring : std::uint8_t { kAdvanced, kBasic };
enum class Start : std::uint8_t { kOwnCorner, kAnyCorner };

inline constexpr std::array<std::string_view, 2> kScoringNames = {"advanced", "basic"};
inline constexpr std::array<std::string_view, 2> kStartNames = {"own-corner", "any-corner"};
inline constexpr PerColor<std::string_view> kColorNames = {"blue", "yellow", "red", "green"};

inline constexpr int kAllPlacedBonus = 15;
inline constexpr int kMonominoLastBonus = 5;
inline constexpr int kMaxBonus = kAllPlacedBonus + kMonominoLastBonus;

inline constexpr PieceSet kAllPieces = (1U << kPieces) - 1;
// The nine of up to four squares, I5, L5 and P.
inline constexpr PieceSet kJuniorPieces = 0b10'1101'1111'1111;

struct VariantInfo {
    std::string_view name;
    int size;
    int colors;
    int players;
    int sides;
    PerColor<Side> side_of;  // kNoSide marks the colour that the players share.
    PieceSet pieces = kAllPieces;
    PieceSet doubles = 0;  // Pieces that a colour owns twice.
    bool bonus = true;

    [[nodiscard]] constexpr int squares() const { return doubles != 0 ? 88 : 89; }
    [[nodiscard]] constexpr PerColor<Point> starts() const {
        if (size == kSmallBoard) return {{{4, 9}, {9, 4}}};
        return {{{0, size - 1}, {size - 1, size - 1}, {size - 1, 0}, {0, 0}}};
    }
};

inline constexpr PerColor<Side> kOwnSides = {Side{0}, Side{1}, Side{2}, Side{3}};
inline constexpr PerColor<Side> kOppositeSides = {Side{0}, Side{1}, Side{0}, Side{1}};

inline constexpr std::array<VariantInfo, 7> kVariants = {{
    {"classic", kLargeBoard, 4, 4, 4, kOwnSides},
    {"teams", kLargeBoard, 4, 4, 2, kOppositeSides},
    {"two-player", kLargeBoard, 4, 2, 2, kOppositeSides},
    {"three-player", kLargeBoard, 4, 3, 3, {Side{0}, Side{1}, Side{2}, kNoSide}},
    {"solo", kLargeBoard, 4, 1, 1, {}},
    {"duo", kSmallBoard, 2, 2, 2, {Side{0}, Side{1}}},
    {"junior", kSmallBoard, 2, 2, 2, {Side{0}, Side{1}}, kJuniorPieces, kJuniorPieces, false},
}};

struct Rules {
    Variant variant = Variant::kClassic;
    Scoring scoring = Scoring::kAdvanced;
    Start start = Start::kOwnCorner;

    [[nodiscard]] constexpr const VariantInfo& info() const {
        return kVariants[static_cast<int>(variant)];
    }
    [[nodiscard]] constexpr bool counts_bonus() const {
        return scoring == Scoring::kAdvanced && info().bonus;
    }
    friend constexpr bool operator==(Rules, Rules) = default;
};

}  // namespace bf
