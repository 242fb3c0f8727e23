// What an engine is asked, and what that means for a search.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/clock.h"
#include "search/params.h"
#include "search/report.h"
#include "search/request.h"
#include "search/stopwatch.h"
#include "solo/solver.h"

namespace bf {

// The first limit that is reached ends a search.
struct Limits {
    std::optional<double> seconds = {};
    std::optional<std::uint64_t> nodes = {};
    std::optional<double> level = {};  // From 0 to kHighestLevel.
    std::optional<Clock> clock = {};

    [[nodiscard]] bool any() const { return seconds || nodes || level || clock; }
    // Throws std::invalid_argument, and names a limit that is out of range.
    void check() const;
};

// A position, and the moves that led to it.
struct History {
    Position start;
    std::vector<Turn> turns;
    Color turn{};

    [[nodiscard]] Position position() const;
};

// Overrides of Params by name, for tuning matches.
using Tuning = std::map<std::string, float>;

struct Query {
    enum Purpose : std::uint8_t {
        kPlay,     // Stops once the move is clear. A level also weakens the choice.
        kAnalyse,  // A level only sets the effort.
        kWatch,    // The same, but without any limit it goes on for ever.
    };

    History history;
    Purpose purpose = kPlay;
    Limits limits = {};
    int top = 1;                   // How many moves to report on.
    bool spread = false;           // Whether each of those is sure of a share of the search.
    std::vector<Move> moves = {};  // The legal moves to consider; all if empty.
    // On the small board, the second player does not go on copying the first.
    bool avoid_copying = false;
    Stopwatch asked{false};  // Time runs from here, however late the search starts.

    // The level that applies, which is the default if a limit is needed and none is given.
    [[nodiscard]] std::optional<double> level() const;
};

// An analysis may be made in slices, each of which goes on from the last, until a report is final.
struct Slice {
    double seconds = std::numeric_limits<double>::infinity();
    std::uint64_t earlier_nodes = 0;  // Those of the last report.
};

// A query as the searches take it. Its time is what is left now.
struct Question {
    Position pos;
    Params params;
    Request request;

    // Throws std::invalid_argument for bad limits or tuning, and if the game is over.
    Question(const Query& query, const Tuning& tuning, std::uint64_t seed, Slice slice = {});

    // Makes the report of one slice that of the whole search so far.
    void total(Report& report) const;

  private:
    std::uint64_t earlier_nodes_;
    Stopwatch asked_;
    bool last_slice_ = true;
};

// The puzzle's levels have their own numbers of nodes.
[[nodiscard]] solo::Task puzzle_task(const Position& pos, const Limits& limits);

}  // namespace bf
