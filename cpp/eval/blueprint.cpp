#include "eval/blueprint.h"

#include <functional>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "eval/judgement.h"

namespace bf {
namespace {

constexpr int kSecond = 64;
constexpr int kFilterDamping = 3;
constexpr int kMaxOutput = 32767;
// How far off the neighbours are that each block looks at.
constexpr std::array<int, kMostBlocks> kDilations = {1, 2, 1, 2, 1, 2, 1, 1};
// At the rate that suits the squares, most of the trunk's units would die.
constexpr float kRowsRate = 0.1F;
constexpr float kTrunkRate = 0.3F;

enum Shelf : std::uint8_t { kFirstShelf, kDeepShelf, kSpreadShelf, kLastShelf };

// Sizes that grow with the extent come last along each axis, so that a tensor keeps its meaning
// when it is cut or filled up with zeros.
struct Architect {
    Blueprint& plan;
    Extent extent = plan.extent;
    int unit_count = 0;

    Offset tensor(std::string name, std::initializer_list<int> sizes, Tensor::Learning learning) {
        const std::vector<std::size_t> shape(sizes.begin(), sizes.end());
        const auto size =
            std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
        plan.tensors.push_back({std::move(name), shape, plan.weight_count, size, learning});
        return std::exchange(plan.weight_count, plan.weight_count + size);
    }
    Map map(Shelf shelf, int channels, int bits = kWeightBits) {
        return {plan.map_count++, shelf, channels, bits};
    }
    // Whole banks are set aside, so that kernels need no care at the ends.
    Units units(int count, int bits = kTrunkBits) {
        return {std::exchange(unit_count, unit_count + (count + kBank - 1) / kBank * kBank), count,
                bits};
    }
    template <class Kind>
    auto add(Kind layer) {
        plan.layers.emplace_back(layer);
        return layer;
    }

    // A 3x3 convolution over the reach classes, and tables for the square's other codes.
    Map first_layer() {
        const int stride = (extent.large ? kLargeBoard : kSmallBoard) + 1;
        Embed layer{{}, stride, map(kFirstShelf, extent.inputs)};
        const auto reach = [&](const char* name, Code code) {
            const Offset first = tensor(name, {kTaps, kPairCodes, extent.inputs}, {0.06F});
            layer.lookups.push_back({first, code, kPairCodes, extent.lean ? 1 : kRings});
        };
        const auto table = [&](const char* name, Code code, int rows, float range) {
            layer.lookups.push_back({tensor(name, {rows, extent.inputs}, {range}), code, rows, 0});
        };
        reach("reach1", kFirstPair);
        if (extent.large) reach("reach2", kSecondPair);
        table("access", kAccess, 256, 0.1F);
        if (extent.packing) {
            table("room", kRoom, 256, 0);
            if (!extent.lean) table("need", kNeed, 256, 0);
            table("site", kSite, kSites, 0);
        }
        if (extent.rivals) table("recent", kRecent, 1 << kMaxColors, 0);
        return add(layer).out;
    }

    void hidden_layer(Units in, Units out) {
        Dense layer{
            .in = in,
            .weights = tensor("hidden", {kHidden, in.count}, {0.15F, false, kTrunkRate, true}),
            .out = out,
            .ends_in_one = true};
        const auto table = [&](const char* name, List list, int rows, float range) {
            layer.lookups.push_back(
                {tensor(name, {rows, kHidden}, {range, false, kRowsRate}), list});
        };
        table("rows", kPieceList, kRows, 0.05F);
        if (extent.packing) table("shelter", kShelterList, kBlockedRow, 0);
        if (extent.rivals) table("kinds", kKindList, kMaxColors * kMostKinds, 0);
        add(layer);
    }

    // A dense layer whose outputs may be negative.
    Units linear(const char* name, Units in, std::initializer_list<int> shape, int bits, int limit,
                 Tensor::Learning learning, int damping = 0) {
        const Offset weights = tensor(name, shape, learning);
        const auto count = static_cast<int>(plan.tensors.back().size) / in.count;
        return add(Dense{in, weights, units(count, bits), -limit, limit, damping}).out;
    }

    Map mix(std::string name, Map in, Units biases, Map kept, Map out, Tensor::Learning learning) {
        const Offset weights = tensor(std::move(name), {out.channels, in.channels}, learning);
        add(Mix{in, weights, biases.part(0, out.channels), kept, out, plan.mixer_count});
        plan.mixer_count += out.channels / kBank;
        return out;
    }

    // Each block spreads every channel over its neighbours, mixes the channels, and adds the result
    // to what was there. The hidden layer sets all biases. The last block fills only one bank.
    Map blocks(Map first, Units hidden) {
        const int width = extent.channels;
        const Units biases = linear("context", hidden, {1 + extent.blocks, width, kHidden},
                                    kWeightBits, kMaxActivation, {.matrix = true});
        Map deep = mix("narrow", first, biases, {}, map(kDeepShelf, width), {0.2F, true, 1, true});
        for (int block = 1; block <= extent.blocks; ++block) {
            const std::string number = std::to_string(block);
            const Spread spread =
                add(Spread{deep, tensor("spread" + number, {kSpreadTaps, width}, {0.25F, true}),
                           kDilations[block - 1], map(kSpreadShelf, width, kSpreadBits)});
            const bool narrows = block == extent.blocks && width > kBank;
            deep = mix("mix" + number, spread.out, biases.part(block * width, width), deep,
                       narrows ? map(kLastShelf, kBank) : map(kDeepShelf, width),
                       {0.1F, false, 1, true});
        }
        return deep;
    }

    void network() {
        const Units trunk = units(kSecond + kHidden + kBank + extent.inputs);
        const Units second = trunk.part(0, kSecond);
        const Units summary = trunk.part(kSecond, kHidden + kBank);
        const Units hidden = summary.part(0, kHidden);

        const Map first = first_layer();
        hidden_layer(add(Pool{first, trunk.part(trunk.count - extent.inputs, extent.inputs)}).out,
                     hidden);
        const Map deep = blocks(first, hidden);
        add(Pool{deep, summary.part(kHidden, kBank)});

        add(Dense{summary,
                  tensor("second", {kSecond, summary.count}, {0.15F, false, kTrunkRate, true}),
                  second});
        plan.value = linear("value", trunk, {kMaxColors * kValueOutputs, trunk.count}, kTrunkBits,
                            kMaxOutput, {0.03F, false, kTrunkRate});
        plan.pieces =
            linear("pieces", summary, {kPieces, summary.count}, kLogitBits, kMaxOutput, {0.03F});
        const int filtered = kBank + (extent.lean ? kBank : extent.inputs);
        add(Filter{deep, first,
                   linear("filters", summary, {Footprint::kParts, filtered, summary.count},
                          kWeightBits, kMaxActivation, {0.03F, false, 1, true}, kFilterDamping)});
        const Offset owners = tensor("owner", {kOwnerOutputs, kBank}, {});
        // Most of the biases are padding.
        add(Owners{deep, owners, tensor("owner_bias", {kBank}, {})});
    }
};

}  // namespace

Blueprint::Blueprint(Extent wanted) : extent(wanted) {
    const auto whole_banks = [](int channels) {
        return channels == kBank || channels == 2 * kBank;
    };
    if (!whole_banks(extent.inputs) || !whole_banks(extent.channels) ||
        extent.blocks < kFewestBlocks || extent.blocks > kMostBlocks) {
        throw std::invalid_argument("a network has 32 or 64 channels, and 4 to 8 blocks");
    }
    Architect{*this}.network();
}

}  // namespace bf
