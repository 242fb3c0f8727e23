// Remembers judgements, for a node's second visit and for other move orders that reach it.
#pragma once

#include <atomic>

#include "eval/judgement.h"
#include "search/block.h"

namespace bf {

// Each thread writes records round a ring of its own, and all read each other's through one index.
// Lock-free: a record carries the XOR of its words, so one that is being overwritten is a miss.
class Cache {
  public:
    // Where a thread writes.
    struct Cursor {
        std::size_t first;
        std::size_t end;
        std::size_t next;
    };

    explicit Cache(std::size_t bytes);

    // Rings too small for a record store nothing.
    [[nodiscard]] Cursor cursor(int thread, int threads) const;
    // A miss may leave anything in `judgement`.
    [[nodiscard]] bool find(std::uint64_t key, Judgement& judgement) const;
    void store(std::uint64_t key, const Judgement& judgement, Cursor& cursor);
    void use_large_pages() const { words_.use_large_pages(); }

  private:
    Block<std::atomic<std::uint64_t>> index_;
    Block<std::atomic<std::uint64_t>> words_;
};

}  // namespace bf
