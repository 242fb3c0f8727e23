#include "batch/kernel.h"

#include <cstddef>
#include <cstring>

#include "movegen/placements.h"
#include "rules/geometry.h"

namespace bf::BF_KERNEL {
namespace {

// The same squares with the rows end to end, as arrays and actions number them.
template <int kSize>
BF_INLINE Bitboard without_guards(const Bitboard& cells) {
    const auto* bytes = reinterpret_cast<const char*>(cells.words);
    Bitboard squares{};
    unroll<kSize>([&](auto y) BF_LAMBDA {
        constexpr int kFrom = (y + 1) * (kSize + 1) + 1;
        constexpr int kTo = y * kSize;
        const std::uint64_t row =
            load<std::uint32_t>(bytes + kFrom / 8) >> kFrom % 8 & ((1U << kSize) - 1);
        squares.words[kTo / 64] |= row << kTo % 64;
        if constexpr (kTo % 64 + kSize > 64) squares.words[kTo / 64 + 1] |= row >> (64 - kTo % 64);
    });
    return squares;
}

// Turns 64 bits into as many bytes.
BF_INLINE void spread(std::uint64_t bits, std::uint8_t* out) {
#if BF_VECTOR_BYTES == 64
    _mm512_storeu_si512(out, _mm512_maskz_set1_epi8(bits, 1));
#elif BF_VECTOR_BYTES == 32
    constexpr long long kOnes = 0x0101010101010101;
    const __m256i source = _mm256_set_epi64x(3 * kOnes, 2 * kOnes, kOnes, 0);
    const __m256i bit = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201));
    for (int i = 0; i < 64; i += 32) {
        const __m256i copies =
            _mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(bits >> i)), source);
        store(out + i, _mm256_min_epu8(copies & bit, _mm256_set1_epi8(1)));
    }
#else
    constexpr std::uint64_t kOnes = 0x0101010101010101;
    if (bits == 0) {
        std::memset(out, 0, 64);
        return;
    }
    for (int i = 0; i < 64; i += 8) {
        const std::uint64_t picked = (bits >> i & 0xff) * kOnes & 0x8040201008040201;
        store(out + i, (picked + 0x7f * kOnes) >> 7 & kOnes);
    }
#endif
}

// `bits` must be readable to the end of its last word.
template <int kCount>
BF_INLINE void unpack(const void* bits, std::uint8_t* out) {
    const auto word = [&](int bit) BF_LAMBDA {
        return load<std::uint64_t>(static_cast<const char*>(bits) + bit / 8);
    };
    constexpr int kWhole = kCount / 64 * 64;
    for (int bit = 0; bit < kWhole; bit += 64) spread(word(bit), out + bit);
    std::uint8_t tail[64];
    spread(word(kWhole), tail);
    std::memcpy(out + kWhole, tail, kCount - kWhole);
}

template <int kSize>
void plane(const Bitboard& cells, std::uint8_t* out) {
    unpack<kSize * kSize>(without_guards<kSize>(cells).words, out);
}

// Removing the guards from 91 results would cost more than finding them. So this removes them
// first, runs the move generator for a board whose stride is kSize, and drops what wrapped round.
template <int kSize>
void packed_mask(const Mover& mover, const Bitboard* on_board, std::uint8_t* out) {
    using P = Plane<kSize - 1>;
    constexpr int kSquares = kSize * kSize;
    const Fits<kSize - 1> fits(P::from(without_guards<kSize>(mover.free)));
    const Touches<kSize - 1> touches(P::from(without_guards<kSize>(mover.anchors)));
    const auto write = [](std::uint8_t* to, const P& bits) BF_LAMBDA {
        unroll<P::kParts>(
            [&](auto i) BF_LAMBDA { store(to + i * sizeof(typename P::Part), bits.parts[i]); });
    };
    std::uint8_t last[sizeof(P)];
    const PieceSet hand = mover.hand;
    unroll<kOrientations>([&](auto o) BF_LAMBDA {
        constexpr int kByte = o * kSquares / 8;
        constexpr int kBit = o * kSquares % 8;
        constexpr Piece kPiece = kShapes[o].piece;
        // Hands differ from game to game, so a branch here would be mispredicted.
        const std::uint64_t held = 0 - std::uint64_t{hand >> kPiece & 1};
        const P found = fits.template of<o>() & touches.template of<o>() & P::from(on_board[o]);
        const P legal = P::build([&](int i) BF_LAMBDA { return found.parts[i] & held; });
        // Each store runs on into the next orientation's bytes, which are written after it.
        if constexpr (o == kOrientations - 1) {
            static_assert(kBit == 0);
            write(last, legal);
        } else if constexpr (kBit == 0) {
            write(out + kByte, legal);
        } else {
            const std::uint8_t shared = out[kByte];
            write(out + kByte, legal << kBit | legal.word_up() >> (64 - kBit));
            out[kByte] |= shared;
        }
    });
    std::memcpy(out + (kOrientations - 1) * kSquares / 8, last, (kSquares + 7) / 8);
}

template <int kSize>
void dense_mask(const Mover& mover, const Bitboard* on_board, std::uint8_t* out) {
    constexpr int kActions = kOrientations * kSize * kSize;
    std::uint64_t words[kActions / 64 + 1];
    words[kActions / 64] = 0;
    packed_mask<kSize>(mover, on_board, reinterpret_cast<std::uint8_t*>(words));
    unpack<kActions>(words, out);
}

template <int kSize>
constexpr BatchKernel kKernel = {plane<kSize>, packed_mask<kSize>, dense_mask<kSize>};

}  // namespace

extern const BatchKernels kBatchKernels = {kKernel<kSmallBoard>, kKernel<kLargeBoard>};

}  // namespace bf::BF_KERNEL
