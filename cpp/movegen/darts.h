// Finds a uniformly random move by trial, which early in a game is quicker than counting them all.
//
// A dart pins one square of one orientation on one anchor. It hits if that is a legal move and
// covers no earlier anchor, so each legal move has exactly one dart.
#pragma once

#include "movegen/kernel.h"
#include "rules/pieces.h"
#include "rules/random.h"
#include "simd/vectors.h"

namespace bf::BF_KERNEL {

// Cells from an origin, in two parts that unaligned 64-bit loads can match at any bit offset.
struct Stencil {
    static constexpr int kBits = 56;
    std::uint64_t parts[2];
};

struct Pin {
    Stencil body;
    Stencil earlier;  // The squares before the pinned one.
    std::int16_t offset;
    std::uint8_t orientation;
    std::uint8_t piece;
};

inline constexpr int kPins = 414;

template <int kSize>
inline constexpr auto kPinTable = [] {
    std::array<Pin, kPins> pins{};
    int count = 0;
    for (int o = 0; o < kOrientations; ++o) {
        Stencil body{};
        for (const Point square : kShapes[o]) {
            const int offset = square.y * (kSize + 1) + square.x;
            pins[count++] = {{},
                             body,
                             static_cast<std::int16_t>(offset),
                             static_cast<std::uint8_t>(o),
                             static_cast<std::uint8_t>(kShapes[o].piece)};
            body.parts[offset / Stencil::kBits] |= std::uint64_t{1} << offset % Stencil::kBits;
        }
        for (int i = count - kShapes[o].size; i < count; ++i) pins[i].body = body;
    }
    return pins;
}();

// A Bitboard with room for origins that fall before its first cell.
class Canvas {
  public:
    BF_INLINE Canvas(const Bitboard& cells, std::uint64_t fill) {
        for (int i = 0; i < Bitboard::kWords; ++i) words_[kMargin + i] = cells.words[i] ^ fill;
        for (int i = 0; i < kMargin; ++i) words_[i] = words_[kMargin + Bitboard::kWords + i] = fill;
    }

    // Non-zero if the stencil meets a set cell.
    [[nodiscard]] BF_INLINE std::uint64_t meets(const Stencil& stencil, Cell origin) const {
        const char* at = reinterpret_cast<const char*>(words_ + kMargin) + (origin >> 3);
        return (load<std::uint64_t>(at) >> (origin & 7) & stencil.parts[0]) |
               (load<std::uint64_t>(at + Stencil::kBits / 8) >> (origin & 7) & stencil.parts[1]);
    }

  private:
    static constexpr int kMargin = 2;
    std::uint64_t words_[Bitboard::kWords + 2 * kMargin];
};

// The first hit among `darts` darts, or kNoMove.
template <int kSize>
BF_INLINE Move throw_darts(const Mover& mover, std::uint64_t state, int darts) {
    std::int16_t cells[kCells];
    int anchors = 0;
    mover.anchors.for_each([&](Cell cell)
                               BF_LAMBDA { cells[anchors++] = static_cast<std::int16_t>(cell); });
    if (anchors == 0) return kNoMove;
    const Canvas closed(mover.free, ~std::uint64_t{0});
    const Canvas anchored(mover.anchors, 0);
    for (; darts > 0; --darts) {
        const std::uint64_t bits = mix(++state);
        const Pin& pin = kPinTable<kSize>[scale_down(static_cast<std::uint32_t>(bits), kPins)];
        const Cell origin(cells[scale_down(static_cast<std::uint32_t>(bits >> 32), anchors)] -
                          pin.offset);
        if ((closed.meets(pin.body, origin) | (~mover.hand >> pin.piece & 1)) == 0 &&
            anchored.meets(pin.earlier, origin) == 0) {
            return Move::at(pin.orientation, origin);
        }
    }
    return kNoMove;
}

}  // namespace bf::BF_KERNEL
