#include "search/search.h"

#include <map>
#include <optional>
#include <string>

#include "bindings/bindings.h"
#include "bindings/network.h"
#include "bindings/question.h"

namespace bf::bindings {
namespace {

using Tuning = std::map<std::string, float>;

Params tuned(Variant variant, const Tuning& tuning) {
    Params params = Params::of(variant);
    for (const auto& [name, value] : tuning) params.set(name, value);
    return params;
}

Question make_question(const Position& pos, const Tuning& tuning, std::optional<double> seconds,
                       std::optional<std::uint64_t> nodes, int top, bool spread, bool playing,
                       bool resume, const std::vector<int>& moves, std::uint64_t seed) {
    if (pos.over() || top < 1 || nodes == 0U) throw py::value_error("nothing to search");
    Request request{.top = top,
                    .spread = spread ? top : 1,
                    .playing = playing,
                    .resume = resume,
                    .moves = {},
                    .seed = seed};
    request.seconds = seconds.value_or(request.seconds);
    request.nodes = nodes.value_or(request.nodes);
    for (const int code : moves) request.moves.push_back(decode_legal(pos, code));
    return {pos, tuned(pos.rules().variant, tuning), request};
}

// Python keeps a second thread away from a running search.
py::tuple run(Search& search, const Question& question, const Signal& signal) {
    Report report;
    Unlocked unlocked;
    unlocked.run([&] {
        report = search.run(question.pos, question.params, question.request,
                            [&] { return signal.raised || unlocked.interrupted(); });
    });
    return to_python(question.pos, report);
}

std::unique_ptr<Search> make_search(const NetworkHandle& network, int threads, std::size_t memory) {
    if (threads < 1 || memory < Search::kSmallestMemory) throw py::value_error("too few resources");
    return std::make_unique<Search>(network.weights, threads, memory);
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
    return py::make_tuple(candidates, visits, report.nodes, report.seconds, report.final);
}

void bind_search(py::module_& module) {
    py::class_<Signal>(module, "Signal")
        .def(py::init<>())
        .def("set", [](Signal& signal) { signal.raised = true; })
        .def("is_set", [](const Signal& signal) { return signal.raised.load(); });
    py::class_<Question>(module, "Question").def(py::init(&make_question));
    py::class_<Search>(module, "Search").def(py::init(&make_search)).def("run", &run);
    module.def("check_tuning", [](const Tuning& tuning) { tuned(Variant::kClassic, tuning); });
}

}  // namespace bf::bindings
