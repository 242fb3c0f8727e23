// Hashing and random numbers that are the same with every standard library.
#pragma once

#include <cstdint>

namespace bf {

// The SplitMix64 finaliser.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

// Maps 32 random bits to [0, bound).
[[nodiscard]] constexpr int scale_down(std::uint32_t bits, int bound) {
    return static_cast<int>(std::uint64_t{bits} * static_cast<std::uint32_t>(bound) >> 32);
}

class Random {
  public:
    explicit Random(std::uint64_t seed) : state_(mix(seed + kStep)) {}

    std::uint64_t next() { return mix(state_ += kStep); }
    std::uint32_t bits() { return static_cast<std::uint32_t>(next() >> 32); }
    int below(int bound) { return scale_down(bits(), bound); }
    // Strictly between 0 and 1.
    float uniform() { return (static_cast<float>(next() >> 41) + 0.5F) / 8388608.0F; }

  private:
    static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;
    std::uint64_t state_;
};

}  // namespace bf
