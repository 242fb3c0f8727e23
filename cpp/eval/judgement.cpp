#include "eval/judgement.h"

#include <utility>

namespace bf {
namespace {

// Rates the moves from `move` on that have one orientation, and returns the first that has not.
// With the offsets as constants, a tap is a single instruction.
template <int kSize, int kOrientation>
const Move* rate_run(const std::int32_t* maps, std::int32_t base, const Move* move, const Move* end,
                     std::int32_t* logits) {
    static constexpr auto kTaps = footprint_of(kShapes[kOrientation], kSize + 1).taps;
    do {
        const std::int32_t* at = maps + move->origin();
        *logits++ = [&]<std::size_t... kTap>(std::index_sequence<kTap...>) {
            return (base + ... + (kTaps[kTap] == Footprint::kParts * kCells ? 0 : at[kTaps[kTap]]));
        }(std::make_index_sequence<Footprint::kLongest>{});
        ++move;
    } while (move != end && move->orientation() == kOrientation);
    return move;
}

template <int kSize>
constexpr auto kRaters = []<int... kOrientation>(std::integer_sequence<int, kOrientation...>) {
    return std::array{&rate_run<kSize, kOrientation>...};
}(std::make_integer_sequence<int, kOrientations>{});

}  // namespace

void rate_moves(const Geometry& geometry, const LogitMaps& maps, const PieceLogits& pieces,
                std::span<const Move> moves, std::int32_t* logits) {
    const auto& raters = geometry.size == kLargeBoard ? kRaters<kLargeBoard> : kRaters<kSmallBoard>;
    const Move* end = moves.data() + moves.size();
    for (const Move* move = moves.data(); move != end;) {
        move = raters[move->orientation()](maps.data(), pieces[piece_of(*move)], move, end,
                                           logits + (move - moves.data()));
    }
}

void Judgement::rate(const Geometry& geometry, std::span<const Move> moves,
                     std::int32_t* logits) const {
    LogitMaps maps{};
    for (const Square& square : std::span(squares).first(square_count)) {
        for (int part = 0; part < Footprint::kParts; ++part) {
            maps[part * kCells + square.cell] = square.logits[part];
        }
    }
    rate_moves(geometry, maps, piece_logits, moves, logits);
}

}  // namespace bf
