// The optimiser: Muon for the matrices inside the network, Adam for its tables and outputs.
#include <cmath>

#include "learn/kernel.h"
#include "learn/matrices.h"

namespace bf::BF_KERNEL {
namespace {

constexpr float kWeightDecay = 0.015F;
constexpr int kLongestRow = 128;

// Replaces a matrix by one with the same singular vectors and singular values near 1, by the
// Newton-Schulz iteration of Jordan et al. (2024).
// `count`, its number of rows, is even, and a row has up to kLongestRow numbers in whole banks.
void orthogonalise(Matrix<float> values, int count) {
    const auto columns = static_cast<int>(values.down);
    constexpr int kIterations = 5;
    constexpr float kLinear = 3.4445F;
    constexpr float kCubic = -4.775F;
    constexpr float kQuintic = 2.0315F;
    float norm = 1e-30F;
    for (int i = 0; i < count * columns; ++i) norm += values.first[i] * values.first[i];
    const float unit = 1 / std::sqrt(norm);
    for (int i = 0; i < count * columns; ++i) values.first[i] *= unit;
    for (int iteration = 0; iteration < kIterations; ++iteration) {
        alignas(64) float gram[kLongestRow][kLongestRow] = {};
        alignas(64) float factor[kLongestRow][kLongestRow] = {};
        add_product(matrix(gram), values.transposed(), values, columns, count, columns);
        add_product(matrix(factor), matrix(gram), matrix(gram), columns, columns, columns);
        for (int i = 0; i < columns; ++i) {
            for (int j = 0; j < columns; ++j) {
                factor[i][j] = kQuintic * factor[i][j] + kCubic * gram[i][j];
            }
            factor[i][i] += kLinear;
        }
        for (int row = 0; row < count; row += 2) {
            alignas(64) float two[2][kLongestRow] = {};
            add_product(matrix(two), {values[row], columns}, matrix(factor), 2, columns, columns);
            for (int i = 0; i < 2; ++i)
                std::memcpy(values[row + i], two[i], sizeof(float) * columns);
        }
    }
}

// Replaces Adam's step for a matrix by one of the same size.
void muon(const Tensor& tensor, const float* momentum, float* step) {
    constexpr float kAdamStepSize = 0.2F;
    const std::size_t columns = tensor.shape.back();
    const std::size_t count = tensor.size / columns;
    std::memcpy(step, momentum, sizeof(float) * tensor.size);
    orthogonalise({step, static_cast<std::ptrdiff_t>(columns)}, static_cast<int>(count));
    const float scale =
        kAdamStepSize * std::sqrt(static_cast<float>(count > columns ? count : columns));
    for (std::size_t i = 0; i < tensor.size; ++i) step[i] *= scale;
}

void update(const Blueprint& blueprint, OptimiserState& state, Parameters& gradient,
            OptimiserStep step) {
    constexpr float kLimit = kMaxWeight * kWeightUnit;
    // Keeps unused weights' statistics from decaying into slow denormal numbers.
    constexpr float kFloor = 1e-12F;
    const std::size_t size = blueprint.weight_count;
    float* weights = state.weights.data();
    float* average = state.average.data();
    float* momentum = state.momentum.data();
    float* energy = state.energy.data();
    float* steps = gradient.data();
    for (std::size_t i = 0; i < size; ++i) {
        const float slope = steps[i] * step.gradient_scale + kFloor;
        momentum[i] += 0.1F * (slope - momentum[i]);
        energy[i] += 0.01F * (slope * slope - energy[i]);
        steps[i] = momentum[i] / (std::sqrt(energy[i]) + 1e-5F);
    }
    for (const Tensor& tensor : blueprint.tensors) {
        float* own = steps + tensor.first;
        if (tensor.learning.matrix) muon(tensor, momentum + tensor.first, own);
        const float share = tensor.learning.rate;
        for (std::size_t i = 0; i < tensor.size; ++i) own[i] *= share;
    }
    for (std::size_t i = 0; i < size; ++i) {
        float weight = weights[i] - step.rate * (steps[i] + kWeightDecay * weights[i]);
        steps[i] = 0;
        weight = weight < kLimit ? weight : kLimit;
        weights[i] = weight = weight > -kLimit ? weight : -kLimit;
        average[i] += step.averaging * (weight - average[i]);
    }
}

}  // namespace

extern const Update kUpdate = update;

}  // namespace bf::BF_KERNEL
