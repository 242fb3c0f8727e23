// All that an evaluation says about a position: how it will end, and which moves look good.
#pragma once

#include <cstdint>
#include <span>

#include "eval/forecast.h"

namespace bf {

inline constexpr int kLogitBits = 8;
inline constexpr float kLogitUnit = 1.0F / (1 << kLogitBits);

struct Judgement {
    // What a move's logit gains by having this cell in each part of its footprint.
    struct Square {
        std::array<std::int16_t, Footprint::kParts> logits;
        std::uint16_t cell;
    };

    Forecast forecast;
    std::array<std::int16_t, kPieces> piece_logits;
    std::uint16_t square_count;
    std::uint32_t padding;
    std::array<Square, kMostSquares> squares;

    // Writes a logit, in kLogitUnit, for each of the mover's `moves`, which must be legal.
    void rate(const Geometry& geometry, std::span<const Move> moves, std::int32_t* logits) const;
};

}  // namespace bf
