// A network's numbers, and the room that it works in.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "eval/blueprint.h"

namespace bf {

// Zeroed numbers that start on a cache line.
template <class T>
class Aligned {
  public:
    explicit Aligned(std::size_t size = 0) : lines_((size + kBank - 1) / kBank), size_(size) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] T* data() { return reinterpret_cast<T*>(lines_.data()); }
    [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(lines_.data()); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] T* end() { return data() + size_; }
    [[nodiscard]] const T* end() const { return data() + size_; }
    [[nodiscard]] T& operator[](std::size_t index) { return data()[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return data()[index]; }

  private:
    struct alignas(64) Line {
        T numbers[kBank];
    };
    std::vector<Line> lines_;
    std::size_t size_;
};

// The weights that mix channels into one bank, laid out for each way to multiply them.
struct alignas(64) Mixer {
    std::int16_t pairs[kMostChannels / 2][kBank][2];
    // The rest are in 8 bits. x86 multiplies four inputs at once, and these two tables each hold
    // half of the weights for them. With VNNI, those are of the even outputs and of the odd ones.
    // Without it, two neighbouring outputs swap tables for the last two of the four inputs.
    std::int8_t fours[kMostChannels / 4][2][kBank / 2][4];
    std::int8_t crossed[kMostChannels / 4][2][kBank / 2][4];
    std::uint16_t offsets[kBank];  // These take kByteInputOffset out of the sums again.
    // Relaxed WebAssembly multiplies two inputs at once, by weights from 0 to 127. So these are
    // raised by kMaxByteWeight, and two inputs with a weight of 128 come up again for the rest.
    struct alignas(16) Raised {
        std::int8_t weights[kBank][2];
        int input;
    };
    std::vector<Raised> raised;
    alignas(64) std::int16_t columns[kMostChannels][kBank];  // For other processors.
};

// Rows between the first layer's tables. Without them, the commonest code's rows of all tables
// would compete for one set of the CPU's cache.
inline constexpr int kTableGap = 3;

struct Weights {
    Blueprint blueprint;
    Aligned<std::int16_t> values;
    // The rest are copies of some values, laid out for speed.
    Aligned<std::int16_t> tables;  // Those of the first layer in order, each tap's by itself.
    std::vector<Mixer> mixers;
    // If set, these judge at every table but the even one. One set of weights would do both worse.
    std::shared_ptr<const Weights> league;

    // Throws std::invalid_argument for a wrong number of weights, or one out of range.
    Weights(Extent extent, std::span<const std::int16_t> given);
};

// Immutable weights that any number of evaluators share. Null stands for the hand-made evaluation.
using Network = std::shared_ptr<const Weights>;

// A copy of `network` with other league weights, or none. Throws std::invalid_argument if those are
// not told the table, or are for another board.
[[nodiscard]] Network with_league(const Weights& network, Network league);

// The channels of consecutive squares.
template <class T>
struct Rows {
    T* first;
    std::ptrdiff_t stride;

    [[nodiscard]] T* operator[](std::ptrdiff_t square) const { return first + square * stride; }
    [[nodiscard]] Rows from_channel(int channel) const { return {first + channel, stride}; }
    operator Rows<const T>() const { return {first, stride}; }
};

// Room for some maps. Squares are in the order of Features::cells. Kernels work on up to four at a
// time, so stale squares may follow the last. Square -1 stands for all that are left out.
template <class T>
class Shelves {
  public:
    static constexpr int kInPlay = 4;

    explicit Shelves(int count) : numbers_(count * kSize) {}

    [[nodiscard]] Rows<T> rows(int shelf, int channels) {
        return {&numbers_[shelf * kSize + kMostChannels], channels};
    }
    [[nodiscard]] Rows<const T> rows(int shelf, int channels) const {
        return {&numbers_[shelf * kSize + kMostChannels], channels};
    }

    static constexpr std::size_t kSize = std::size_t{1 + kMostSquares} * kMostChannels;

  private:
    Aligned<T> numbers_;
};

// Blocks find a square's neighbours on a grid whose margin is as wide as they look.
inline constexpr int kGridMargin = 2;
inline constexpr int kGridStride = kLargeBoard + kGridMargin;
inline constexpr int kGridSize = (kGridStride + kGridMargin) * kGridStride + kGridMargin;

struct Activations {
    Activations() = default;
    // Learning needs every map afterwards.
    explicit Activations(const Blueprint& kept) : keeps(true), shelves(kept.map_count) {}

    bool keeps = false;
    Shelves<std::int16_t> shelves{Shelves<std::int16_t>::kInPlay};
    alignas(64) std::int16_t units[kMostUnits] = {};
    alignas(64) std::int32_t sums[kMostUnits] = {};  // Of dense layers, before any rounding.
    // The input of the next Mix in 8 bits, in whichever form the kernel multiplies.
    alignas(64) std::int16_t rounded[kMostSquares * kMostChannels] = {};
    // For each place, how far its square lies after square -1 in a map of one bank.
    std::uint16_t grid[kGridSize] = {};
    std::uint16_t places[kMostSquares] = {};  // Where each square lies on the grid.

    [[nodiscard]] Rows<std::int16_t> rows(Map map) {
        return shelves.rows(keeps ? map.id : map.shelf, map.channels);
    }
    [[nodiscard]] Rows<const std::int16_t> rows(Map map) const {
        return shelves.rows(keeps ? map.id : map.shelf, map.channels);
    }
    // The number of the square at a place, or -1.
    [[nodiscard]] int square_at(int place) const { return grid[place] / kBank - 1; }
};

}  // namespace bf
