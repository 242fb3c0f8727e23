#include "eval/layers.h"

#include <type_traits>

namespace bf {
namespace {

// Fills in a mixer's other tables from its rows.
void lay_out(Mixer& mixer, int inputs) {
    constexpr int kShift = kWeightBits - kByteWeightBits;
    for (int out = 0; out < kDeep; ++out) {
        int total = 0;
        for (int in = 0; in < inputs; ++in) {
            const int rounded = (mixer.rows[out][in] + (1 << (kShift - 1))) >> kShift;
            const int byte = std::clamp(rounded, -kMaxByteWeight, kMaxByteWeight);
            mixer.pairs[in / 2][out][in % 2] = mixer.rows[out][in];
            mixer.fours[in / 4][out % 2][out / 2][in % 4] = static_cast<std::int8_t>(byte);
            mixer.crossed[in / 4][(out + in / 2) % 2][out / 2][in % 4] =
                static_cast<std::int8_t>(byte);
            mixer.columns[in][out] = static_cast<std::int16_t>(byte);
            total += byte;
        }
        mixer.offsets[out] = static_cast<std::uint16_t>(-total * kByteInputOffset);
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
    auto& [blocks, banks] = extent = {kMostBlocks, kMostBanks};
    while (blocks > kFewestBlocks && is_zero(spread[0][blocks - 1])) --blocks;
    while (banks > 1 && is_zero(spread[banks - 1])) --banks;
    packing = !(is_zero(fit) && is_zero(shelter) && is_zero(site));
    for (int layer = 0; layer <= blocks; ++layer) {
        for (int bank = 0; bank < extent.banks_of(layer); ++bank) {
            Mixer& mixer = mixers[layer][bank];
            const int inputs = layer == 0 ? kChannels : banks * kDeep;
            for (int out = 0; out < kDeep; ++out) {
                for (int in = 0; in < inputs; ++in) {
                    mixer.rows[out][in] = layer == 0
                                              ? narrow[bank][out][in]
                                              : mix[bank][in / kDeep][layer - 1][out][in % kDeep];
                }
            }
            lay_out(mixer, inputs);
        }
    }
}

}  // namespace bf
