#include "eval/network_file.h"

#include <cstring>
#include <stdexcept>

#include "rules/random.h"

namespace bf {
namespace {

// The file starts with this, as it lies in memory.
struct Header {
    std::array<char, 8> magic;
    std::uint32_t version;
    std::uint32_t recipe_bytes;
    float sharpening;
    std::uint8_t variant;
    std::uint8_t inputs;
    std::uint8_t channels;
    std::uint8_t blocks;
    std::uint32_t flags;
};
static_assert(sizeof(Header) == 28 && std::endian::native == std::endian::little);

enum Flag : std::uint8_t {
    kHasPacking = 1,
    kHasRivals = 2,
    kIsBytewise = 4,
    kIsLean = 8,
    kHasLeague = 16,
    kKnownFlags = 31
};

std::uint64_t checksum(std::string_view bytes) {
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < bytes.size(); at += sizeof sum) {
        std::uint64_t word = 0;
        bytes.copy(reinterpret_cast<char*>(&word), sizeof word, at);
        sum = mix(sum + 1 + word);
    }
    return sum;
}

template <class T>
std::string_view raw(const T* first, std::size_t count = 1) {
    return {reinterpret_cast<const char*>(first), count * sizeof(T)};
}

NetworkFile read(std::string_view bytes, bool outermost) {
    if (!bytes.starts_with(kNetworkMagic)) throw std::invalid_argument("not a blokus-fast network");
    Header header{};
    if (bytes.size() < sizeof header + sizeof(std::uint64_t)) {
        throw std::invalid_argument("the network is damaged: it is cut short");
    }
    std::memcpy(&header, bytes.data(), sizeof header);
    const std::string format = "network format " + std::to_string(header.version);
    if (header.version > kNetworkVersion)
        throw std::invalid_argument(format + " needs a newer blokus-fast");
    if (header.version < kNetworkVersion) {
        throw std::invalid_argument(
            format + " is old: convert it with `blokus-fast network FILE --save NEW`");
    }
    const std::string_view body = bytes.substr(0, bytes.size() - sizeof(std::uint64_t));
    if (const std::uint64_t sum = checksum(body); !bytes.ends_with(raw(&sum))) {
        throw std::invalid_argument("the network is damaged: its checksum is wrong");
    }
    const bool has_league = (header.flags & kHasLeague) != 0;
    if (header.variant >= kVariants.size() || header.flags > kKnownFlags ||
        (has_league && !outermost) || !(header.sharpening >= 0.1F && header.sharpening <= 10)) {
        throw std::invalid_argument("the network's description is out of range");
    }
    const auto variant = static_cast<Variant>(header.variant);
    const Extent extent = for_variant({.inputs = header.inputs,
                                       .channels = header.channels,
                                       .blocks = header.blocks,
                                       .packing = (header.flags & kHasPacking) != 0,
                                       .rivals = (header.flags & kHasRivals) != 0,
                                       .bytewise = (header.flags & kIsBytewise) != 0,
                                       .lean = (header.flags & kIsLean) != 0},
                                      variant);
    std::vector<std::int16_t> values(Blueprint(extent).weight_count);
    const std::size_t size = values.size() * sizeof(std::int16_t);
    const std::string_view rest = body.substr(sizeof header);
    if (rest.size() < size || rest.size() - size < header.recipe_bytes ||
        has_league != (rest.size() - size > header.recipe_bytes)) {
        throw std::invalid_argument("the network has the wrong number of weights");
    }
    rest.copy(reinterpret_cast<char*>(values.data()), size);
    Network weights = std::make_shared<Weights>(extent, values);
    if (has_league)
        weights =
            with_league(*weights, read(rest.substr(size + header.recipe_bytes), false).weights);
    return {weights, variant, header.sharpening,
            std::string(rest.substr(size, header.recipe_bytes))};
}

}  // namespace

bool NetworkFile::plays(Variant other) const {
    return !weights || family_of(variant) == family_of(other);
}

float NetworkFile::sharpening_for(Variant other) const {
    if (sharpening != 0) return sharpening;
    switch (family_of(other)) {
        case Variant::kDuo:
            return 1.95F;
        case Variant::kTwoPlayer:
            return 1.4F;
        case Variant::kClassic:
            return 1.2F;
        default:
            return 1.1F;
    }
}

void NetworkFile::require(Variant other) const {
    if (plays(other)) return;
    throw std::invalid_argument("the network was trained for " +
                                std::string(Rules{variant}.info().name) + ", not " +
                                std::string(Rules{other}.info().name));
}

NetworkFile read_network(std::string_view bytes) { return read(bytes, true); }

std::string write_network(const NetworkFile& file) {
    if (!file.weights) throw std::invalid_argument("the hand-made evaluation has no file");
    const Extent extent = file.weights->blueprint.extent;
    const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
    Header header = {{},
                     kNetworkVersion,
                     static_cast<std::uint32_t>(file.recipe.size()),
                     file.sharpening_for(file.variant),
                     byte(file.variant),
                     byte(extent.inputs),
                     byte(extent.channels),
                     byte(extent.blocks),
                     byte((extent.packing ? kHasPacking : 0) | (extent.rivals ? kHasRivals : 0) |
                          (extent.bytewise ? kIsBytewise : 0) | (extent.lean ? kIsLean : 0) |
                          (file.weights->league ? kHasLeague : 0))};
    kNetworkMagic.copy(header.magic.data(), header.magic.size());
    std::string bytes(raw(&header));
    bytes.append(raw(file.weights->values.data(), file.weights->values.size())).append(file.recipe);
    if (file.weights->league) bytes += write_network({file.weights->league, file.variant});
    const std::uint64_t sum = checksum(bytes);
    return bytes.append(raw(&sum));
}

}  // namespace bf
