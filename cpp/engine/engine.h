// The whole player: levels, the clock, the book, the choice of network, and the solo solver.
#pragma once

#include <memory>
#include <optional>

#include "engine/query.h"
#include "engine/reading.h"
#include "eval/network_file.h"
#include "search/search.h"

namespace bf {

// One caller at a time. Memory is taken at the first search, and again when the network changes.
class Engine {
  public:
    static constexpr int kMostThreads = 256;

    struct Settings {
        int threads = 1;
        std::size_t memory = std::size_t{256} << 20;
        // With one, one thread and no time limit, the same queries get the same answers.
        std::optional<std::uint64_t> seed = {};
        std::optional<NetworkFile> network = {};  // Instead of the shipped ones.
        bool book = true;
        Tuning tuning = {};
    };

    // Throws std::invalid_argument for too few threads or too little memory.
    explicit Engine(Settings settings);

    // Later searches follow these. Changing the threads or the memory has no effect.
    [[nodiscard]] Settings& settings() { return settings_; }
    // Throws std::invalid_argument if the network in the settings is for another variant.
    [[nodiscard]] NetworkFile network_for(Variant variant) const;

    // The best moves, best first; none if an analysis finds the game over. When playing, the first
    // is the move to make. Throws std::invalid_argument for a bad query.
    Report think(const Query& query, const Search::Cancelled& cancelled, Slice slice = {});

  private:
    Report search(const Query& query, Question& question, const Search::Cancelled& cancelled);
    Report solve_puzzle(const Query& query, const Question& question,
                        const Search::Cancelled& cancelled);
    [[nodiscard]] std::uint64_t seed() const;

    Settings settings_;
    Network network_;
    std::unique_ptr<Search> search_;
    std::unique_ptr<TableReader> reader_;
    // The last solution of the puzzle, and the level that it was found at.
    solo::Plan plan_;
    std::optional<double> plan_level_;
};

struct Signature {
    std::uint32_t hash;
    std::uint64_t nodes;
    double seconds;
};

// Analyses the first half of a game, and hashes its moves and visits. On one thread and without a
// time limit, the hash is the same on every platform, and changes only with the engine's behaviour.
[[nodiscard]] Signature sign(Engine& engine, Rules rules, const Limits& limits,
                             const Search::Cancelled& cancelled);

}  // namespace bf
