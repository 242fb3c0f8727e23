// Chooses the instruction set of the kernels at run time.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace bf {

enum class Isa : std::uint8_t { kPortable, kWasm, kNeon, kAvx2, kAvx512 };

// The kernels that this build holds and this CPU runs, slowest first.
[[nodiscard]] std::vector<std::string_view> available_kernels();
[[nodiscard]] std::string_view kernel_name();
// Throws std::invalid_argument unless `name` is available. The default is the fastest.
void use_kernel(std::string_view name);

[[nodiscard]] Isa active_isa();
// Whether the AVX-512 kernel may use the instructions for dot products of bytes.
[[nodiscard]] bool has_vnni();

}  // namespace bf

// Every *kernel.cpp defines a table in the namespace of its instruction set.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BF_DECLARE_KERNELS(Table, name) \
    namespace portable {                \
    extern const Table name;            \
    }                                   \
    namespace wasm {                    \
    extern const Table name;            \
    }                                   \
    namespace neon {                    \
    extern const Table name;            \
    }                                   \
    namespace avx2 {                    \
    extern const Table name;            \
    }                                   \
    namespace avx512 {                  \
    extern const Table name;            \
    }

#if defined(BF_ONLY_KERNEL)
#define BF_ACTIVE_KERNEL(name) BF_ONLY_KERNEL::name
#elif defined(BF_HAS_AVX512)
#define BF_ACTIVE_KERNEL(name)                     \
    (active_isa() == Isa::kAvx2     ? avx2::name   \
     : active_isa() == Isa::kAvx512 ? avx512::name \
                                    : portable::name)
#elif defined(BF_HAS_NEON)
#define BF_ACTIVE_KERNEL(name) (active_isa() == Isa::kNeon ? neon::name : portable::name)
#else
#define BF_ACTIVE_KERNEL(name) portable::name
#endif
// NOLINTEND(bugprone-macro-parentheses)
