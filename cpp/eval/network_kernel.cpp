#include "eval/network_kernel.h"

#include "eval/mixing.h"

namespace bf::BF_KERNEL {
namespace {

constexpr std::int32_t kMaxLogit = 32767;

// The first 3x3 convolution, as table look-ups. Sums are unsigned, so that absurd weights wrap.
template <int kSize>
BF_INLINE void convolve(const Weights& weights, const Features& features, Activations& act) {
    constexpr int kPairs = kSize == kLargeBoard ? 2 : 1;
    constexpr int kAround = kRings * kRingSize;
    static_assert(offsetof(Layers<std::int16_t>, reach) == 0);
    constexpr int kParts = kChannels / kShorts;
    for (int i = 0; i < features.cell_count; ++i) {
        const Cell cell = features.cell(i);
        const std::uint8_t* centre = reinterpret_cast<const std::uint8_t*>(&features.reach) + cell;
        Unsigneds sum[kParts] = {};
        const auto add = [&](const std::int16_t* row) BF_LAMBDA {
            for (int p = 0; p < kParts; ++p) {
                sum[p] += load<Unsigneds>(row + p * kShorts);
                pin(sum[p]);
            }
        };
        add(weights.access[features.access[cell]]);
        if (features.packing) {
            for (int map = 0; map < kPackingMaps; ++map)
                add(weights.fit[map][features.fit[map][cell]]);
            add(weights.site[kSiteOf<kSize>[cell]]);
        }
        unroll<(kAround + 1) * kPairs>([&](auto k) BF_LAMBDA {
            constexpr int kTap = k / kPairs / kRingSize;
            constexpr int kPair = k % kPairs;
            constexpr std::ptrdiff_t kStep =
                kTap == kCentreTap ? 0 : neighbour(kTap, k / kPairs % kRingSize, kSize + 1);
            const std::size_t code = centre[kPair * kCells + kStep];
            const std::int16_t* row = weights.data() + code * kChannels;
            constexpr int kTable = (kTap * 2 + kPair) * kReachClasses * kReachClasses * kChannels;
            add(row + kTable);
        });
        for (int p = 0; p < kParts; ++p) {
            store(act.squares[i] + p * kShorts, clip_lanes((Shorts)sum[p]));
        }
    }
}

// Sums kCount channels, from kFirst on, over the squares.
template <int kFirst, int kCount>
BF_INLINE void pool(const Activations& act, int squares, std::int16_t* out) {
    constexpr int kParts = kCount / kShorts;
    constexpr int kBatch = 65535 / kMaxActivation;  // Squares whose sum fits 16 bits.
    std::int32_t pooled[kCount] = {};
    for (int first = 0; first < squares; first += kBatch) {
        Unsigneds batch[kParts] = {};
        for (int i = first; i < first + kBatch && i < squares; ++i) {
            for (int p = 0; p < kParts; ++p) {
                batch[p] += load<Unsigneds>(act.squares[i] + kFirst + p * kShorts);
            }
        }
        std::uint16_t sums[kCount];
        for (int p = 0; p < kParts; ++p) store(sums + p * kShorts, batch[p]);
        for (int c = 0; c < kCount; ++c) pooled[c] += sums[c];
    }
    for (int c = 0; c < kCount; ++c) {
        out[c] = clip(pooled[c] >> (kPoolBits + kWeightBits - kTrunkBits));
    }
}

BF_INLINE void hidden_layer(const Weights& weights, const Features& features, Activations& act) {
    // Unsigned, so that even absurd weights wrap around alike everywhere.
    Unsigneds row_sums[kHidden / kShorts] = {};
    const auto add = [&](const std::int16_t* row) BF_LAMBDA {
        for (int p = 0; p < kHidden / kShorts; ++p) {
            row_sums[p] += load<Unsigneds>(row + p * kShorts);
        }
    };
    for (int i = 0; i < features.row_count; ++i) add(weights.rows[features.rows[i]]);
    for (int i = 0; i < features.shelter_count; ++i) add(weights.shelter[features.shelters[i]]);
    std::int16_t rows[kHidden];
    std::memcpy(rows, row_sums, sizeof rows);

    std::int32_t sums[kHidden];
    std::int16_t* hidden = act.trunk + kChannels;
    multiply<kHidden>(weights.hidden, act.trunk, sums);
    for (int i = 0; i < kHidden; ++i) {
        hidden[i] = clip((sums[i] + rows[i] * (1 << kTrunkBits)) >> kWeightBits);
    }
    hidden[kHidden - 1] = 1 << kTrunkBits;
}

template <int kSize>
BF_INLINE int place_on_grid(int cell) {
    // Rows and columns of cells start at 1.
    return cell + cell / (kSize + 1) * (kGridStride - kSize - 1) +
           (kGridMargin - 1) * (kGridStride + 1);
}

template <int kSize>
BF_INLINE void lay_out_grid(const Features& features, Activations& act) {
    std::memset(act.grid, 0, sizeof act.grid);
    for (int i = 0; i < features.cell_count; ++i) {
        const int place = place_on_grid<kSize>(features.cells[i]);
        act.places[i] = static_cast<std::uint16_t>(place);
        act.grid[place] = static_cast<std::uint16_t>(1 + i);
    }
}

// Filters each channel by itself. Sums are unsigned, so that absurd weights wrap around.
template <int kDilation>
BF_NOINLINE void spread(const Weights& weights, int block, int bank, int squares,
                        Activations& act) {
    constexpr int kScale = 1 << (15 + kSpreadBits - 2 * kWeightBits);
    constexpr int kParts = kDeep / kShorts;
    Shorts scaled[kSpreadTaps][kParts];
    for (int k = 0; k < kSpreadTaps * kParts; ++k) {
        scaled[k / kParts][k % kParts] = static_cast<Shorts>(
            load<Shorts>(weights.spread[bank][block][k / kParts] + k % kParts * kShorts) * kScale);
    }
    const auto weigh = [&](int tap, int p, Shorts input)
                           BF_LAMBDA { return (Unsigneds)high_products(input, scaled[tap][p]); };
    const auto* in = act.stage(block).deep[bank];
    const Rows<std::int16_t> out = {act.stage(block).spread[bank], weights.extent.banks * kDeep};
    for (int i = 0; i < squares; ++i) {
        const std::uint16_t* around = act.grid + act.places[i];
        Unsigneds sum[kParts];
        for (int p = 0; p < kParts; ++p) {
            sum[p] = weigh(kCentreTap, p, load<Shorts>(in[1 + i] + p * kShorts));
        }
        unroll<kRings>([&](auto ring) BF_LAMBDA {
            const std::int16_t* rows[kRingSize];
            unroll<kRingSize>([&](auto k) BF_LAMBDA {
                rows[k] = in[around[kDilation * neighbour(ring, k, kGridStride)]];
            });
            for (int p = 0; p < kParts; ++p) {
                auto total = load<Shorts>(rows[0] + p * kShorts);
                Shorts most = total;
                unroll<kRingSize - 1>([&](auto k) BF_LAMBDA {
                    auto input = load<Shorts>(rows[k + 1] + p * kShorts);
                    pin(input);
                    total += input;
                    most = most > input ? most : input;
                });
                sum[p] += weigh(ring, p, total) + weigh(kTaps + ring, p, most);
            }
        });
        for (int p = 0; p < kParts; ++p) store(out[i] + p * kShorts, sum[p]);
    }
}

// Layer 0 narrows the first channels, and each later one mixes what a block has spread.
BF_INLINE void mix_layer(const Weights& weights, int layer, int squares, Activations& act) {
    const Extent extent = weights.extent;
    Stage& from = act.stage(std::max(layer - 1, 0));
    std::int16_t biases[kMostBanks][kDeep];
    Bank all[kMostBanks];
    const std::span<Bank> banks(all, extent.banks_of(layer));
    for (int bank = 0; bank < std::ssize(banks); ++bank) {
        std::int32_t sums[kDeep];
        multiply<kDeep>(weights.context[bank] + layer * kDeep, act.trunk + kChannels, sums);
        for (int c = 0; c < kDeep; ++c)
            biases[bank][c] = clip(sums[c] >> kTrunkBits, -kMaxActivation);
        banks[bank] = {&weights.mixers[layer][bank],
                       biases[bank],
                       {from.deep[bank][layer == 0 ? 0 : 1], layer == 0 ? 0 : kDeep},
                       {act.squares[0] + kChannels, kSquareChannels}};
        if (layer < extent.blocks) banks[bank].out = {act.stage(layer).deep[bank][1], kDeep};
    }
    if (layer == 0) {
        mix<kWeightBits, kChannels>(weights.bytewise, squares, {act.squares[0], kSquareChannels},
                                    banks);
    } else if (extent.banks == 1) {
        mix<kSpreadBits, kDeep>(weights.bytewise, squares, {from.spread[0], kDeep}, banks);
    } else {
        constexpr int kInputs = kMostBanks * kDeep;
        mix<kSpreadBits, kInputs>(weights.bytewise, squares, {from.spread[0], kInputs}, banks);
    }
}

BF_INLINE void deep_layers(const Weights& weights, int squares, Activations& act) {
    mix_layer(weights, 0, squares, act);
    for (int block = 0; block < weights.extent.blocks; ++block) {
        for (int bank = 0; bank < weights.extent.banks; ++bank) {
            (kDilations[block] == 1 ? spread<1> : spread<2>)(weights, block, bank, squares, act);
        }
        mix_layer(weights, 1 + block, squares, act);
    }
}

BF_INLINE void value_head(const Weights& weights, Activations& act) {
    std::int32_t sums[kSecond];
    std::int16_t* summary = act.trunk + kChannels;
    multiply<kSecond>(weights.second, summary, sums);
    for (int i = 0; i < kSecond; ++i) summary[kSummary + i] = clip(sums[i] >> kWeightBits);
    multiply<kMaxColors * kValueOutputs>(weights.value, act.trunk, act.value);
}

template <int kSize>
BF_INLINE void policy_head(const Weights& weights, const Features& features, Activations& act,
                           Judgement& judgement) {
    std::int32_t sums[kPolicyOutputs];
    multiply<kPolicyOutputs>(weights.policy, act.trunk + kChannels, sums);
    for (int part = 0; part < Footprint::kParts; ++part) {
        for (int c = 0; c < kSquareChannels; ++c) {
            const std::int32_t sum = sums[part * kSquareChannels + c];
            act.filters[part][c] = clip(sum >> (kTrunkBits + kFilterDampingBits), -kMaxActivation);
        }
    }
    for (Piece piece{}; piece < kPieces; ++piece) {
        const std::int32_t sum = sums[kFilterOutputs + piece];
        judgement.piece_logits[piece] =
            clip(sum >> (kWeightBits + kTrunkBits - kLogitBits), -kMaxLogit, kMaxLogit);
    }

    constexpr int kShift = 2 * kWeightBits - kLogitBits;
    judgement.square_count = static_cast<std::uint16_t>(features.touched_count);
    // A copy that nothing else can write to may stay in registers.
    alignas(64) std::int16_t filters[Footprint::kParts][kSquareChannels];
    std::memcpy(filters, act.filters, sizeof filters);
    for (int i = 0; i < features.touched_count; ++i) {
        const int row = act.grid[place_on_grid<kSize>(features.touched[i])];
        dots<Footprint::kParts>(filters, act.squares[row - 1], sums);
        Judgement::Square& square = judgement.squares[i];
#if BF_VECTOR_BYTES >= 32
        const __m128i logits = _mm_srai_epi32(load<__m128i>(sums), kShift);
        store(&square, _mm_cvtsi128_si64(_mm_packs_epi32(logits, logits)));
#else
        for (int part = 0; part < Footprint::kParts; ++part) {
            square.logits[part] = clip(sums[part] >> kShift, -kMaxLogit - 1, kMaxLogit);
        }
#endif
        square.cell = features.touched[i];
    }
}

template <int kSize>
void infer(const Weights& weights, const Features& features, Activations& act,
           Judgement& judgement) {
    const int squares = features.cell_count;
    convolve<kSize>(weights, features, act);
    pool<0, kChannels>(act, squares, act.trunk);
    hidden_layer(weights, features, act);
    lay_out_grid<kSize>(features, act);
    deep_layers(weights, squares, act);
    pool<kChannels, kDeep>(act, squares, act.trunk + kChannels + kHidden);
    value_head(weights, act);
    policy_head<kSize>(weights, features, act, judgement);
}

}  // namespace

extern const NetworkKernels kNetworkKernels = {infer<kSmallBoard>, infer<kLargeBoard>};

}  // namespace bf::BF_KERNEL
