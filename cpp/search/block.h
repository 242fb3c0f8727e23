// Large zeroed memory that the system commits only as it is touched.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

namespace bf {

// Throws std::bad_alloc.
[[nodiscard]] void* reserve_zeroed(std::size_t bytes);
// Asks the system to commit such memory in large pages from now on, if it can.
void advise_large_pages(void* memory, std::size_t bytes);

struct ReleaseZeroed {
    std::size_t bytes;
    void operator()(void* memory) const;
};

// All-zero bytes must be a valid T.
template <class T>
class Block {
  public:
    explicit Block(std::size_t bytes)
        : size_(std::max<std::size_t>(1, bytes / sizeof(T))),
          items_(static_cast<T*>(reserve_zeroed(size_ * sizeof(T))), {size_ * sizeof(T)}) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] T& operator[](std::size_t index) const { return items_.get()[index]; }
    // The entry for a hash, when the block is a table.
    [[nodiscard]] T& slot(std::uint64_t key) const { return (*this)[(key >> 32) * size_ >> 32]; }
    // Spares time on memory that is filled in order, but may commit a few megabytes too many.
    void use_large_pages() const { advise_large_pages(items_.get(), size_ * sizeof(T)); }

  private:
    std::size_t size_;
    std::unique_ptr<T, ReleaseZeroed> items_;
};

}  // namespace bf
