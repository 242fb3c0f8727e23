// All that an evaluation says about a position: how it will end, and which moves look good.
#pragma once

#include <cstdint>
#include <span>

#include "eval/forecast.h"

namespace bf {

inline constexpr int kLogitBits = 8;
inline constexpr float kLogitUnit = 1.0F / (1 << kLogitBits);

// What a move's logit gains by having a cell in each part of its footprint, at part * kCells +
// cell.
using LogitMaps = std::array<std::int32_t, std::size_t{Footprint::kParts} * kCells>;
using PieceLogits = std::array<std::int16_t, kPieces>;

// Writes a logit for each move: that of its piece, and the maps summed under its footprint.
void rate_moves(const Geometry& geometry, const LogitMaps& maps, const PieceLogits& pieces,
                std::span<const Move> moves, std::int32_t* logits);

struct Judgement {
    // One cell of the LogitMaps.
    struct Square {
        std::array<std::int16_t, Footprint::kParts> logits;
        std::uint16_t cell;
    };

    Forecast forecast;
    PieceLogits piece_logits;
    std::uint16_t square_count;
    std::uint32_t padding;
    std::array<Square, kMostSquares> squares;

    // Writes a logit, in kLogitUnit, for each of the mover's `moves`, which must be legal.
    void rate(const Geometry& geometry, std::span<const Move> moves, std::int32_t* logits) const;
};

}  // namespace bf
