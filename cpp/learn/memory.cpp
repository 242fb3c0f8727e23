#include "learn/memory.h"

#include <algorithm>

namespace bf {
namespace {

constexpr float kExampleShare = 0.1F;
// While there are fewer plies than this, examples get less than their share.
constexpr float kEnoughExamples = 100'000;
// The chance of hiding kinds in each of the first rounds, and later.
constexpr std::array kHiding = {0.7F, 0.6F, 0.45F, 0.3F, 0.2F, 0.12F, 0.06F};

void hide_kinds(const VariantInfo& info, Ply& ply, Random& random) {
    const auto round = std::min<std::size_t>(ply.before / info.colors, kHiding.size() - 1);
    if (ply.table == kEvenTable || random.uniform() > kHiding[round]) return;
    int ours = random.below(info.sides);
    while (ply.table[ours] != Kind::kEngine) ours = (ours + 1) % info.sides;
    for (int side = 0; side < info.sides; ++side) {
        if (side != ours && (round == 0 || random.below(6) != 0)) ply.table[side] = Kind::kUnknown;
    }
}

}  // namespace

void Memory::add(std::span<const Ply> plies, std::size_t window) {
    check_games(rules_, plies);
    for (std::size_t length = 0; !plies.empty(); plies = plies.subspan(length)) {
        length = plies.front().after + 1;
        std::deque<Ply>& kept = plies.front().source == Ply::kExample ? examples_ : games_;
        while (!kept.empty() && kept.size() + length > window) {
            kept.erase(kept.begin(), kept.begin() + kept.front().after + 1);
        }
        kept.insert(kept.end(), plies.begin(), plies.begin() + static_cast<std::ptrdiff_t>(length));
    }
}

std::vector<Lesson> Memory::draw(int count, std::uint64_t seed) const {
    Random random(seed);
    const float share =
        kExampleShare * std::min(1.0F, static_cast<float>(examples_.size()) / kEnoughExamples);
    std::vector<Lesson> lessons(games_.empty() && examples_.empty() ? 0 : count);
    for (Lesson& lesson : lessons) {
        const std::deque<Ply>& kept =
            games_.empty() || random.uniform() < share ? examples_ : games_;
        auto ply = kept.begin() + random.below(static_cast<int>(kept.size()));
        lesson.ply = *ply;
        hide_kinds(rules_.info(), lesson.ply, random);
        ply -= lesson.ply.before;
        for (int i = 0; i <= lesson.ply.before + lesson.ply.after; ++i, ++ply) {
            lesson.moves[i] = ply->played;
            lesson.colors[i] = ply->color;
        }
    }
    return lessons;
}

std::vector<Ply> Memory::plies() const {
    std::vector<Ply> all(examples_.begin(), examples_.end());
    all.insert(all.end(), games_.begin(), games_.end());
    return all;
}

}  // namespace bf
