#include <atomic>

#include "c/border.h"
#include "engine/engine.h"

struct bf_stop {
    std::atomic<bool> raised = false;
};

struct bf_engine {
    bf::Engine engine;
    std::atomic<bool> busy = false;
    // The question of a live analysis.
    std::optional<bf::Query> watched = {};
    const bf_stop* watch_stop = nullptr;
    std::uint64_t watch_nodes = 0;
    // What the last bf_analysis points to.
    std::vector<bf_candidate> candidates = {};
    std::vector<std::vector<bf_move>> lines = {};
};

namespace bf::c {
namespace {

// As guarded(), and refuses an engine that is in use.
template <class Work>
bf_status with_engine(bf_engine* engine, Work work) {
    bool claimed = false;
    const bf_status status = guarded([&] {
        claimed = !given(engine, "engine").busy.exchange(true);
        if (!claimed)
            throw Refusal(BF_BUSY, "this engine is already searching: give each thread its own");
        work();
    });
    if (claimed) engine->busy = false;
    return status;
}

Query query_of(const bf_board* board, Query::Purpose purpose, const bf_limits* limits, int top) {
    const bf_limits asked = limits != nullptr ? *limits : bf_limits{};
    Query query = {
        .history = given(board, "board").history, .purpose = purpose, .top = top, .spread = true};
    if (asked.seconds != 0) query.limits.seconds = asked.seconds;
    if (asked.nodes != 0) query.limits.nodes = asked.nodes;
    if (asked.level != 0 || asked.has_level != 0) query.limits.level = asked.level;
    if (asked.remaining != 0 || asked.increment != 0 || asked.has_clock != 0) {
        query.limits.clock = {asked.remaining, asked.increment, asked.moves_to_go};
    }
    query.limits.check();
    if (top < 1) throw std::invalid_argument("top must be at least 1");
    if (asked.moves == nullptr) return query;
    for (const std::string_view text : split(asked.moves, ";")) {
        query.moves.push_back(legal_move(board->pos, board->pos.turn(), read_move(text)));
    }
    return query;
}

const bf_stop* stop_of(const bf_limits* limits) {
    return limits != nullptr ? limits->stop : nullptr;
}

Search::Cancelled cancelled_by(const bf_stop* stop) {
    return [stop] { return stop != nullptr && stop->raised; };
}

bf_analysis analysis_of(bf_engine& engine, const Query& query, const Report& report) {
    const Position root = query.history.position();
    const Side side = root.side_to_move();
    engine.candidates.clear();
    engine.lines.clear();
    for (const Candidate& found : report.candidates) {
        std::vector<bf_move>& line = engine.lines.emplace_back();
        Position pos = root;
        for (const Move move : found.line) {
            line.push_back(to_c(Placement::of(pos, move), pos.turn()));
            play(pos, move);
        }
        const Standings standings(root.rules(), Forecast::expecting(found.scores));
        bf_candidate& candidate = engine.candidates.emplace_back();
        candidate = {found.win_chances[side],
                     standings.total(side),
                     standings.margin(side),
                     {},
                     {},
                     found.visits,
                     found.proven ? 1 : 0,
                     line.data(),
                     line.size()};
        std::ranges::copy(found.win_chances, candidate.win_chances);
        std::ranges::copy(found.scores, candidate.scores);
    }
    return {report.nodes, report.seconds, report.final ? 1 : 0, engine.candidates.data(),
            engine.candidates.size()};
}

}  // namespace
}  // namespace bf::c

using namespace bf;
using namespace bf::c;

bf_status bf_stop_new(bf_stop** stop) {
    return guarded([&] {
        bf_stop*& made = given(stop, "stop");
        made = new bf_stop;
    });
}

void bf_stop_raise(bf_stop* stop) {
    if (stop != nullptr) stop->raised = true;
}

void bf_stop_free(bf_stop* stop) { delete stop; }

bf_status bf_engine_new(const bf_options* options, bf_engine** engine) {
    return guarded([&] {
        bf_engine*& made = given(engine, "engine");
        const bf_options asked = options != nullptr ? *options : bf_options{};
        Engine::Settings settings = {.book = asked.no_book == 0};
        if (asked.threads != 0) settings.threads = asked.threads;
        if (asked.memory != 0) {
            const auto megabytes = static_cast<std::size_t>(std::max(asked.memory, 0));
            if (megabytes > SIZE_MAX >> 20) throw std::bad_alloc();
            settings.memory = megabytes << 20;
        }
        if (asked.seeded != 0 || asked.seed != 0) settings.seed = asked.seed;
        made = new bf_engine{Engine(settings)};
    });
}

void bf_engine_free(bf_engine* engine) { delete engine; }

bf_status bf_engine_set_network(bf_engine* engine, const void* bytes, size_t size) {
    return with_engine(engine, [&] {
        const std::string_view file(&given(static_cast<const char*>(bytes), "bytes"), size);
        try {
            engine->engine.settings().network = read_network(file);
        } catch (const std::invalid_argument& error) {
            throw Refusal(BF_BAD_NETWORK, error.what());
        }
    });
}

bf_status bf_engine_play(bf_engine* engine, const bf_board* board, const bf_limits* limits,
                         bf_move* move) {
    return with_engine(engine, [&] {
        bf_move& chosen = given(move, "move");
        const Report report = engine->engine.think(query_of(board, Query::kPlay, limits, 1),
                                                   cancelled_by(stop_of(limits)));
        chosen = to_c(Placement::of(board->pos, report.candidates.front().line.front()),
                      board->pos.turn());
    });
}

bf_status bf_engine_analyse(bf_engine* engine, const bf_board* board, const bf_limits* limits,
                            int top, bf_analysis* analysis) {
    return with_engine(engine, [&] {
        bf_analysis& found = given(analysis, "analysis");
        const Query query = query_of(board, Query::kAnalyse, limits, top);
        found =
            analysis_of(*engine, query, engine->engine.think(query, cancelled_by(stop_of(limits))));
    });
}

bf_status bf_engine_watch(bf_engine* engine, const bf_board* board, const bf_limits* limits,
                          int top) {
    return with_engine(engine, [&] {
        engine->watched = query_of(board, Query::kWatch, limits, top);
        engine->watch_stop = stop_of(limits);
        engine->watch_nodes = 0;
    });
}

bf_status bf_engine_deepen(bf_engine* engine, double seconds, bf_analysis* analysis) {
    return with_engine(engine, [&] {
        bf_analysis& found = given(analysis, "analysis");
        Limits{.seconds = seconds}.check();
        if (!engine->watched)
            throw std::invalid_argument("no analysis is under way: call bf_engine_watch");
        const Query query = *engine->watched;
        const Report report = engine->engine.think(query, cancelled_by(engine->watch_stop),
                                                   {seconds, engine->watch_nodes});
        found = analysis_of(*engine, query, report);
        engine->watch_nodes = report.nodes;
        if (report.final) engine->watched.reset();
    });
}

bf_status bf_engine_signature(bf_engine* engine, const bf_board* board, uint64_t nodes,
                              uint32_t* signature) {
    return with_engine(engine, [&] {
        uint32_t& hash = given(signature, "signature");
        hash = sign(engine->engine, given(board, "board").pos.rules(), {.nodes = nodes},
                    cancelled_by(nullptr))
                   .hash;
    });
}
