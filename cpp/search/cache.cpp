#include "search/cache.h"

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace bf {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr std::size_t kWord = sizeof(std::uint64_t);
// A record is its key, its length, its check, and the used part of the judgement.
constexpr std::size_t kHeader = 3;
constexpr std::size_t kLongest = kHeader + sizeof(Judgement) / kWord;
constexpr std::size_t kIndexShare = 64;
// An entry of the index is half of the key, which spares most misses a second trip to memory, and
// then the record's place.
constexpr int kPlaceBits = 32;
static_assert(std::is_trivially_copyable_v<Judgement> && sizeof(Judgement::Square) == kWord &&
              offsetof(Judgement, squares) % kWord == 0);

}  // namespace

Cache::Cache(std::size_t bytes)
    : index_(bytes / kIndexShare), words_(bytes - bytes / kIndexShare) {}

Cache::Cursor Cache::cursor(int thread, int threads) const {
    const std::size_t share = words_.size() / threads;
    return {thread * share, (thread + 1) * share, thread * share};
}

bool Cache::find(std::uint64_t key, Judgement& judgement) const {
    const std::uint64_t entry = index_.slot(key).load(kRelaxed);
    if (entry >> kPlaceBits != key << kPlaceBits >> kPlaceBits) return false;
    const std::atomic<std::uint64_t>* record = &words_[static_cast<std::uint32_t>(entry)];
    if (record[0].load(kRelaxed) != key) return false;
    const std::uint64_t length = record[1].load(kRelaxed);
    if (length > kLongest - kHeader) return false;
    auto* bytes = reinterpret_cast<char*>(&judgement);
    for (std::size_t i = 0; i < length; ++i) {
        const std::uint64_t word = record[kHeader + i].load(kRelaxed);
        std::memcpy(bytes + i * kWord, &word, kWord);
        key ^= word;
    }
    return key == record[2].load(kRelaxed);
}

void Cache::store(std::uint64_t key, const Judgement& judgement, Cursor& cursor) {
    if (cursor.next + kLongest > cursor.end) cursor.next = cursor.first;
    if (cursor.next + kLongest > cursor.end) return;
    std::atomic<std::uint64_t>* record = &words_[cursor.next];
    const std::size_t length = offsetof(Judgement, squares) / kWord + judgement.square_count;
    record[0].store(key, kRelaxed);
    record[1].store(length, kRelaxed);
    std::uint64_t check = key;
    const auto* bytes = reinterpret_cast<const char*>(&judgement);
    for (std::size_t i = 0; i < length; ++i) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes + i * kWord, kWord);
        record[kHeader + i].store(word, kRelaxed);
        check ^= word;
    }
    record[2].store(check, kRelaxed);
    index_.slot(key).store(key << kPlaceBits | cursor.next, kRelaxed);
    cursor.next += kHeader + length;
}

}  // namespace bf
