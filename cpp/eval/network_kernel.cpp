// The forward step of each kind of layer. Sums are unsigned where absurd weights could overflow
// them, so that they wrap around alike everywhere.
#include "eval/network_kernel.h"

#include "eval/mixing.h"

namespace bf::BF_KERNEL {
namespace {

constexpr std::int32_t kMaxLogit = 32767;
alignas(64) constexpr std::int16_t kNothing[kBank] = {};

// Where each cell lies on the grid. Rows and columns of cells start at 1.
template <int kStride>
constexpr auto kPlaces = [] {
    std::array<std::uint16_t, kCells> places{};
    for (int cell = 0; cell < kCells; ++cell) {
        places[cell] = static_cast<std::uint16_t>(cell + cell / kStride * (kGridStride - kStride) +
                                                  (kGridMargin - 1) * (kGridStride + 1));
    }
    return places;
}();

// Calls `body` with a number of channels as a compile-time constant.
template <class Body>
BF_INLINE void with_channels(int channels, Body body) {
    if (channels == kBank) return body(std::integral_constant<int, kBank>{});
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

    [[nodiscard]] BF_INLINE const std::uint16_t* places_of_cells() const {
        return (stride == kLargeBoard + 1 ? kPlaces<kLargeBoard + 1> : kPlaces<kSmallBoard + 1>)
            .data();
    }

    void lay_out_grid() const {
        std::memset(act.grid, 0, sizeof act.grid);
        const std::uint16_t* places = places_of_cells();
        Activations& to = act;
        const std::uint16_t* cells = features.cells;
        for (int i = 0, end = squares; i < end; ++i) {
            const std::uint16_t place = to.places[i] = places[cells[i]];
            to.grid[place] = static_cast<std::uint16_t>((1 + i) * kBank);
        }
    }

    template <int kChannels, int kStride>
    BF_NOINLINE void embed(const Embed& layer) const {
        constexpr int kBanks = kChannels / kBank;
        constexpr int kParts = kBanks * kBankParts;
        constexpr int kTile = std::clamp(8 / kParts, 1, 4);
        constexpr int kPartSize = (kPairCodes + kTableGap) * kChannels;
        // How far each code's row lies into its table. Neighbours need it again.
        alignas(64) std::uint16_t offsets[kCodes * kCells];
        for (const Embed::Lookup& lookup : layer.lookups) {
            for (int cell = 0; cell < kCells; ++cell)
                offsets[lookup.code * kCells + cell] =
                    features.codes[lookup.code][cell] * kChannels;
        }
        const std::span<const Embed::Lookup> lookups = layer.lookups;
        const Rows<std::int16_t> out = act.rows(layer.out);
        for (int first = 0; first < squares; first += kTile) {
            const std::uint16_t* cells[kTile];
            for (int i = 0; i < kTile; ++i) cells[i] = offsets + features.cells[first + i];
            Unsigneds sums[kTile][kParts];
            unroll<kTile * kParts>([&](auto k)
                                       BF_LAMBDA { sums[k / kParts][k % kParts] = Unsigneds{}; });
            const std::int16_t* table = weights.tables.data();
            for (const Embed::Lookup& lookup : lookups) {
                const std::ptrdiff_t plane = std::ptrdiff_t{lookup.code} * kCells;
                const auto add = [&](Embed::Tap tap) BF_LAMBDA {
                    unroll<kTile>([&](auto i) BF_LAMBDA {
                        const std::int16_t* row =
                            table + tap.part * kPartSize + std::size_t{cells[i][plane + tap.step]};
                        unroll<kParts>([&](auto p) BF_LAMBDA {
                            Unsigneds sum = sums[i][p] + load<Unsigneds>(row + p * kShorts);
                            pin(sum);
                            sums[i][p] = sum;
                        });
                    });
                };
                if (lookup.rings == 0) {
                    add({});
                    table += (lookup.rows + kTableGap) * kChannels;
                    continue;
                }
                add({0, kCentreTap});
                unroll<kRings>([&](auto ring) BF_LAMBDA {
                    if (ring >= lookup.rings) return;
                    unroll<kRingSize>([&](auto k)
                                          BF_LAMBDA { add({neighbour(ring, k, kStride), ring}); });
                });
                table += kTaps * kPartSize;
            }
            unroll<kTile * kBanks>([&](auto k) BF_LAMBDA {
                const int at = first * kChannels + k * kBank;
                Shorts bank[kBankParts];
                unroll<kBankParts>([&](auto p) BF_LAMBDA {
                    bank[p] = clip_lanes((Shorts)sums[k / kBanks][k % kBanks * kBankParts + p]);
                    store(out.first + at + p * kShorts, bank[p]);
                });
                store_rounded<kWeightBits>(act.rounded, at, bank);
            });
        }
    }

    void operator()(const Embed& layer) const {
        with_channels(layer.out.channels, [&](auto channels) {
            if (layer.stride == kLargeBoard + 1) return embed<channels, kLargeBoard + 1>(layer);
            embed<channels, kSmallBoard + 1>(layer);
        });
    }

    template <int kChannels>
    BF_NOINLINE void pool(const Pool& layer) const {
        constexpr int kBatch = 65535 / kMaxActivation;  // Squares whose sum fits 16 bits.
        constexpr int kParts = kChannels / kShorts;
        const std::int16_t* in = act.rows(layer.in).first;
        std::int32_t pooled[kChannels] = {};
        for (int first = 0; first < squares; first += kBatch) {
            Unsigneds batch[kParts] = {};
            const auto add = [&](int i) BF_LAMBDA {
                for (int p = 0; p < kParts; ++p)
                    batch[p] += load<Unsigneds>(in + (first + i) * kChannels + p * kShorts);
            };
            if (first + kBatch <= squares) {
                for (int i = 0; i < kBatch; ++i) add(i);
            } else {
                for (int i = 0; first + i < squares; ++i) add(i);
            }
            std::uint16_t sums[kChannels];
            std::memcpy(sums, batch, sizeof sums);
            for (int c = 0; c < kChannels; ++c) pooled[c] += sums[c];
        }
        const int shift = kPoolBits + layer.in.bits - layer.out.bits;
        std::int16_t* out = act.units + layer.out.first;
        for (int c = 0; c < kChannels; ++c) out[c] = clip(pooled[c] >> shift);
    }

    void operator()(const Pool& layer) const {
        with_channels(layer.in.channels, [&](auto channels) { pool<channels>(layer); });
    }

    BF_NOINLINE void add_rows(const Dense& layer, std::int32_t* sums) const {
        constexpr int kParts = kHidden / kShorts;
        Unsigneds total[kParts] = {};
        for (const Dense::Lookup& lookup : layer.lookups) {
            const Rows<const std::int16_t> table = {&weights.values[lookup.table], kHidden};
            for (const int row : features.rows(lookup.list)) {
                for (int p = 0; p < kParts; ++p)
                    total[p] += load<Unsigneds>(table[row] + p * kShorts);
            }
        }
        std::int16_t added[kHidden];
        std::memcpy(added, total, sizeof added);
        const int scale = 1 << layer.in.bits;
        for (int c = 0; c < kHidden; ++c) sums[c] += added[c] * scale;
    }

    BF_NOINLINE void operator()(const Dense& layer) const {
        const int count = layer.out.count;
        std::int32_t* sums = act.sums + layer.out.first;
        multiply({&weights.values[layer.weights], layer.in.count}, count,
                 act.units + layer.in.first, sums);
        if (!layer.lookups.empty()) add_rows(layer, sums);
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
                    pin(total);
                    Shorts most = total;
                    unroll<kRingSize - 1>([&](auto k) BF_LAMBDA {
                        auto input = load<Shorts>(rows[k + 1] + p * kShorts);
                        pin(input);
                        total += input;
                        most = most > input ? most : input;
                        pin(total);
                        pin(most);
                    });
                    sum[p] += weigh(ring, p, total) + weigh(kTaps + ring, p, most);
                    pin(sum[p]);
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
        with_channels(layer.in.channels, [&](auto channels) {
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
            with_channels(layer.in.channels, [&](auto inputs) {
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
        const Rows<std::int16_t> first = act.rows(layer.first);
        const std::uint16_t* places = places_of_cells();
        judgement.square_count = static_cast<std::uint16_t>(features.touched_count);
        for (int i = 0; i < features.touched_count; ++i) {
            const int at = act.square_at(places[features.touched[i]]);
            Ints parts[4] = {};
            add_dots<Footprint::kParts>(parts, {filters, kLength}, deep + at * kBank, kBank);
            add_dots<Footprint::kParts>(parts, {filters + kBank, kLength}, first[at], kInputs);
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
        with_channels(layer.length() - kBank, [&](auto inputs) { filter<inputs>(layer); });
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
