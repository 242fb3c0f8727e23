// The optimiser: Muon for the matrices inside the network, Adam for its tables and outputs.
#include <cmath>

#include "learn/kernel.h"
#include "learn/matrices.h"

namespace bf::BF_KERNEL {
namespace {

constexpr float kWeightDecay = 0.015F;
// Shares of the learning rate. At the rate that suits the squares, most of the trunk's units die.
constexpr float kRowsShare = 0.1F;
constexpr float kTrunkShare = 0.3F;

// Replaces a matrix by one with the same singular vectors and singular values near 1, by the
// Newton-Schulz iteration of Jordan et al. (2024).
// `count`, its number of rows, is even.
template <int kColumns>
void orthogonalise(Matrix<float> values, int count) {
    constexpr int kIterations = 5;
    constexpr float kLinear = 3.4445F;
    constexpr float kCubic = -4.775F;
    constexpr float kQuintic = 2.0315F;
    static_assert(kColumns % kTile == 0);
    float norm = 1e-30F;
    for (int i = 0; i < count * kColumns; ++i) norm += values.first[i] * values.first[i];
    const float unit = 1 / std::sqrt(norm);
    for (int i = 0; i < count * kColumns; ++i) values.first[i] *= unit;
    for (int iteration = 0; iteration < kIterations; ++iteration) {
        alignas(64) float gram[kColumns][kColumns] = {};
        alignas(64) float factor[kColumns][kColumns] = {};
        add_product(matrix(gram), values.transposed(), values, kColumns, count, kColumns);
        add_product(matrix(factor), matrix(gram), matrix(gram), kColumns, kColumns, kColumns);
        for (int i = 0; i < kColumns; ++i) {
            for (int j = 0; j < kColumns; ++j) {
                factor[i][j] = kQuintic * factor[i][j] + kCubic * gram[i][j];
            }
            factor[i][i] += kLinear;
        }
        for (int row = 0; row < count; row += 2) {
            alignas(64) float two[2][kColumns] = {};
            add_product(matrix(two), {values[row], kColumns}, matrix(factor), 2, kColumns,
                        kColumns);
            std::memcpy(values[row], two, sizeof two);
        }
    }
}

// Replaces Adam's step for the first `count` rows of a layer by one of the same size.
template <int kColumns>
void muon(int count, const float (*momentum)[kColumns], float (*steps)[kColumns]) {
    constexpr float kAdamStepSize = 0.2F;
    const Matrix<float> step = matrix(steps);
    std::memcpy(step.first, momentum, sizeof(float) * count * kColumns);
    orthogonalise<kColumns>(step, count);
    const float scale =
        kAdamStepSize * std::sqrt(static_cast<float>(count > kColumns ? count : kColumns));
    for (int i = 0; i < count * kColumns; ++i) step.first[i] *= scale;
}

template <int kCount, int kColumns>
void slow(float (&steps)[kCount][kColumns], float share) {
    for (auto& row : steps) {
        for (float& step : row) step *= share;
    }
}

void update(OptimiserState& state, Parameters& gradient, OptimiserStep step) {
    constexpr float kLimit = kMaxWeight * kWeightUnit;
    // Keeps unused weights' statistics from decaying into slow denormal numbers.
    constexpr float kFloor = 1e-12F;
    float* weights = state.weights.data();
    float* average = state.average.data();
    float* momentum = state.momentum.data();
    float* energy = state.energy.data();
    float* steps = gradient.data();
    for (std::size_t i = 0; i < kWeightCount; ++i) {
        const float slope = steps[i] * step.gradient_scale + kFloor;
        momentum[i] += 0.1F * (slope - momentum[i]);
        energy[i] += 0.01F * (slope * slope - energy[i]);
        steps[i] = momentum[i] / (std::sqrt(energy[i]) + 1e-5F);
    }
    Parameters& layers = gradient;
    const Parameters& recent = state.momentum;
    muon(kHidden, recent.hidden, layers.hidden);
    const Extent extent = step.extent;
    for (int bank = 0; bank < extent.banks; ++bank) {
        // The last block fills only the first bank.
        const int blocks = bank == 0 ? extent.blocks : extent.blocks - 1;
        muon((1 + blocks) * kDeep, recent.context[bank], layers.context[bank]);
        muon(kDeep, recent.narrow[bank], layers.narrow[bank]);
        for (int from = 0; from < extent.banks; ++from) {
            for (int block = 0; block < blocks; ++block)
                muon(kDeep, recent.mix[bank][from][block], layers.mix[bank][from][block]);
        }
    }
    muon(kSecond, recent.second, layers.second);
    muon(kFilterOutputs, recent.policy, layers.policy);
    slow(layers.rows, kRowsShare);
    slow(layers.shelter, kRowsShare);
    slow(layers.hidden, kTrunkShare);
    slow(layers.second, kTrunkShare);
    slow(layers.value, kTrunkShare);
    for (std::size_t i = 0; i < kWeightCount; ++i) {
        float weight = weights[i] - step.rate * (steps[i] + kWeightDecay * weights[i]);
        steps[i] = 0;
        weight = weight < kLimit ? weight : kLimit;
        weights[i] = weight = weight > -kLimit ? weight : -kLimit;
        average[i] += step.averaging * (weight - average[i]);
    }
}

void quantise(const Parameters& net, Weights& weights) {
    // The offset makes truncation round to nearest, whatever the sign.
    constexpr int kOffset = 4096;
    const float* from = net.data();
    std::int16_t* to = weights.data();
    for (std::size_t i = 0; i < kWeightCount; ++i) {
        const auto raised = static_cast<int>(from[i] / kWeightUnit + (kOffset + 0.5F));
        to[i] = static_cast<std::int16_t>(raised - kOffset);
    }
    weights.derive();
}

}  // namespace

extern const UpdateKernel kUpdateKernel = {update, quantise};

}  // namespace bf::BF_KERNEL
