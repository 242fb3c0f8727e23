#include "eval/kernel.h"

#include "eval/reach_maps.h"

namespace bf::BF_KERNEL {
namespace {

using Shorts = Vector<std::int16_t>;
using Unsigneds = Vector<std::uint16_t>;
constexpr int kWidth = kLanes<std::int16_t>;

template <int kLength>
BF_INLINE std::int32_t dot(const std::int16_t* a, const std::int16_t* b) {
    std::int32_t sum = 0;
    for (int i = 0; i < kLength; ++i) sum += a[i] * b[i];
    return sum;
}

// Four dot products with one vector, which share the final sums across lanes.
template <int kLength>
BF_INLINE void dot4(const std::int16_t (*rows)[kLength], const std::int16_t* x, std::int32_t* out) {
#if BF_VECTOR_BYTES >= 32
    __m256i sums[4] = {};
    for (int i = 0; i < kLength; i += 16) {
        unroll<4>([&](auto row) BF_LAMBDA {
            sums[row] = _mm256_add_epi32(
                sums[row], _mm256_madd_epi16(load<__m256i>(rows[row] + i), load<__m256i>(x + i)));
        });
    }
    const __m256i all =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    store(out, _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1)));
#else
    for (int row = 0; row < 4; ++row) out[row] = dot<kLength>(rows[row], x);
#endif
}

template <int kCount, int kLength>
BF_INLINE void multiply(const std::int16_t (*rows)[kLength], const std::int16_t* x,
                        std::int32_t* out) {
    for (int row = 0; row + 4 <= kCount; row += 4) dot4(rows + row, x, out + row);
    for (int row = kCount / 4 * 4; row < kCount; ++row) out[row] = dot<kLength>(rows[row], x);
}

BF_INLINE std::int16_t clip(std::int32_t value, std::int32_t lowest = 0) {
    return static_cast<std::int16_t>(value < lowest           ? lowest
                                     : value > kMaxActivation ? kMaxActivation
                                                              : value);
}

// The 3x3 convolution as table look-ups, and its sum over the squares.
template <int kPairs>
BF_INLINE void convolve(const Weights& weights, const Features& features, const Taps& taps,
                        Activations& act) {
    static_assert(offsetof(Weights, reach) == 0);
    constexpr int kParts = kChannels / kWidth;
    constexpr int kBatch = 65535 / kMaxActivation;  // Squares whose sum fits 16 bits.
    const Shorts zero{};
    const Shorts limit = zero + static_cast<std::int16_t>(kMaxActivation);
    std::int32_t pooled[kChannels] = {};
    for (int first = 0; first < features.cell_count; first += kBatch) {
        Unsigneds batch[kParts] = {};
        const int end = first + kBatch < features.cell_count ? first + kBatch : features.cell_count;
        for (int i = first; i < end; ++i) {
            const Cell cell = features.cells[i];
            const std::uint8_t* centre =
                reinterpret_cast<const std::uint8_t*>(&features.reach) + cell;
            Shorts sum[kParts];
            const std::int16_t* access = weights.access[features.access[cell]];
            for (int p = 0; p < kParts; ++p) sum[p] = load<Shorts>(access + p * kWidth);
            unroll<kTaps * kPairs>([&](auto k) BF_LAMBDA {
                constexpr int kTap = k / kPairs;
                constexpr int kPair = k % kPairs;
                const std::size_t code = centre[kPair * kCells + taps[kTap]];
                const std::int16_t* row = weights.data() + code * kChannels;
                constexpr int kTable =
                    (kTap * 2 + kPair) * kReachClasses * kReachClasses * kChannels;
                for (int p = 0; p < kParts; ++p) {
                    sum[p] += load<Shorts>(row + p * kWidth + kTable);
                    pin(sum[p]);
                }
            });
            for (int p = 0; p < kParts; ++p) {
                const Shorts positive = sum[p] > zero ? sum[p] : zero;
                const Shorts clipped = positive < limit ? positive : limit;
                store(act.squares[i] + p * kWidth, clipped);
                batch[p] += load<Unsigneds>(&clipped);
            }
        }
        std::uint16_t sums[kChannels];
        for (int p = 0; p < kParts; ++p) store(sums + p * kWidth, batch[p]);
        for (int c = 0; c < kChannels; ++c) pooled[c] += sums[c];
    }
    for (int c = 0; c < kChannels; ++c) {
        act.trunk[c] = clip(pooled[c] >> (kPoolBits + kWeightBits - kTrunkBits));
    }
}

template <int kPairs>
void value(const Weights& weights, const Features& features, const Taps& taps, Activations& act) {
    convolve<kPairs>(weights, features, taps, act);

    // Unsigned, so that even absurd weights wrap around alike everywhere.
    Unsigneds row_sums[kHidden / kWidth] = {};
    for (int i = 0; i < features.row_count; ++i) {
        const std::int16_t* row = weights.rows[features.rows[i]];
        for (int p = 0; p < kHidden / kWidth; ++p) row_sums[p] += load<Unsigneds>(row + p * kWidth);
    }
    std::int16_t rows[kHidden];
    std::memcpy(rows, row_sums, sizeof rows);

    std::int32_t sums[kHidden];
    std::int16_t* hidden = act.trunk + kChannels;
    multiply<kHidden>(weights.hidden, act.trunk, sums);
    for (int i = 0; i < kHidden; ++i) {
        hidden[i] = clip((sums[i] + rows[i] * (1 << kTrunkBits)) >> kWeightBits);
    }
    hidden[kHidden - 1] = 1 << kTrunkBits;
    multiply<kSecond>(weights.second, hidden, sums);
    for (int i = 0; i < kSecond; ++i) hidden[kHidden + i] = clip(sums[i] >> kWeightBits);
    multiply<kMaxColors * kValueOutputs>(weights.value, act.trunk, act.value);
}

void policy(const Weights& weights, const Features& features, const Geometry& geometry,
            Activations& act, std::span<const Move> moves, std::int32_t* logits) {
    std::int32_t sums[kPolicyOutputs];
    multiply<kPolicyOutputs>(weights.policy, act.trunk + kChannels, sums);
    for (int part = 0; part < Footprint::kParts; ++part) {
        for (int c = 0; c < kChannels; ++c) {
            act.filters[part][c] = clip(
                sums[part * kChannels + c] >> (kTrunkBits + kFilterDampingBits), -kMaxActivation);
        }
    }
    for (Piece piece = 0; piece < kPieces; ++piece) {
        act.piece_logits[piece] = sums[kFilterOutputs + piece] >> kWeightBits;
    }

    std::memset(act.maps, 0, sizeof act.maps);
    for (int part = 0; part < Footprint::kParts; ++part) {
        // The last group of four may take in stale squares, whose results are dropped.
        std::int32_t dots[kLargeBoard * kLargeBoard];
        for (int i = 0; i < features.cell_count; i += 4) {
            dot4(act.squares + i, act.filters[part], dots + i);
        }
        for (int i = 0; i < features.cell_count; ++i) {
            act.maps[part * kCells + features.cells[i]] = dots[i] >> (2 * kWeightBits - kTrunkBits);
        }
    }

    for (const Move move : moves) {
        const std::int32_t* at = act.maps + move.origin();
        const std::int16_t* offsets = geometry.footprints[move.orientation()].taps.data();
        std::int32_t sum = act.piece_logits[piece_of(move)];
        unroll<Footprint::kLongest>([&](auto i) BF_LAMBDA { sum += at[offsets[i]]; });
        *logits++ = sum;
    }
}

}  // namespace

extern const EvalKernels kEvalKernels = {{extract<kSmallBoard>, value<1>, policy},
                                         {extract<kLargeBoard>, value<2>, policy}};

}  // namespace bf::BF_KERNEL
