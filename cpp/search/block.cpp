#include "search/block.h"

#include <cstdlib>
#include <new>

#if defined(__EMSCRIPTEN__)
#include <unistd.h>

// Memory that the heap has just gained is zero, and the browser commits it only as it is touched.
void* bf::reserve_zeroed(std::size_t bytes) {
    const auto* fresh = static_cast<char*>(sbrk(0));
    auto* memory = static_cast<char*>(std::malloc(bytes));
    if (memory == nullptr) throw std::bad_alloc();
    if (memory < fresh) std::fill_n(memory, std::min<std::size_t>(bytes, fresh - memory), 0);
    return memory;
}

void bf::ReleaseZeroed::operator()(void* memory) const { std::free(memory); }

// glibc's calloc soon serves such blocks from its heap, where it clears them whole and never hands
// them back. Sanitizers, though, check only what calloc returns.
#elif __has_include(<sys/mman.h>) && !defined(BF_SANITIZED)
#include <sys/mman.h>

void* bf::reserve_zeroed(std::size_t bytes) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    return memory;
}

void bf::ReleaseZeroed::operator()(void* memory) const { munmap(memory, bytes); }
#else
void* bf::reserve_zeroed(std::size_t bytes) {
    void* memory = std::calloc(bytes, 1);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void bf::ReleaseZeroed::operator()(void* memory) const { std::free(memory); }
#endif

void bf::advise_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}
