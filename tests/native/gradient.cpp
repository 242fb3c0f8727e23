// Checks the backward pass against automatic differentiation of the same blueprint, with each kind
// of layer written out plainly.
#include <cmath>
#include <vector>

#include "check.h"
#include "eval/network.h"
#include "learn/kernel.h"
#include "rules/random.h"

namespace bf::test {
namespace {

// A value, and its derivative along one direction in the space of weights.
struct Dual {
    double value = 0;
    double slope = 0;

    Dual operator+(Dual other) const { return {value + other.value, slope + other.slope}; }
    Dual operator*(Dual other) const {
        return {value * other.value, slope * other.value + value * other.slope};
    }
    void operator+=(Dual other) { *this = *this + other; }
};
using Row = std::vector<Dual>;

Dual dot(const Dual* weights, std::span<const Dual> inputs) {
    Dual sum;
    for (const Dual input : inputs) sum += *weights++ * input;
    return sum;
}

// Checks what the integer pass made of `exact`, and takes its value, so that both clip alike.
Dual rounded(Dual exact, int integer, int bits, bool clipped = true) {
    const double unit = 1.0 / (1 << bits);
    const double expected =
        clipped ? std::clamp(exact.value, 0.0, kMaxActivation * unit) : exact.value;
    CHECK(std::abs(expected - integer * unit) < 0.01);
    const bool stopped = clipped && (integer == 0 || integer == kMaxActivation);
    return {integer * unit, stopped ? 0 : exact.slope};
}

// Works out a loss whose derivatives by the outputs are `errors`.
struct Reference {
    const Blueprint& blueprint;
    const Row& weights;
    const Features& features;
    const Activations& act;
    const Errors& errors;

    int count = features.cell_count;
    std::vector<std::vector<Row>> maps = std::vector(blueprint.map_count, std::vector<Row>(count));
    Row units = Row(kMostUnits);
    Dual total = {};

    [[nodiscard]] std::span<Dual> at(Units some) {
        return std::span(units).subspan(some.first, some.count);
    }

    // Fills a map with exact(square, channel).
    template <class Exact>
    void fill(Map map, bool clipped, Exact exact) {
        for (int i = 0; i < count; ++i) {
            for (int c = 0; c < map.channels; ++c) {
                maps[map.id][i].push_back(
                    rounded(exact(i, c), act.rows(map)[i][c], map.bits, clipped));
            }
        }
    }

    void operator()(const Embed& layer) {
        fill(layer.out, true, [&](int i, int c) {
            Dual sum;
            layer.for_each_tap([&](const Embed::Lookup& lookup, Embed::Tap tap) {
                const int row = tap.part * lookup.rows +
                                features.codes[lookup.code][features.cells[i] + tap.step];
                sum += (&weights[lookup.table])[row * layer.out.channels + c];
            });
            return sum;
        });
    }

    void operator()(const Pool& layer) {
        for (int c = 0; c < layer.out.count; ++c) {
            Dual sum;
            for (const Row& square : maps[layer.in.id])
                sum += square[c] * Dual{1.0 / (1 << kPoolBits)};
            at(layer.out)[c] = rounded(sum, act.units[layer.out.first + c], layer.out.bits);
        }
    }

    void operator()(const Dense& layer) {
        const int outputs = layer.out.count;
        for (int o = 0; o < outputs; ++o) {
            Dual sum = dot(&weights[layer.weights] + o * layer.in.count, at(layer.in));
            for (const auto [table, list] : layer.lookups) {
                for (const int row : features.rows(list))
                    sum += (&weights[table])[row * outputs + o];
            }
            sum = layer.ends_in_one && o == outputs - 1 ? Dual{1}
                                                        : sum * Dual{1.0 / (1 << layer.damping)};
            at(layer.out)[o] =
                rounded(sum, act.units[layer.out.first + o], layer.out.bits, layer.lowest == 0);
        }
    }

    void operator()(const Spread& layer) {
        const std::vector<Row>& in = maps[layer.in.id];
        fill(layer.out, false, [&](int i, int c) {
            const auto weight = [&](int tap) {
                return (&weights[layer.weights])[tap * layer.in.channels + c];
            };
            Dual sum = weight(kCentreTap) * in[i][c];
            for (int ring = 0; ring < kRings; ++ring) {
                Dual most;
                for (int k = 0; k < kRingSize; ++k) {
                    const int other = act.square_at(
                        act.places[i] + layer.dilation * neighbour(ring, k, kGridStride));
                    const Dual input = other < 0 ? Dual{} : in[other][c];
                    sum += weight(ring) * input;
                    if (input.value > most.value) most = input;
                }
                sum += weight(kTaps + ring) * most;
            }
            return sum;
        });
    }

    void operator()(const Mix& layer) {
        fill(layer.out, true, [&](int i, int c) {
            return dot(&weights[layer.weights] + c * layer.in.channels, maps[layer.in.id][i]) +
                   at(layer.biases)[c] +
                   (layer.kept.channels == 0 ? Dual{} : maps[layer.kept.id][i][c]);
        });
    }

    void operator()(const Filter& layer) {
        for (int part = 0; part < Footprint::kParts; ++part) {
            const Dual* filter = &at(layer.filters)[part * layer.length()];
            for (int i = 0; i < count; ++i) {
                Row first = maps[layer.first.id][i];
                first.resize(layer.length() - kBank);
                total += Dual{errors.maps[part * kCells + features.cells[i]]} *
                         (dot(filter, maps[layer.deep.id][i]) + dot(filter + kBank, first));
            }
        }
    }

    void operator()(const Owners& layer) {
        for (int i = 0; i < count; ++i) {
            for (int o = 0; o < kOwnerOutputs; ++o) {
                const Dual chance = dot(&weights[layer.weights] + o * kBank, maps[layer.in.id][i]) +
                                    weights[layer.biases + o];
                const double owned = errors.owned[o].test(features.cell(i)) ? 1 : 0;
                total += Dual{kOwnerWeight * (std::clamp(chance.value, 0.0, 1.0) - owned)} * chance;
            }
        }
    }

    Dual loss() {
        for (const Layer& layer : blueprint.layers) std::visit(*this, layer);
        for (int o = 0; o < blueprint.value.count; ++o)
            total += Dual{errors.value[o]} * at(blueprint.value)[o];
        for (int p = 0; p < kPieces; ++p) total += Dual{errors.pieces[p]} * at(blueprint.pieces)[p];
        return total;
    }
};

struct Bench {
    Activations activations;
    Features features = {};
    Scratch scratch = {};
    Judgement judgement = {};
    Errors errors = {};
};

void check_gradient(const Position& pos, Extent extent) {
    extent.bytewise = false;
    const Network network = random_network(150, for_variant(extent, pos.rules().variant));
    const Blueprint& blueprint = network->blueprint;
    const std::unique_ptr<Bench> bench(new Bench{Activations(blueprint)});
    auto& [activations, features, scratch, judgement, errors] = *bench;
    Random random(1);
    for (const std::span<float> part :
         {std::span<float>(errors.value), std::span<float>(errors.pieces),
          std::span<float>(errors.maps)}) {
        for (float& error : part) error = random.uniform() - 0.5F;
    }
    errors.teaches_owners = true;
    for (int o = 0; o < kOwnerOutputs; ++o) errors.owned[o] = pos.free(Color(o % pos.colors()));
    run_network(*network, pos, kMixedTable, features, activations, judgement);

    // Each kernel finds the room as the last one left it.
    const Parameters parameters = dequantised(*network);
    std::vector<Parameters> gradients;
    for (const std::string_view kernel : available_kernels()) {
        use_kernel(kernel);
        Parameters& gradient = gradients.emplace_back(parameters.size());
        BF_ACTIVE_KERNEL(kBackward)(blueprint, parameters, features, activations, errors, scratch,
                                    gradient);
    }
    Row duals;
    for (const float weight : parameters) duals.push_back({weight});
    for (const Tensor& tensor : blueprint.tensors) {
        const std::span<Dual> own = std::span(duals).subspan(tensor.first, tensor.size);
        for (Dual& weight : own) weight.slope = random.uniform() - 0.5;
        const double expected =
            Reference{blueprint, duals, features, activations, errors}.loss().slope;
        for (const Parameters& gradient : gradients) {
            double found = 0;
            double squares = 0;
            for (std::size_t i = 0; i < tensor.size; ++i) {
                const double term = gradient[tensor.first + i] * own[i].slope;
                found += term;
                squares += term * term;
            }
            CHECK(std::abs(found - expected) < 1e-3 * std::sqrt(squares));
        }
        for (Dual& weight : own) weight.slope = 0;
    }
}

}  // namespace

void the_gradient_is_the_automatic_one() {
    const Position classic = random_position(Variant::kClassic, 1, 40);
    check_gradient(classic, {.inputs = kBank, .rivals = true});
    check_gradient(classic, {.lean = true});
    check_gradient(classic, {.channels = kMostChannels, .blocks = 5});
    check_gradient(random_position(Variant::kDuo, 1, 14),
                   {.blocks = kMostBlocks, .packing = false});
}

}  // namespace bf::test
