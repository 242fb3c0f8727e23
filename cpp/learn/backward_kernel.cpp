// The backward pass: the layers of eval/network_kernel.cpp in reverse.
#include "learn/kernel.h"
#include "learn/matrices.h"

namespace bf::BF_KERNEL {
namespace {

constexpr float kTrunkUnit = 1.0F / (1 << kTrunkBits);
constexpr float kPoolUnit = 1.0F / (1 << kPoolBits);

template <int kLength>
BF_INLINE void widen(const std::int16_t* from, float unit, float* to) {
    for (int i = 0; i < kLength; ++i) to[i] = static_cast<float>(from[i]) * unit;
}

// Stops the error at units that are clipped.
template <int kLength>
BF_INLINE void gate(float* errors, const float* outputs, float unit) {
    const Floats zero{};
    const Floats limit = zero + kMaxActivation * unit;
    for (int i = 0; i < kLength; i += kFloats) {
        const auto output = load<Floats>(outputs + i);
        const Floats positive = output > zero ? load<Floats>(errors + i) : zero;
        store(errors + i, output < limit ? positive : zero);
    }
}

BF_INLINE void add_products(float (&to)[kDeep], const float* a, const float* b) {
    for (int c = 0; c < kDeep; c += kFloats) {
        store(to + c, load<Floats>(to + c) + load<Floats>(a + c) * load<Floats>(b + c));
    }
}

template <int kLength>
BF_INLINE void dense(int outputs, const float* errors, const float (*weights)[kLength],
                     float (*gradient)[kLength], const float* input, float* input_errors) {
    alignas(64) float held[kLength];
    alignas(64) float passed[kLength] = {};
    std::memcpy(held, input, sizeof held);
    for (int o = 0; o < outputs; ++o) {
        const float error = errors[o];
        if (error == 0) continue;
        add_scaled<kLength>(gradient[o], error, held);
        add_scaled<kLength>(passed, error, weights[o]);
    }
    add_scaled<kLength>(input_errors, 1, passed);
}

struct Pass {
    const Parameters& weights;
    Extent extent;
    const Features& features;
    const Activations& act;
    const Errors& errors;
    Scratch& rows;
    Parameters& sums;

    int count = features.cell_count;
    int even = count + count % 2;  // Products also fill the row after an odd count.
    alignas(64) float trunk[kTrunk] = {};
    alignas(64) float trunk_errors[kTrunk] = {};
    alignas(64) float context_errors[kMostBanks][kContextOutputs] = {};

    void widen_inputs() {
        widen<kTrunk>(act.trunk, kTrunkUnit, trunk);
        for (int i = 0; i < count; ++i) {
            widen<kSquareChannels>(act.squares[i], kWeightUnit, rows.squares[i]);
        }
        std::memset(rows.square_errors, 0, even * sizeof rows.square_errors[0]);
    }

    void policy_head() {
        constexpr int kParts = Footprint::kParts;
        alignas(64) float filters[kParts][kSquareChannels];
        for (int part = 0; part < kParts; ++part) {
            widen<kSquareChannels>(act.filters[part], kWeightUnit, filters[part]);
            for (int i = 0; i < count; ++i) {
                rows.map_errors[i][part] = errors.maps[part * kCells + features.cells[i]];
            }
        }
        const Matrix<float> map_errors = matrix(rows.map_errors);
        add_product(matrix(rows.square_errors), map_errors, matrix(filters), even, kParts,
                    kSquareChannels);
        alignas(64) float outputs[(kParts + 1) * kSquareChannels] = {};
        add_product({outputs, kSquareChannels}, map_errors.transposed(), matrix(rows.squares),
                    kParts + 1, count, kSquareChannels);
        for (float& output : outputs) output /= 1 << kFilterDampingBits;
        std::memcpy(outputs + kFilterOutputs, errors.pieces, sizeof errors.pieces);
        dense(kPolicyOutputs, outputs, weights.policy, sums.policy, trunk + kChannels,
              trunk_errors + kChannels);
    }

    void value_head() {
        dense(kMaxColors * kValueOutputs, errors.value, weights.value, sums.value, trunk,
              trunk_errors);
        float* second_errors = trunk_errors + kChannels + kSummary;
        gate<kSecond>(second_errors, trunk + kChannels + kSummary, kTrunkUnit);
        dense(kSecond, second_errors, weights.second, sums.second, trunk + kChannels,
              trunk_errors + kChannels);
    }

    // Its outputs are chances as they stand, so that pooling its inputs counts squares.
    void owner_head() {
        using Outputs = std::array<float, kOwnerOutputs>;
        alignas(64) Outputs by_channel[kDeep];
        for (int k = 0; k < kDeep * kOwnerOutputs; ++k) {
            by_channel[k % kDeep][k / kDeep] = weights.owner[k / kDeep][k % kDeep];
        }
        constexpr int kWidth = kFloats < kOwnerOutputs ? kFloats : kOwnerOutputs;
        using Part = Vector<float, kWidth>;
        for (int i = 0; i < count; ++i) {
            const float* deep = rows.squares[i] + kChannels;
            float* error = rows.owner_errors[i];
            for (int o = 0; o < kOwnerOutputs; ++o) {
                error[o] = errors.owned[o].test(features.cell(i)) ? 1 : 0;
            }
            for (int o = 0; o < kOwnerOutputs; o += kWidth) {
                Part partial[4] = {load<Part>(weights.owner_bias + o)};
                unroll<kDeep>([&](auto c) BF_LAMBDA {
                    partial[c % 4] += deep[c] * load<Part>(by_channel[c].data() + o);
                });
                const Part zero{};
                Part chance = partial[0] + partial[1] + (partial[2] + partial[3]);
                chance = chance > zero ? chance : zero;
                chance = chance < zero + 1 ? chance : zero + 1;
                const Part excess = kOwnerWeight * (chance - load<Part>(error + o));
                store(error + o, excess);
                store(sums.owner_bias + o, load<Part>(sums.owner_bias + o) + excess);
            }
        }
        const Matrix<float> owner_errors = matrix(rows.owner_errors);
        add_product(matrix(sums.owner), owner_errors.transposed(), matrix(rows.squares, kChannels),
                    kOwnerOutputs, count, kDeep);
        add_product(matrix(rows.square_errors, kChannels), owner_errors, matrix(weights.owner),
                    even, kOwnerOutputs, kDeep);
    }

    // Turns the errors of the last deep channels into those before their clipping.
    void deep_pool() {
        float* pooled_errors = trunk_errors + kChannels + kHidden;
        gate<kDeep>(pooled_errors, trunk + kChannels + kHidden, kTrunkUnit);
        for (int i = 0; i < count; ++i) {
            auto& error = rows.deep_errors[0][1 + i];
            std::memcpy(error, rows.square_errors[i] + kChannels, sizeof error);
            add_scaled<kDeep>(error, kPoolUnit, pooled_errors);
            gate<kDeep>(error, rows.squares[i] + kChannels, kWeightUnit);
        }
        for (int bank = 1; bank < extent.banks; ++bank) {
            std::memset(rows.deep_errors[bank], 0, (1 + count) * sizeof rows.deep_errors[bank][0]);
        }
    }

    void biases(int layer) {
        for (int bank = 0; bank < extent.banks_of(layer); ++bank) {
            alignas(64) float total[kDeep] = {};
            for (int i = 1; i <= count; ++i) add_scaled<kDeep>(total, 1, rows.deep_errors[bank][i]);
            std::memcpy(context_errors[bank] + layer * kDeep, total, sizeof total);
        }
    }

    void mix(int block, int from) {
        for (int i = 0; i < count; ++i) {
            widen<kDeep>(act.stages[block].spread[i * extent.banks + from],
                         1.0F / (1 << kSpreadBits), rows.spread[i]);
        }
        std::memset(rows.spread_errors[from], 0, even * sizeof rows.spread_errors[from][0]);
        for (int into = 0; into < extent.banks_of(1 + block); ++into) {
            const Matrix<float> deep_errors = matrix(rows.deep_errors[into] + 1);
            add_product(matrix(sums.mix[into][from][block]), deep_errors.transposed(),
                        matrix(rows.spread), kDeep, count, kDeep);
            add_product(matrix(rows.spread_errors[from]), deep_errors,
                        matrix(weights.mix[into][from][block]), even, kDeep, kDeep);
        }
    }

    // Passes a square's errors to one ring of its neighbours, of which one gave the maximum.
    template <int kRing>
    BF_INLINE void ring(int block, int bank, int square, float (&slopes)[kSpreadTaps][kDeep]) {
        const std::uint16_t* around = act.grid + act.places[square];
        std::size_t at[kRingSize];
        unroll<kRingSize>([&](auto k) BF_LAMBDA {
            at[k] = around[kDilations[block] * neighbour(kRing, k, kGridStride)];
        });
        const auto& filter = weights.spread[bank][block];
        Scratch& held = rows;
        for (int c = 0; c < kDeep; c += kFloats) {
            const auto error = load<Floats>(held.spread_errors[bank][square] + c);
            const Floats zero{};
            Floats inputs[kRingSize];
            Floats passed[kRingSize];
            Floats total{};
            Floats most{};
            unroll<kRingSize>([&](auto k) BF_LAMBDA {
                inputs[k] = load<Floats>(held.deep[at[k]] + c);
                passed[k] = load<Floats>(held.deep_errors[bank][at[k]] + c);
                total += inputs[k];
                most = most > inputs[k] ? most : inputs[k];
            });
            store(slopes[kRing] + c, load<Floats>(slopes[kRing] + c) + error * total);
            store(slopes[kTaps + kRing] + c,
                  load<Floats>(slopes[kTaps + kRing] + c) + error * most);
            const Floats shared = error * load<Floats>(filter[kRing] + c);
            Floats unclaimed = error * load<Floats>(filter[kTaps + kRing] + c);
            unroll<kRingSize>([&](auto k) BF_LAMBDA {
                const Floats claimed = inputs[k] < most ? zero : unclaimed;
                unclaimed -= claimed;
                store(held.deep_errors[bank][at[k]] + c, passed[k] + shared + claimed);
            });
        }
    }

    void spread(int block, int bank) {
        for (int i = 0; i <= count; ++i) {
            widen<kDeep>(act.stages[block].deep[bank][i], kWeightUnit, rows.deep[i]);
        }
        auto& deep_errors = rows.deep_errors[bank];
        std::memset(deep_errors[0], 0, sizeof deep_errors[0]);
        alignas(64) float slopes[kSpreadTaps][kDeep] = {};
        for (int i = 0; i < count; ++i) {
            const float* error = rows.spread_errors[bank][i];
            add_products(slopes[kCentreTap], error, rows.deep[1 + i]);
            add_products(deep_errors[1 + i], error, weights.spread[bank][block][kCentreTap]);
            ring<kEdgeRing>(block, bank, i, slopes);
            ring<kCornerRing>(block, bank, i, slopes);
        }
        for (int tap = 0; tap < kSpreadTaps; ++tap)
            add_scaled<kDeep>(sums.spread[bank][block][tap], 1, slopes[tap]);
        for (int i = 1; i <= count; ++i) gate<kDeep>(deep_errors[i], rows.deep[i], kWeightUnit);
    }

    void deep_layers() {
        for (int block = extent.blocks - 1; block >= 0; --block) {
            biases(1 + block);
            for (int bank = 0; bank < extent.banks; ++bank) mix(block, bank);
            for (int bank = 0; bank < extent.banks; ++bank) spread(block, bank);
        }
        biases(0);
        for (int bank = 0; bank < extent.banks; ++bank) {
            const Matrix<float> deep_errors = matrix(rows.deep_errors[bank] + 1);
            add_product(matrix(sums.narrow[bank]), deep_errors.transposed(), matrix(rows.squares),
                        kDeep, count, kChannels);
            add_product(matrix(rows.square_errors), deep_errors, matrix(weights.narrow[bank]), even,
                        kDeep, kChannels);
        }
    }

    void hidden_layer() {
        const float* hidden = trunk + kChannels;
        float* hidden_errors = trunk_errors + kChannels;
        for (int bank = 0; bank < extent.banks; ++bank) {
            dense(kContextOutputs, context_errors[bank], weights.context[bank], sums.context[bank],
                  hidden, hidden_errors);
        }
        gate<kHidden>(hidden_errors, hidden, kTrunkUnit);
        hidden_errors[kHidden - 1] = 0;
        dense(kHidden, hidden_errors, weights.hidden, sums.hidden, trunk, trunk_errors);
        for (int i = 0; i < features.row_count; ++i) {
            add_scaled<kHidden>(sums.rows[features.rows[i]], 1, hidden_errors);
        }
        for (int i = 0; i < features.shelter_count; ++i) {
            add_scaled<kHidden>(sums.shelter[features.shelters[i]], 1, hidden_errors);
        }
    }

    void first_layer(const Geometry& geometry) {
        const int pairs = geometry.size == kLargeBoard ? 2 : 1;
        gate<kChannels>(trunk_errors, trunk, kTrunkUnit);
        const auto& sites = pairs == 2 ? kSiteOf<kLargeBoard> : kSiteOf<kSmallBoard>;
        for (int i = 0; i < count; ++i) {
            add_scaled<kChannels>(rows.square_errors[i], kPoolUnit, trunk_errors);
            gate<kChannels>(rows.square_errors[i], rows.squares[i], kWeightUnit);
            Floats held[kChannels / kFloats];
            for (int p = 0; p < kChannels / kFloats; ++p) {
                held[p] = load<Floats>(rows.square_errors[i] + p * kFloats);
            }
            const auto add_to = [&](float* row) BF_LAMBDA {
                for (int p = 0; p < kChannels / kFloats; ++p) {
                    store(row + p * kFloats, load<Floats>(row + p * kFloats) + held[p]);
                }
            };
            const Cell cell = features.cell(i);
            add_to(sums.access[features.access[cell]]);
            add_to(sums.site[sites[cell]]);
            for (int map = 0; map < kPackingMaps; ++map)
                add_to(sums.fit[map][features.fit[map][cell]]);
            for (int pair = 0; pair < pairs; ++pair) {
                const std::uint8_t* codes = features.reach[pair] + cell;
                add_to(sums.reach[kCentreTap][pair][*codes]);
                for (int k = 0; k < kRings * kRingSize; ++k) {
                    const int ring = k / kRingSize;
                    add_to(sums.reach[ring][pair]
                                     [codes[neighbour(ring, k % kRingSize, geometry.stride)]]);
                }
            }
        }
    }
};

void backward(const Parameters& net, Extent extent, const Features& features,
              const Geometry& geometry, const Activations& act, const Errors& errors, Scratch& rows,
              Parameters& gradient) {
    Pass pass{net, extent, features, act, errors, rows, gradient};
    pass.widen_inputs();
    pass.policy_head();
    pass.value_head();
    pass.owner_head();
    pass.deep_pool();
    pass.deep_layers();
    pass.hidden_layer();
    pass.first_layer(geometry);
}

}  // namespace

extern const Backward kBackward = backward;

}  // namespace bf::BF_KERNEL
