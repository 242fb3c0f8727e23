// Many games that step together.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "batch/encoding.h"
#include "batch/pool.h"
#include "rules/random.h"

namespace bf::batch {

inline constexpr int kNoAction = -1;

// Arrays with a row for each game. Nothing read from them is trusted, as others may write to them.
struct Outputs {
    Observation observation;
    std::int8_t* color;
    std::int8_t* player;
    std::int8_t* side;
    float* rewards;
    bool* done;
    std::int32_t* scores;
};

struct Settings {
    int games;
    int threads;
    bool packed;
    bool autoreset;
    Reward reward;
};

// Each game has its own random numbers, so no result depends on the number of threads.
class Games {
  public:
    // `start` must not be over.
    Games(const Position& start, Settings settings);

    [[nodiscard]] int size() const { return settings_.games; }
    [[nodiscard]] const Position& start() const { return start_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] std::span<const Move> moves(int game) const {
        return {games_[game].moves.data(), games_[game].length};
    }

    void seed(std::uint64_t seed);
    void reset(const Outputs& out);
    // Gives one game another position, from which its moves are then listed.
    void set(int game, const Position& pos);
    // Whether a game goes on from what set() gave it, and not from the start.
    [[nodiscard]] bool was_set(int game) const { return games_[game].was_set; }
    // As step() with no move made.
    void observe(const Outputs& out);
    // If any action is illegal, returns the first such game and changes nothing.
    [[nodiscard]] std::optional<int> step(const std::int64_t* actions, const Outputs& out);
    // Uniformly random legal actions; kNoAction for a game that is over.
    void sample(std::int64_t* actions);

  private:
    struct Game {
        Position pos;
        Random random{0};
        Move pending = kNoMove;
        bool was_set = false;
        std::size_t length = 0;
        std::array<Move, std::size_t{kMaxColors} * kPieces> moves{};
    };

    void restart(Game& game) const;
    void write_result(std::size_t index, const PerSide<float>& earned, const Outputs& out) const;
    void write_observation(std::size_t index, const Outputs& out) const;

    Position start_;
    Settings settings_;
    Layout layout_;
    std::vector<Game> games_;
    Pool pool_;
};

}  // namespace bf::batch
