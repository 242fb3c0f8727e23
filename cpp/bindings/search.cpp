#include "search/search.h"

#include <map>
#include <optional>
#include <string>

#include "bindings/bindings.h"
#include "bindings/network.h"

namespace bf::bindings {
namespace {

// Lets any thread end one search.
struct Signal {
    std::atomic<bool> raised = false;
};

using Tuning = std::map<std::string, float>;

Params tuned(Variant variant, const Tuning& tuning) {
    Params params = Params::of(variant);
    for (const auto& [name, value] : tuning) params.set(name, value);
    return params;
}

py::tuple to_python(const Position& pos, const Report& report) {
    py::list candidates;
    for (const Candidate& found : report.candidates) {
        Forecast forecast;
        for (Color color{}; color < kMaxColors; ++color)
            forecast.squares_left[color] = -found.scores[color];
        const Standings standings(pos.rules(), forecast);
        const Side side = pos.side_to_move();
        candidates.append(
            py::make_tuple(encode(pos, found.line), standings.total(side), standings.margin(side),
                           first(found.win_chances, pos.info().sides),
                           first(found.scores, pos.colors()), found.visits, found.proven));
    }
    return py::make_tuple(candidates, report.nodes, report.seconds, report.final);
}

// Python keeps a second thread away from a running search.
py::tuple run(Search& search, const Position& pos, const Signal& signal, const Tuning& tuning,
              std::optional<double> seconds, std::optional<std::uint64_t> nodes, int top,
              bool playing, bool resume, const std::vector<int>& moves, std::uint64_t seed) {
    if (pos.over() || top < 1 || nodes == 0U) throw py::value_error("nothing to search");
    const Params params = tuned(pos.rules().variant, tuning);
    Request request{.top = top, .playing = playing, .resume = resume, .moves = {}, .seed = seed};
    request.seconds = seconds.value_or(request.seconds);
    request.nodes = nodes.value_or(request.nodes);
    for (const int code : moves) request.moves.push_back(decode_legal(pos, code));
    Report report;
    Unlocked unlocked;
    unlocked.run([&] {
        report = search.run(pos, params, request,
                            [&] { return signal.raised || unlocked.interrupted(); });
    });
    return to_python(pos, report);
}

std::unique_ptr<Search> make_search(const NetworkHandle& network, int threads, std::size_t memory) {
    if (threads < 1 || memory < Search::kSmallestMemory) throw py::value_error("too few resources");
    return std::make_unique<Search>(network.weights, threads, memory);
}

}  // namespace

void bind_search(py::module_& module) {
    py::class_<Signal>(module, "Signal")
        .def(py::init<>())
        .def("set", [](Signal& signal) { signal.raised = true; })
        .def("is_set", [](const Signal& signal) { return signal.raised.load(); });
    py::class_<Search>(module, "Search").def(py::init(&make_search)).def("run", &run);
    module.def("check_tuning", [](const Tuning& tuning) { tuned(Variant::kClassic, tuning); });
}

}  // namespace bf::bindings
