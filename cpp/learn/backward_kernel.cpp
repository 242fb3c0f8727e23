// The backward step of each kind of layer. A layer adds to the errors of its inputs, and leaves
// those of its output at zero for the next map on that shelf.
#include "learn/kernel.h"
#include "learn/matrices.h"

namespace bf::BF_KERNEL {
namespace {

constexpr int kBankFloats = kBank / kFloats;

BF_INLINE float unit_of(int bits) { return 1 / static_cast<float>(1 << bits); }

BF_INLINE void widen(const std::int16_t* from, int count, int bits, float* to) {
    const float unit = unit_of(bits);
    for (int i = 0; i < count; ++i) to[i] = static_cast<float>(from[i]) * unit;
}

// Stops the errors of outputs that are clipped.
BF_INLINE void gate(float* errors, const std::int16_t* outputs, int count) {
    for (int i = 0; i < count; ++i) {
        const float error = errors[i];
        errors[i] = static_cast<unsigned>(outputs[i] - 1) < kMaxActivation - 1U ? error : 0;
    }
}

BF_INLINE void add_products(float* to, const float* a, const float* b) {
    for (int c = 0; c < kBank; c += kFloats) {
        store(to + c, load<Floats>(to + c) + load<Floats>(a + c) * load<Floats>(b + c));
    }
}

BF_INLINE Matrix<float> matrix(Rows<float> rows) { return {rows.first, rows.stride}; }

struct Pass {
    const Parameters& weights;
    const Features& features;
    const Activations& act;
    const Errors& errors;
    Scratch& room;
    Parameters& sums;

    int count = features.cell_count;
    int even = count + count % 2;  // Products also fill the row after an odd count.

    [[nodiscard]] Rows<float> errors_of(Map map) const {
        return room.errors.rows(map.shelf, map.channels);
    }
    void clear(Map map) const {
        std::memset(errors_of(map)[-1], 0, sizeof(float) * (1 + even) * map.channels);
    }
    // Valid until the next call.
    [[nodiscard]] Rows<float> values_of(Map map) const {
        const Rows<float> rows = room.input.rows(0, map.channels);
        widen(act.rows(map).first, count * map.channels, map.bits, rows.first);
        return rows;
    }
    [[nodiscard]] Rows<float> gated_errors_of(Map map) const {
        gate(errors_of(map).first, act.rows(map).first, count * map.channels);
        return errors_of(map);
    }
    [[nodiscard]] float* errors_of(Units units) const { return room.unit_errors + units.first; }
    [[nodiscard]] float* values_of(Units units) const {
        widen(act.units + units.first, units.count, units.bits, room.units + units.first);
        return room.units + units.first;
    }

    BF_NOINLINE void operator()(const Embed& layer) const {
        const int channels = layer.out.channels;
        const Rows<float> out = gated_errors_of(layer.out);
        layer.for_each_tap([&](const Embed::Lookup& lookup, Embed::Tap tap) BF_LAMBDA {
            const Rows<float> table = {&sums[lookup.table] + tap.part * lookup.rows * channels,
                                       channels};
            const std::uint8_t* codes = features.codes[lookup.code];
            for (int bank = 0; bank < channels; bank += kBank) {
                for (int i = 0; i < count; ++i) {
                    const int code = codes[features.cells[i] + tap.step];
                    add_scaled(table[code] + bank, 1, out[i] + bank, kBank);
                }
            }
        });
        clear(layer.out);
    }

    BF_NOINLINE void operator()(const Pool& layer) const {
        gate(errors_of(layer.out), act.units + layer.out.first, layer.out.count);
        const Rows<float> in = errors_of(layer.in);
        for (int i = 0; i < count; ++i) {
            add_scaled(in[i], unit_of(kPoolBits), errors_of(layer.out), layer.in.channels);
        }
    }

    BF_NOINLINE void operator()(const Dense& layer) const {
        const int inputs = layer.in.count;
        const int outputs = layer.out.count;
        float* out = errors_of(layer.out);
        if (layer.lowest == 0) gate(out, act.units + layer.out.first, outputs);
        if (layer.ends_in_one) out[outputs - 1] = 0;
        for (int o = 0; o < outputs; ++o) out[o] *= unit_of(layer.damping);
        const float* in = values_of(layer.in);
        for (int bank = 0; bank < inputs; bank += kBank) {
            Floats held[kBankFloats];
            Floats passed[kBankFloats];
            std::memcpy(held, in + bank, sizeof held);
            std::memcpy(passed, errors_of(layer.in) + bank, sizeof passed);
            const Rows<const float> rows = {&weights[layer.weights] + bank, inputs};
            const Rows<float> slopes = {&sums[layer.weights] + bank, inputs};
            for (int o = 0; o < outputs; ++o) {
                const float error = out[o];
                for (int p = 0; p < kBankFloats; ++p) {
                    float* slope = slopes[o] + p * kFloats;
                    store(slope, load<Floats>(slope) + error * held[p]);
                    passed[p] += error * load<Floats>(rows[o] + p * kFloats);
                }
            }
            std::memcpy(errors_of(layer.in) + bank, passed, sizeof passed);
        }
        for (const Dense::Lookup lookup : layer.lookups) {
            const Rows<float> table = {&sums[lookup.table], outputs};
            for (const int row : features.rows(lookup.list))
                add_scaled(table[row], 1, out, outputs);
        }
    }

    // Passes one bank of a square's errors to a ring of neighbours, of which one gave the maximum.
    template <int kRing>
    static BF_INLINE void ring(const int (&at)[kRingSize], Rows<const float> filter,
                               const float* out, Rows<const float> in, Rows<float> in_errors,
                               float (&slopes)[kSpreadTaps][kBank]) {
        for (int c = 0; c < kBank; c += kFloats) {
            const auto error = load<Floats>(out + c);
            const Floats zero{};
            Floats inputs[kRingSize];
            Floats passed[kRingSize];
            Floats total{};
            Floats most{};
            unroll<kRingSize>([&](auto k) BF_LAMBDA {
                inputs[k] = load<Floats>(in[at[k]] + c);
                passed[k] = load<Floats>(in_errors[at[k]] + c);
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
                store(in_errors[at[k]] + c, passed[k] + shared + claimed);
            });
        }
    }

    BF_NOINLINE void operator()(const Spread& layer) const {
        const int channels = layer.in.channels;
        const int dilation = layer.dilation;
        const Rows<float> values = values_of(layer.in);
        for (int bank = 0; bank < channels; bank += kBank) {
            const Rows<const float> filter = {&weights[layer.weights] + bank, channels};
            const Rows<float> in = values.from_channel(bank);
            const Rows<float> in_errors = errors_of(layer.in).from_channel(bank);
            const Rows<float> out = errors_of(layer.out).from_channel(bank);
            alignas(64) float slopes[kSpreadTaps][kBank] = {};
            for (int i = 0; i < count; ++i) {
                add_products(slopes[kCentreTap], out[i], in[i]);
                add_products(in_errors[i], out[i], filter[kCentreTap]);
                unroll<kRings>([&](auto which) BF_LAMBDA {
                    int at[kRingSize];
                    unroll<kRingSize>([&](auto k) BF_LAMBDA {
                        constexpr int kStep = neighbour(which, k, kGridStride);
                        at[k] = act.square_at(act.places[i] + dilation * kStep);
                    });
                    ring<which>(at, filter, out[i], in, in_errors, slopes);
                });
            }
            for (int tap = 0; tap < kSpreadTaps; ++tap) {
                add_scaled(&sums[layer.weights] + tap * channels + bank, 1, slopes[tap], kBank);
            }
        }
        clear(layer.out);
    }

    BF_NOINLINE void operator()(const Mix& layer) const {
        const int inputs = layer.in.channels;
        const int outputs = layer.out.channels;
        const Rows<float> out = gated_errors_of(layer.out);
        for (int bank = 0; bank < outputs; bank += kBank) {
            alignas(64) float total[kBank] = {};
            for (int i = 0; i < count; ++i) add_scaled(total, 1, out[i] + bank, kBank);
            add_scaled(errors_of(layer.biases) + bank, 1, total, kBank);
        }
        add_product({&sums[layer.weights], inputs}, matrix(out).transposed(),
                    matrix(values_of(layer.in)), outputs, count, inputs);
        add_product(matrix(errors_of(layer.in)), matrix(out), {&weights[layer.weights], inputs},
                    even, outputs, inputs);
        // On the same shelf, the errors of the output are already those of what it kept.
        if (layer.kept.channels != 0 && layer.kept.shelf == layer.out.shelf) return;
        for (int i = 0; i < count && layer.kept.channels != 0; ++i) {
            add_scaled(errors_of(layer.kept)[i], 1, out[i], outputs);
        }
        clear(layer.out);
    }

    BF_NOINLINE void operator()(const Filter& layer) const {
        constexpr int kParts = Footprint::kParts;
        for (int i = 0; i < even; ++i) {
            for (int part = 0; part < kParts; ++part) {
                room.map_errors[i][part] =
                    i < count ? errors.maps[part * kCells + features.cells[i]] : 0;
            }
        }
        const Matrix<float> map_errors = BF_KERNEL::matrix(room.map_errors);
        const int length = layer.length();
        const float* filters = values_of(layer.filters);
        alignas(64) float slopes[(kParts + 1) * (kBank + kMostChannels)] = {};
        int first = 0;
        for (const Map map : {layer.deep, layer.first}) {
            const int channels = std::min(map.channels, length - first);
            add_product(matrix(errors_of(map)), map_errors, {filters + first, length}, even, kParts,
                        channels);
            add_product({slopes + first, length}, map_errors.transposed(), matrix(values_of(map)),
                        kParts + 1, count, channels);
            first += channels;
        }
        add_scaled(errors_of(layer.filters), 1, slopes, layer.filters.count);
    }

    // Its outputs are chances as they stand, so that pooling its inputs counts squares.
    BF_NOINLINE void operator()(const Owners& layer) const {
        if (!errors.teaches_owners) return;
        alignas(64) float by_channel[kBank][kOwnerOutputs];
        for (int k = 0; k < kBank * kOwnerOutputs; ++k) {
            by_channel[k % kBank][k / kBank] = weights[layer.weights + k];
        }
        constexpr int kWidth = kFloats < kOwnerOutputs ? kFloats : kOwnerOutputs;
        using Part = Vector<float, kWidth>;
        const Rows<float> in = values_of(layer.in);
        for (int i = 0; i < count; ++i) {
            float* error = room.owner_errors[i];
            for (int o = 0; o < kOwnerOutputs; ++o) {
                error[o] = errors.owned[o].test(features.cell(i)) ? 1 : 0;
            }
            for (int o = 0; o < kOwnerOutputs; o += kWidth) {
                Part partial[4] = {load<Part>(&weights[layer.biases + o])};
                unroll<kBank>([&](auto c) BF_LAMBDA {
                    partial[c % 4] += in[i][c] * load<Part>(by_channel[c] + o);
                });
                const Part zero{};
                Part chance = partial[0] + partial[1] + (partial[2] + partial[3]);
                chance = chance > zero ? chance : zero;
                chance = chance < zero + 1 ? chance : zero + 1;
                const Part excess = kOwnerWeight * (chance - load<Part>(error + o));
                store(error + o, excess);
                store(&sums[layer.biases + o], load<Part>(&sums[layer.biases + o]) + excess);
            }
        }
        const Matrix<float> out = BF_KERNEL::matrix(room.owner_errors);
        add_product({&sums[layer.weights], kBank}, out.transposed(), matrix(in), kOwnerOutputs,
                    count, kBank);
        add_product(matrix(errors_of(layer.in)), out, {&weights[layer.weights], kBank}, even,
                    kOwnerOutputs, kBank);
    }
};

void backward(const Blueprint& blueprint, const Parameters& net, const Features& features,
              const Activations& act, const Errors& errors, Scratch& room, Parameters& gradient) {
    const Pass pass{net, features, act, errors, room, gradient};
    std::memset(room.unit_errors, 0, sizeof room.unit_errors);
    std::memcpy(pass.errors_of(blueprint.value), errors.value, sizeof errors.value);
    std::memcpy(pass.errors_of(blueprint.pieces), errors.pieces, sizeof errors.pieces);
    for (auto layer = blueprint.layers.rbegin(); layer != blueprint.layers.rend(); ++layer) {
        std::visit(pass, *layer);
    }
}

}  // namespace

extern const Backward kBackward = backward;

}  // namespace bf::BF_KERNEL
