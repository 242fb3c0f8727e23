// Python keeps a second thread away from an engine that is searching.
#include "bindings/question.h"
#include "engine/engine.h"
#include "engine/levels.h"
#include "rivals/rival.h"

namespace bf::bindings {
namespace {

Query make_query(const Position& start, const Turns& turns, int turn, std::string_view purpose,
                 const Limits& limits, int top, bool spread, const std::vector<int>& moves,
                 bool avoid_copying) {
    constexpr std::array<std::string_view, 3> kPurposes = {"play", "analyse", "watch"};
    Query query = {
        .history = history_of(start, turns, turn),
        .purpose = static_cast<Query::Purpose>(index_named("purpose", purpose, kPurposes)),
        .limits = limits,
        .top = top,
        .spread = spread,
        .avoid_copying = avoid_copying};
    const Position pos = query.history.position();
    for (const int code : moves) query.moves.push_back(legal_move(pos, pos.turn(), decode(code)));
    return query;
}

// Runs `work(cancelled)` without the GIL.
template <class Work>
auto unlocked_search(const Signal& signal, Work work) {
    decltype(work({})) result;
    Unlocked unlocked;
    unlocked.run([&] { result = work([&] { return signal.raised || unlocked.interrupted(); }); });
    return result;
}

void bind_engine(py::module_& module) {
    py::class_<Engine>(module, "Engine")
        .def(py::init(
            [](int threads, std::size_t memory, std::optional<std::uint64_t> seed, bool book) {
                return Engine({.threads = threads, .memory = memory, .seed = seed, .book = book});
            }))
        .def("configure",
             [](Engine& engine, std::optional<NetworkFile> network, Tuning tuning) {
                 engine.settings().network = std::move(network);
                 engine.settings().tuning = std::move(tuning);
             })
        .def("think",
             [](Engine& engine, const Query& query, double seconds, std::uint64_t nodes,
                const Signal& signal) {
                 const auto work = [&](const Search::Cancelled& cancelled) {
                     return engine.think(query, cancelled, {seconds, nodes});
                 };
                 return to_python(query.history.position(), unlocked_search(signal, work));
             })
        .def("sign", [](Engine& engine, const Position& start, const Limits& limits) {
            const auto [hash, nodes, seconds] =
                unlocked_search({}, [&](const Search::Cancelled& cancelled) {
                    return sign(engine, start.rules(), limits, cancelled);
                });
            return py::make_tuple(hash, nodes, seconds);
        });
}

void bind_rival(py::module_& module) {
    py::class_<Rival>(module, "Rival")
        .def(py::init([](const Position& start, std::uint32_t playouts, std::uint64_t seed) {
            if (start.info().sides == 1 || playouts > Rival::kMostPlayouts)
                throw py::value_error("no such rival");
            return Rival(start.info(), static_cast<int>(playouts), seed);
        }))
        .def("choose", [](Rival& rival, const Position& pos) {
            if (pos.over()) throw py::value_error("the game is over");
            Move move = kNoMove;
            Unlocked().run([&] { move = rival.choose(pos); });
            return encode(pos, move);
        });
    module.attr("MOST_PLAYOUTS") = Rival::kMostPlayouts;
}

}  // namespace

py::tuple to_python(const Position& pos, const Report& report) {
    py::list candidates;
    for (const Candidate& found : report.candidates) {
        const Standings standings(pos.rules(), Forecast::expecting(found.scores));
        const Side side = pos.side_to_move();
        candidates.append(py::make_tuple(
            encode(pos, found.line), standings.total(side), standings.margin(side),
            first(found.win_chances, pos.info().sides), first(found.scores, pos.colors()),
            found.visits, found.proven, found.prior, encode(pos, found.twins)));
    }
    py::dict visits;
    for (const auto& [move, count] : report.visits) visits[py::int_(encode(pos, move))] = count;
    return py::make_tuple(candidates, visits, report.nodes, report.seconds, report.final,
                          report.hopeless);
}

void bind_search(py::module_& module) {
    py::class_<Signal>(module, "Signal")
        .def(py::init<>())
        .def("set", [](Signal& signal) { signal.raised = true; })
        .def("is_set", [](const Signal& signal) { return signal.raised.load(); });
    py::class_<Clock>(module, "Clock")
        .def(py::init<double, double, int>())
        .def("allot", &Clock::allot);
    py::class_<Limits>(module, "Limits")
        .def(py::init<std::optional<double>, std::optional<std::uint64_t>, std::optional<double>,
                      std::optional<Clock>>());
    py::class_<Query>(module, "Query").def(py::init(&make_query));
    py::class_<Question>(module, "Question")
        .def(py::init([](const Query& query, const Tuning& tuning, std::uint64_t seed,
                         double seconds, std::uint64_t nodes) {
                 return Question(query, tuning, seed, {seconds, nodes});
             }),
             py::arg(), py::arg(), py::arg(), py::arg("seconds") = Slice{}.seconds,
             py::arg("earlier_nodes") = 0);
    bind_engine(module);
    bind_rival(module);
    module.attr("HIGHEST_LEVEL") = kHighestLevel;
    module.attr("DEFAULT_LEVEL") = kDefaultLevel;
    module.def("level_nodes", [](double level) {
        Limits{.level = level}.check();
        return std::llround(Level::at(level).nodes);
    });
    module.def("check_tuning", [](const Tuning& tuning) {
        for (const auto& [name, value] : tuning) Params().set(name, value);
    });
}

}  // namespace bf::bindings
