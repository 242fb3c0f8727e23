// Checks the backward pass against automatic differentiation of the network, written out plainly.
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

Dual dot(const Dual* weights, const Row& inputs) {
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

struct Reference {
    const Layers<Dual>& net;
    const Features& features;
    const Activations& act;
    const Geometry& geometry;
    int banks;

    int count = features.cell_count;
    std::vector<Row> squares = std::vector<Row>(count);
    Row trunk = {};

    void first_layer() {
        const bool large = geometry.size == kLargeBoard;
        for (int i = 0; i < count * kChannels; ++i) {
            const int cell = features.cells[i / kChannels];
            const int c = i % kChannels;
            Dual sum = net.access[features.access[cell]][c] +
                       net.site[(large ? kSiteOf<kLargeBoard> : kSiteOf<kSmallBoard>)[cell]][c];
            for (const int map : {kRoom, kNeed}) sum += net.fit[map][features.fit[map][cell]][c];
            for (int k = 0; k < (large ? 18 : 9); ++k) {
                const int dx = k % 3 - 1;
                const int dy = k % 9 / 3 - 1;
                const int tap = dx == 0 && dy == 0 ? kCentreTap : dx * dx + dy * dy - 1;
                sum += net.reach[tap][k / 9]
                                [features.reach[k / 9][cell + geometry.offset({dx, dy})]][c];
            }
            squares[i / kChannels].push_back(
                rounded(sum, act.squares[i / kChannels][c], kWeightBits));
        }
    }

    void add_to_trunk(Dual unit) {
        trunk.push_back(rounded(unit, act.trunk[trunk.size()], kTrunkBits));
    }

    void pool(int first, int end) {
        for (int c = first; c < end; ++c) {
            Dual sum;
            for (const Row& square : squares) sum += square[c];
            add_to_trunk(sum * Dual{1.0 / (1 << kPoolBits)});
        }
    }

    void hidden_layer() {
        const Row pooled = trunk;
        for (int h = 0; h + 1 < kHidden; ++h) {
            Dual sum = dot(net.hidden[h], pooled);
            for (int i = 0; i < features.row_count; ++i) sum += net.rows[features.rows[i]][h];
            for (int i = 0; i < features.shelter_count; ++i)
                sum += net.shelter[features.shelters[i]][h];
            add_to_trunk(sum);
        }
        add_to_trunk({1});
    }

    // `deep` has the rows of Stage::deep, with the banks side by side.
    [[nodiscard]] Row spread(int block, int bank, int square, const std::vector<Row>& deep) const {
        const auto& filter = net.spread[bank][block];
        Row out;
        for (int c = 0; c < kDeep; ++c) {
            Dual sum = filter[kCentreTap][c] * deep[1 + square][bank * kDeep + c];
            for (int ring = 0; ring < kRings; ++ring) {
                Dual most;
                for (int k = 0; k < kRingSize; ++k) {
                    const auto step = kDilations[block] * neighbour(ring, k, kGridStride);
                    const Dual input = deep[act.grid[act.places[square] + step]][bank * kDeep + c];
                    sum += filter[ring][c] * input;
                    if (input.value > most.value) most = input;
                }
                sum += filter[kTaps + ring][c] * most;
            }
            const int integer = act.stages[block].spread[square * banks + bank][c];
            out.push_back(rounded(sum, integer, kSpreadBits, false));
        }
        return out;
    }

    // What a layer adds to one bank of a square, apart from the biases.
    [[nodiscard]] Row mixed(int layer, int into, int square, const std::vector<Row>& deep) const {
        Row out(kDeep);
        for (int from = 0; from < (layer == 0 ? 1 : banks); ++from) {
            const Row inputs = layer == 0 ? squares[square] : spread(layer - 1, from, square, deep);
            for (int c = 0; c < kDeep; ++c) {
                out[c] += dot(layer == 0 ? net.narrow[into][c] : net.mix[into][from][layer - 1][c],
                              inputs);
            }
        }
        return out;
    }

    void deep_layers() {
        const Row hidden(trunk.begin() + kChannels, trunk.end());
        std::vector<Row> deep(1 + count, Row(std::size_t{kMostBanks} * kDeep));
        for (int layer = 0; layer <= kMostBlocks; ++layer) {
            const bool last = layer == kMostBlocks;
            std::vector<Row> next = deep;
            for (int bank = 0; bank < (last ? 1 : banks); ++bank) {
                Row biases;
                for (int c = 0; c < kDeep; ++c)
                    biases.push_back(dot(net.context[bank][layer * kDeep + c], hidden));
                for (int i = 0; i < count; ++i) {
                    const Row added = mixed(layer, bank, i, deep);
                    const std::int16_t* out =
                        last ? act.squares[i] + kChannels : act.stages[layer].deep[bank][1 + i];
                    for (int c = 0; c < kDeep; ++c) {
                        Dual& channel = next[1 + i][bank * kDeep + c];
                        channel = rounded(added[c] + biases[c] + channel, out[c], kWeightBits);
                    }
                }
            }
            deep = next;
        }
        for (int i = 0; i < count; ++i) {
            squares[i].insert(squares[i].end(), deep[1 + i].begin(), deep[1 + i].begin() + kDeep);
        }
    }

    // A loss whose derivatives by the outputs are `errors`.
    Dual loss(const Errors& errors) {
        first_layer();
        pool(0, kChannels);
        hidden_layer();
        deep_layers();
        pool(kChannels, kSquareChannels);
        const Row summary(trunk.begin() + kChannels, trunk.end());
        for (const auto& weights : net.second) add_to_trunk(dot(weights, summary));

        Dual total;
        for (int o = 0; o < std::ssize(errors.value); ++o)
            total += Dual{errors.value[o]} * dot(net.value[o], trunk);
        for (int p = 0; p < kPieces; ++p)
            total += Dual{errors.pieces[p]} * dot(net.policy[kFilterOutputs + p], summary);
        for (int part = 0; part < Footprint::kParts; ++part) {
            Row filter;
            for (int c = 0; c < kSquareChannels; ++c) {
                const Dual exact = dot(net.policy[part * kSquareChannels + c], summary) *
                                   Dual{1.0 / (1 << kFilterDampingBits)};
                filter.push_back(rounded(exact, act.filters[part][c], kWeightBits, false));
            }
            for (int i = 0; i < count; ++i) {
                total += Dual{errors.maps[part * kCells + features.cells[i]]} *
                         dot(filter.data(), squares[i]);
            }
        }
        for (int i = 0; i < count; ++i) {
            const Row deep(squares[i].begin() + kChannels, squares[i].end());
            for (int o = 0; o < kOwnerOutputs; ++o) {
                const Dual chance = dot(net.owner[o], deep) + net.owner_bias[o];
                const double owned = errors.owned[o].test(features.cell(i)) ? 1 : 0;
                total += Dual{kOwnerWeight * (std::clamp(chance.value, 0.0, 1.0) - owned)} * chance;
            }
        }
        return total;
    }
};

struct Bench {
    Parameters parameters;
    Parameters gradient;
    Layers<Dual> duals;
    Features features;
    Activations activations;
    Scratch scratch;
    Judgement judgement;
    Errors errors;
};

void check_gradient(const Position& pos, int banks) {
    const Network network = random_network(150, false, banks);
    const auto bench = std::make_unique<Bench>();
    auto& [parameters, gradient, duals, features, activations, scratch, judgement, errors] = *bench;
    Random random(1);
    for (const std::span<float> part :
         {std::span<float>(errors.value), std::span<float>(errors.pieces),
          std::span<float>(errors.maps)}) {
        for (float& error : part) error = random.uniform() - 0.5F;
    }
    for (int o = 0; o < kOwnerOutputs; ++o) errors.owned[o] = pos.free(Color(o % pos.colors()));
    dequantise(*network, parameters);
    activations.stages.resize(kMostBlocks);
    run_network(*network, pos, features, activations, judgement);

    for (const Tensor& tensor : tensors()) {
        for (std::size_t i = 0; i < kWeightCount; ++i) {
            const bool inside = i >= tensor.first && i < tensor.first + tensor.size;
            duals.data()[i] = {parameters.data()[i], inside ? random.uniform() - 0.5 : 0};
        }
        const double expected =
            Reference{duals, features, activations, pos.geometry(), banks}.loss(errors).slope;
        for (const std::string_view kernel : available_kernels()) {
            use_kernel(kernel);
            std::fill_n(gradient.data(), kWeightCount, 0.0F);
            BF_ACTIVE_KERNEL(kBackward)(parameters, network->extent, features, pos.geometry(),
                                        activations, errors, scratch, gradient);
            double found = 0;
            double squares = 0;
            for (std::size_t i = tensor.first; i < tensor.first + tensor.size; ++i) {
                const double term = gradient.data()[i] * duals.data()[i].slope;
                found += term;
                squares += term * term;
            }
            CHECK(std::abs(found - expected) < 1e-3 * std::sqrt(squares));
        }
    }
}

}  // namespace

void the_gradient_is_the_automatic_one() {
    for (int banks = 1; banks <= kMostBanks; ++banks)
        check_gradient(random_position(Variant::kClassic, 1, 40), banks);
    check_gradient(random_position(Variant::kDuo, 1, 14), 1);
}

}  // namespace bf::test
