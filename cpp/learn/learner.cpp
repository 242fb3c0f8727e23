#include "learn/learner.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "learn/loss.h"

namespace bf {
namespace {

constexpr float kSpreadRange = 0.25F;  // Of a new block's random weights.
constexpr float kWarmUpSteps = 100;
constexpr float kLongestAverage = 1500;  // In steps.

// A square counts as covered soon if that takes at most this many rounds.
constexpr int kSoonRounds = 2;

const UpdateKernel& kernel() { return BF_ACTIVE_KERNEL(kUpdateKernel); }

template <class Array>
void randomise(Array& array, float range, Random& random) {
    for (float& weight :
         std::span(reinterpret_cast<float*>(&array), sizeof array / sizeof(float))) {
        weight = range * (2 * random.uniform() - 1);
    }
}

}  // namespace

std::vector<Ply> plies_from_bytes(std::string_view bytes) {
    if (bytes.size() % sizeof(Ply) != 0) throw std::invalid_argument("damaged self-play games");
    std::vector<Ply> plies(bytes.size() / sizeof(Ply));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(plies.data()));
    return plies;
}

Learner::Learner(Variant variant, const Network& network, std::uint64_t seed)
    : rules_{variant}, random_(seed) {
    Layers<float>& layers = state_.weights.layers;
    if (network) {
        for (std::size_t i = 0; i < kWeightCount; ++i) {
            layers.data()[i] = static_cast<float>(network->data()[i]) * kWeightUnit;
        }
    } else {
        randomise(layers.reach, 0.06F, random_);
        randomise(layers.access, 0.1F, random_);
        randomise(layers.rows, 0.05F, random_);
        randomise(layers.hidden, 0.15F, random_);
        randomise(layers.narrow, 0.2F, random_);
        for (int b = 0; b < kFewestBlocks; ++b) randomise(layers.spread[b], kSpreadRange, random_);
        for (int b = 0; b < kFewestBlocks; ++b) randomise(layers.mix[b], 0.1F, random_);
        randomise(layers.second, 0.15F, random_);
        randomise(layers.value, 0.03F, random_);
        randomise(layers.policy, 0.03F, random_);
    }
    state_.average = state_.weights;
    kernel().quantise(state_.weights, quantised_);
}

void Learner::deepen(int blocks) {
    if (blocks > kMostBlocks) throw std::invalid_argument("too many blocks");
    for (int block = quantised_.blocks; block < blocks; ++block) {
        auto& spread = state_.weights.layers.spread[block];
        randomise(spread, kSpreadRange, random_);
        std::memcpy(state_.average.layers.spread[block], spread, sizeof spread);
    }
    kernel().quantise(state_.weights, quantised_);
}

void Learner::add(std::span<const Ply> plies, std::size_t window) {
    check_games(rules_, plies);
    while (!memory_.empty() && memory_.size() + plies.size() > window) {
        memory_.erase(memory_.begin(), memory_.begin() + memory_.front().after + 1);
    }
    memory_.insert(memory_.end(), plies.begin(), plies.end());
}

void Learner::step(float rate, Losses& losses) {
    if (memory_.empty()) return;
    for (int i = 0; i < kBatch; ++i) {
        learn_from(random_.below(static_cast<int>(memory_.size())), losses);
    }
    const auto steps = static_cast<float>(++steps_);
    kernel().update(state_, gradient_,
                    {.rate = rate * std::min(1.0F, steps / kWarmUpSteps),
                     .gradient_scale = 1.0F / kBatch,
                     .averaging = 1 / std::min(1 + steps / 4, kLongestAverage),
                     .blocks = blocks()});
    kernel().quantise(state_.weights, quantised_);
}

void Learner::learn_from(std::size_t index, Losses& losses) {
    const Ply& ply = memory_[index];
    const auto replay = [&](Position& pos, std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i)
            pos.place(Color(memory_[i].color), memory_[i].played);
    };
    Position pos(rules_);
    replay(pos, index - ply.before, index);
    pos.set_turn(Color(ply.color));
    const std::size_t last = index + ply.after + 1;
    const std::size_t shortly = std::min(index + kSoonRounds * pos.colors(), last);
    Position soon = pos;
    replay(soon, index, shortly);
    Position end = soon;
    replay(end, shortly, last);

    run_network(quantised_, pos, features_, activations_, judgement_);

    Errors errors{};
    const View view(pos);
    const Sample sample{pos, end, view, ply, features_, activations_, judgement_};
    losses.squared_margin += value_errors(sample, errors);
    losses.policy += policy_errors(sample, errors);
    losses.samples += 1;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        errors.owned[slot] = end.cells(view.colors[slot]);
        errors.owned[kMaxColors + slot] = soon.cells(view.colors[slot]);
    }
    BF_ACTIVE_KERNEL(kBackward)(state_.weights, blocks(), features_, pos.geometry(), activations_,
                                errors, scratch_, gradient_);
}

Network Learner::network() const {
    auto weights = std::make_shared<Weights>();
    kernel().quantise(state_.average, *weights);
    return weights;
}

std::string Learner::save() const {
    std::string bytes;
    bytes.reserve(sizeof state_ + sizeof steps_ + memory_.size() * sizeof(Ply));
    const auto append = [&](const auto& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    };
    append(state_);
    append(steps_);
    for (const Ply& ply : memory_) append(ply);
    return bytes;
}

void Learner::restore(std::string_view bytes) {
    constexpr std::size_t kFixed = sizeof state_ + sizeof steps_;
    if (bytes.size() < kFixed) throw std::invalid_argument("the optimiser's state is cut short");
    const auto state = std::make_unique<OptimiserState>();
    std::memcpy(state.get(), bytes.data(), sizeof state_);
    const auto within = [](const Parameters& values, float low, float high) {
        return std::all_of(values.data(), values.data() + kParameterCount,
                           [&](float value) { return value >= low && value <= high; });
    };
    constexpr float kLimit = (kMaxWeight + 0.25F) * kWeightUnit;
    if (!within(state->weights, -kLimit, kLimit) || !within(state->average, -kLimit, kLimit) ||
        !within(state->momentum, -1e9F, 1e9F) || !within(state->energy, 0, 1e18F)) {
        throw std::invalid_argument("the optimiser's state is out of range");
    }
    const std::vector<Ply> plies = plies_from_bytes(bytes.substr(kFixed));
    add(plies, 0);
    state_ = *state;
    std::memcpy(&steps_, bytes.data() + sizeof state_, sizeof steps_);
    kernel().quantise(state_.weights, quantised_);
}

}  // namespace bf
