#include "simd/isa.h"

#include <array>
#include <atomic>
#include <stdexcept>
#include <string>

#if defined(BF_HAS_AVX512)
#include <cpuid.h>
#endif

namespace bf {
namespace {

constexpr std::array<std::string_view, 5> kNames = {"portable", "wasm", "neon", "avx2", "avx512"};

std::vector<Isa> detect() {
    std::vector<Isa> found = {Isa::kPortable};
#if defined(BF_HAS_AVX512)
    const auto all = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    __get_cpuid(1, &a, &b, &c, &d);
    if (!all(c, bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT)) return found;
    unsigned saved = 0;  // The registers that the operating system preserves.
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (__get_cpuid_count(7, 0, &a, &b, &c, &d) == 0) return found;
    if (!all(saved, 0x06) || !all(b, bit_AVX2 | bit_BMI | bit_BMI2)) return found;
    found.push_back(Isa::kAvx2);
    if (all(saved, 0xe6) && all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL)) {
        found.push_back(Isa::kAvx512);
    }
#elif defined(BF_HAS_NEON)
    found.push_back(Isa::kNeon);
#elif defined(BF_HAS_WASM)
    found = {Isa::kWasm};
#endif
    return found;
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): keeps a guard out of the hot path.
std::atomic<Isa> active{detect().back()};

std::string_view name_of(Isa isa) { return kNames[static_cast<int>(isa)]; }

}  // namespace

Isa active_isa() { return active.load(std::memory_order_relaxed); }

#if defined(BF_HAS_AVX512)
bool has_vnni() {
    static const bool found = [] {
        unsigned unused = 0;
        unsigned c = 0;
        __get_cpuid_count(7, 0, &unused, &unused, &c, &unused);
        return (c & bit_AVX512VNNI) != 0;
    }();
    return found;
}
#endif

std::string_view kernel_name() { return name_of(active_isa()); }

std::vector<std::string_view> available_kernels() {
    std::vector<std::string_view> names;
    for (const Isa isa : detect()) names.push_back(name_of(isa));
    return names;
}

void use_kernel(std::string_view name) {
    std::string choices;
    for (const Isa isa : detect()) {
        if (name_of(isa) == name) {
            active.store(isa, std::memory_order_relaxed);
            return;
        }
        choices.append(choices.empty() ? "" : ", ").append(name_of(isa));
    }
    throw std::invalid_argument("this CPU runs only these kernels: " + choices);
}

}  // namespace bf
