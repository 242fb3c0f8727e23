#include "eval/layers.h"

#include <type_traits>

namespace bf {
namespace {

template <int kInputs>
void pair(const std::int16_t (&rows)[kDeep][kInputs], Paired<kInputs>& paired) {
    constexpr int kShift = kWeightBits - kByteWeightBits;
    for (int out = 0; out < kDeep; ++out) {
        int total = 0;
        for (int in = 0; in < kInputs; ++in) {
            const int rounded = (rows[out][in] + (1 << (kShift - 1))) >> kShift;
            const int byte = std::clamp(rounded, -kMaxByteWeight, kMaxByteWeight);
            paired.shorts[in / 2][out][in % 2] = rows[out][in];
            paired.bytes[in / 4][out][in % 4] = static_cast<std::int8_t>(byte);
            paired.widened[in][out] = static_cast<std::int16_t>(byte);
            total += byte;
        }
        paired.offsets[out] = static_cast<std::uint16_t>(-total * kByteInputOffset);
    }
}

template <class Array>
bool is_zero(const Array& array) {
    const auto* first = reinterpret_cast<const std::int16_t*>(&array);
    return std::all_of(first, first + sizeof array / sizeof *first, [](int w) { return w == 0; });
}

template <class Array>
Tensor describe(std::string_view name, std::size_t offset) {
    Tensor tensor{name, {}, offset / sizeof(float), sizeof(Array) / sizeof(float)};
    [&]<std::size_t... kAxis>(std::index_sequence<kAxis...>) {
        tensor.shape = {std::extent_v<Array, kAxis>...};
    }(std::make_index_sequence<std::rank_v<Array>>{});
    return tensor;
}

}  // namespace

std::vector<Tensor> tensors() {
#define BF_TENSOR(name) \
    describe<decltype(Layers<float>::name)>(#name, offsetof(Layers<float>, name))
    return {BF_TENSOR(reach),   BF_TENSOR(access), BF_TENSOR(rows),   BF_TENSOR(hidden),
            BF_TENSOR(context), BF_TENSOR(narrow), BF_TENSOR(spread), BF_TENSOR(mix),
            BF_TENSOR(second),  BF_TENSOR(value),  BF_TENSOR(policy), BF_TENSOR(fit),
            BF_TENSOR(shelter), BF_TENSOR(site),   BF_TENSOR(owner),  BF_TENSOR(owner_bias)};
#undef BF_TENSOR
}

void Weights::derive() {
    blocks = kMostBlocks;
    while (blocks > kFewestBlocks && is_zero(spread[blocks - 1])) --blocks;
    packing = !(is_zero(fit) && is_zero(shelter) && is_zero(site));
    pair(narrow, paired_narrow);
    for (int block = 0; block < blocks; ++block) pair(mix[block], paired_mix[block]);
}

}  // namespace bf
