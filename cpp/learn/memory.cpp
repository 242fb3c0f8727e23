#include "learn/memory.h"

namespace bf {

void Memory::add(std::span<const Ply> plies, std::size_t window) {
    check_games(rules_, plies);
    while (!plies_.empty() && plies_.size() + plies.size() > window) {
        plies_.erase(plies_.begin(), plies_.begin() + plies_.front().after + 1);
    }
    plies_.insert(plies_.end(), plies.begin(), plies.end());
}

std::vector<Lesson> Memory::draw(int count, std::uint64_t seed) const {
    Random random(seed);
    std::vector<Lesson> lessons(plies_.empty() ? 0 : count);
    for (Lesson& lesson : lessons) {
        auto ply = plies_.begin() + random.below(static_cast<int>(plies_.size()));
        lesson.ply = *ply;
        ply -= lesson.ply.before;
        for (int i = 0; i <= lesson.ply.before + lesson.ply.after; ++i, ++ply) {
            lesson.moves[i] = ply->played;
            lesson.colors[i] = ply->color;
        }
    }
    return lessons;
}

}  // namespace bf
