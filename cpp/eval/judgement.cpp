#include "eval/judgement.h"

#include <utility>

namespace bf {

void Judgement::rate(const Geometry& geometry, std::span<const Move> moves,
                     std::int32_t* logits) const {
    // Indexed by Footprint::taps plus a cell; the last map stays zero.
    std::int16_t maps[(Footprint::kParts + 1) * kCells] = {};
    for (const Square& square : std::span(squares).first(square_count)) {
        for (int part = 0; part < Footprint::kParts; ++part) {
            maps[part * kCells + square.cell] = square.logits[part];
        }
    }
    for (const Move move : moves) {
        const std::int16_t* at = maps + move.origin();
        const auto& taps = geometry.footprints[move.orientation()].taps;
        const auto sum = [&]<std::size_t... kTap>(std::index_sequence<kTap...>) {
            return (at[taps[kTap]] + ...);
        };
        *logits++ =
            piece_logits[piece_of(move)] + sum(std::make_index_sequence<Footprint::kLongest>{});
    }
}

}  // namespace bf
