// The forward step of each kind of layer. Sums are unsigned where absurd weights could overflow
// them, so that they wrap around alike everywhere.
#include "eval/network_kernel.h"

#include "eval/mixing.h"

namespace bf::BF_KERNEL {
namespace {

constexpr std::int32_t kMaxLogit = 32767;
alignas(64) constexpr std::int16_t kNothing[kBank] = {};

// Calls `body` with a map's number of channels as a compile-time constant.
template <class Body>
BF_INLINE void with_channels(Map map, Body body) {
    if (map.channels == kBank) return body(std::integral_constant<int, kBank>{});
    body(std::integral_constant<int, kMostChannels>{});
}

struct Forward {
    const Weights& weights;
    const Features& features;
    int stride;
    Activations& act;
    Judgement& judgement;

    int squares = features.cell_count;
    bool bytewise = weights.blueprint.extent.bytewise;

    // Rows and columns of cells start at 1.
    [[nodiscard]] BF_INLINE int place_on_grid(int cell) const {
        const int row =
            stride == kLargeBoard + 1 ? cell / (kLargeBoard + 1) : cell / (kSmallBoard + 1);
        return cell + row * (kGridStride - stride) + (kGridMargin - 1) * (kGridStride + 1);
    }

    void lay_out_grid() const {
        std::memset(act.grid, 0, sizeof act.grid);
        for (int i = 0; i < squares; ++i) {
            const int place = place_on_grid(features.cells[i]);
            act.places[i] = static_cast<std::uint16_t>(place);
            act.grid[place] = static_cast<std::uint16_t>((1 + i) * kBank);
        }
    }

    template <int kChannels>
    BF_NOINLINE void embed(const Embed& layer) const {
        constexpr int kBanks = kChannels / kBank;
        constexpr int kTile = std::clamp(8 / (kBanks * kBankParts), 1, 4);
        const int count = static_cast<int>(layer.lookups.size());
        // Neighbours may lie before their square, so this counts cells from the first square's.
        const std::uint8_t* codes[kMostLookups];
        const std::int16_t* tables[kMostLookups];
        for (int k = 0; k < count; ++k) {
            const Embed::Lookup& lookup = layer.lookups[k];
            codes[k] = features.codes[lookup.code] + stride + 1 + lookup.step;
            tables[k] = &weights.values[lookup.table];
        }
        const Rows<std::int16_t> out = act.rows(layer.out);
        for (int first = 0; first < squares; first += kTile) {
            std::ptrdiff_t cells[kTile];
            for (int i = 0; i < kTile; ++i) cells[i] = features.cells[first + i] - stride - 1;
            Unsigneds sums[kTile][kBanks * kBankParts] = {};
            for (int k = 0; k < count; ++k) {
                unroll<kTile>([&](auto i) BF_LAMBDA {
                    const std::int16_t* row =
                        tables[k] + std::size_t{codes[k][cells[i]]} * kChannels;
                    for (int p = 0; p < kBanks * kBankParts; ++p) {
                        sums[i][p] += load<Unsigneds>(row + p * kShorts);
                        pin(sums[i][p]);
                    }
                });
            }
            unroll<kTile * kBanks>([&](auto k) BF_LAMBDA {
                const int at = first * kChannels + k * kBank;
                Shorts bank[kBankParts];
                for (int p = 0; p < kBankParts; ++p) {
                    bank[p] = clip_lanes((Shorts)sums[k / kBanks][k % kBanks * kBankParts + p]);
                    store(out.first + at + p * kShorts, bank[p]);
                }
                store_rounded<kWeightBits>(act.rounded, at, bank);
            });
        }
    }

    void operator()(const Embed& layer) const {
        with_channels(layer.out, [&](auto channels) { embed<channels>(layer); });
    }

    BF_NOINLINE void operator()(const Pool& layer) const {
        constexpr int kBatch = 65535 / kMaxActivation;  // Squares whose sum fits 16 bits.
        for (int bank = 0; bank < layer.in.channels; bank += kBank) {
            const Rows<std::int16_t> in = act.rows(layer.in).from_channel(bank);
            std::int32_t pooled[kBank] = {};
            for (int first = 0; first < squares; first += kBatch) {
                Unsigneds batch[kBankParts] = {};
                for (int i = first; i < first + kBatch && i < squares; ++i) {
                    for (int p = 0; p < kBankParts; ++p)
                        batch[p] += load<Unsigneds>(in[i] + p * kShorts);
                }
                std::uint16_t sums[kBank];
                std::memcpy(sums, batch, sizeof sums);
                for (int c = 0; c < kBank; ++c) pooled[c] += sums[c];
            }
            const int shift = kPoolBits + layer.in.bits - layer.out.bits;
            std::int16_t* out = act.units + layer.out.first + bank;
            for (int c = 0; c < kBank; ++c) out[c] = clip(pooled[c] >> shift);
        }
    }

    BF_NOINLINE void operator()(const Dense& layer) const {
        const int count = layer.out.count;
        std::int32_t* sums = act.sums + layer.out.first;
        multiply({&weights.values[layer.weights], layer.in.count}, count,
                 act.units + layer.in.first, sums);
        for (int bank = 0; bank < count && !layer.lookups.empty(); bank += kBank) {
            Unsigneds total[kBankParts] = {};
            for (const Dense::Lookup& lookup : layer.lookups) {
                const Rows<const std::int16_t> table = {&weights.values[lookup.table] + bank,
                                                        count};
                for (const int row : features.rows(lookup.list)) {
                    for (int p = 0; p < kBankParts; ++p)
                        total[p] += load<Unsigneds>(table[row] + p * kShorts);
                }
            }
            std::int16_t added[kBank];
            std::memcpy(added, total, sizeof added);
            for (int c = 0; c < kBank; ++c) sums[bank + c] += added[c] * (1 << layer.in.bits);
        }
        const int shift = kWeightBits + layer.in.bits - layer.out.bits + layer.damping;
        const int lowest = layer.lowest;
        const int highest = layer.highest;
        std::int16_t* out = act.units + layer.out.first;
        for (int i = 0; i < count; ++i) out[i] = clip(sums[i] >> shift, lowest, highest);
        if (layer.ends_in_one) out[count - 1] = static_cast<std::int16_t>(1 << layer.out.bits);
    }

    // Writes the output either as it is, or rounded for a bytewise Mix.
    template <int kChannels, int kDilation, bool kRounded>
    BF_NOINLINE void spread(const Spread& layer, int bank) const {
        constexpr int kScale = 1 << (15 + kSpreadBits - 2 * kWeightBits);
        Shorts scaled[kSpreadTaps][kBankParts];
        for (int k = 0; k < kSpreadTaps * kBankParts; ++k) {
            const std::int16_t* tap = &weights.values[layer.weights] + k / kBankParts * kChannels;
            scaled[k / kBankParts][k % kBankParts] =
                static_cast<Shorts>(load<Shorts>(tap + bank + k % kBankParts * kShorts) * kScale);
        }
        const auto weigh = [&](int tap, int p, Shorts input) BF_LAMBDA {
            return (Unsigneds)high_products(input, scaled[tap][p]);
        };
        const std::int16_t* in = act.rows(layer.in)[-1] + bank;
        std::int16_t* out = kRounded ? act.rounded : act.rows(layer.out).first;
        const std::uint16_t* grid = act.grid;
        const std::uint16_t* places = act.places;
        for (int i = 0, end = squares; i < end; ++i) {
            const std::uint16_t* around = grid + places[i];
            Unsigneds sum[kBankParts];
            for (int p = 0; p < kBankParts; ++p) {
                sum[p] = weigh(kCentreTap, p, load<Shorts>(in + (1 + i) * kChannels + p * kShorts));
            }
            unroll<kRings>([&](auto ring) BF_LAMBDA {
                const std::int16_t* rows[kRingSize];
                unroll<kRingSize>([&](auto k) BF_LAMBDA {
                    constexpr int kStep = kDilation * neighbour(ring, k, kGridStride);
                    rows[k] = in + std::size_t{around[kStep]} * (kChannels / kBank);
                });
                for (int p = 0; p < kBankParts; ++p) {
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
            Shorts result[kBankParts];
            for (int p = 0; p < kBankParts; ++p) result[p] = (Shorts)sum[p];
            const int at = i * kChannels + bank;
            if constexpr (kRounded) {
                store_rounded<kSpreadBits>(out, at, result);
            } else {
                for (int p = 0; p < kBankParts; ++p) store(out + at + p * kShorts, result[p]);
            }
        }
    }

    template <int kChannels, bool kRounded>
    void spread(const Spread& layer) const {
        for (int bank = 0; bank < kChannels; bank += kBank) {
            if (layer.dilation == 1) {
                spread<kChannels, 1, kRounded>(layer, bank);
            } else {
                spread<kChannels, 2, kRounded>(layer, bank);
            }
        }
    }

    void operator()(const Spread& layer) const {
        with_channels(layer.in, [&](auto channels) {
            if (bytewise) spread<channels, true>(layer);
            if (!bytewise || act.keeps) spread<channels, false>(layer);
        });
    }

    void operator()(const Mix& layer) const {
        for (int first = 0; first < layer.out.channels; first += kBank) {
            Bank bank = {
                &weights.mixers[layer.mixer + first / kBank],
                {&weights.values[layer.weights] + first * layer.in.channels, layer.in.channels},
                act.units + layer.biases.first + first,
                {kNothing, 0},
                act.rows(layer.out).from_channel(first)};
            if (layer.kept.channels != 0) bank.kept = act.rows(layer.kept).from_channel(first);
            with_channels(layer.in, [&](auto inputs) {
                if (bytewise) return mix_bytes<inputs>(squares, act.rounded, bank);
                mix_channels<inputs>(squares, act.rows(layer.in), layer.in.bits, bank);
            });
        }
    }

    template <int kInputs>
    BF_NOINLINE void filter(const Filter& layer) const {
        constexpr int kShift = 2 * kWeightBits - kLogitBits;
        constexpr int kLength = kBank + kInputs;
        // A copy that nothing else can write to may stay in registers.
        alignas(64) std::int16_t filters[Footprint::kParts * kLength];
        std::memcpy(filters, act.units + layer.filters.first, sizeof filters);
        const std::int16_t* deep = act.rows(layer.deep).first;
        const std::int16_t* first = act.rows(layer.first).first;
        judgement.square_count = static_cast<std::uint16_t>(features.touched_count);
        for (int i = 0; i < features.touched_count; ++i) {
            const int at = act.square_at(place_on_grid(features.touched[i]));
            Ints parts[4] = {};
            add_dots<Footprint::kParts>(parts, {filters, kLength}, deep + at * kBank, kBank);
            add_dots<Footprint::kParts>(parts, {filters + kBank, kLength}, first + at * kInputs,
                                        kInputs);
            std::int32_t sums[4];
            store_totals(parts, sums);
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

    void operator()(const Filter& layer) const {
        with_channels(layer.first, [&](auto inputs) { filter<inputs>(layer); });
    }

    void operator()(const Owners& /*layer*/) const {}
};

void infer(const Weights& weights, const Features& features, int stride, Activations& act,
           Judgement& judgement) {
    const Forward forward{weights, features, stride, act, judgement};
    forward.lay_out_grid();
    for (const Layer& layer : weights.blueprint.layers) std::visit(forward, layer);
}

}  // namespace

extern const Infer kInfer = infer;

}  // namespace bf::BF_KERNEL
