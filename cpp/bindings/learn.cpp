#include "bindings/bindings.h"
#include "bindings/network.h"
#include "learn/learner.h"
#include "learn/self_play.h"

namespace bf::bindings {
namespace {

// `start` only names the variant.
py::bytes self_play(const Position& start, const NetworkHandle& network, int games, int candidates,
                    std::uint8_t effort, std::uint64_t seed) {
    if (candidates < 2 || candidates > kCandidates) throw py::value_error("bad candidate count");
    std::vector<Ply> plies;
    Unlocked unlocked;
    unlocked.run([&] {
        const auto player = std::make_unique<SelfPlay>(start.rules().variant, network.weights,
                                                       SelfPlayOptions{candidates, effort}, seed);
        for (int game = 0; game < games && !unlocked.interrupted(); ++game)
            player->play_game(plies);
    });
    return {reinterpret_cast<const char*>(plies.data()), plies.size() * sizeof(Ply)};
}

py::tuple learn(Learner& learner, int batches, float rate) {
    Losses losses;
    Unlocked unlocked;
    unlocked.run([&] {
        for (int i = 0; i < batches && !unlocked.interrupted(); ++i) learner.step(rate, losses);
    });
    return py::make_tuple(losses.samples, losses.squared_margin, losses.policy);
}

}  // namespace

void bind_learn(py::module_& module) {
    module.attr("PLY_BYTES") = sizeof(Ply);
    module.attr("MAX_CANDIDATES") = kCandidates;
    module.attr("FEWEST_BLOCKS") = kFewestBlocks;
    module.attr("MOST_BLOCKS") = kMostBlocks;
    module.attr("BATCH") = Learner::kBatch;
    module.def("self_play", &self_play);
    py::class_<Learner>(module, "Learner")
        .def(py::init([](const Position& start, const NetworkHandle& network, std::uint64_t seed) {
            return std::make_unique<Learner>(start.rules().variant, network.weights, seed);
        }))
        .def("deepen", &Learner::deepen)
        .def("blocks", &Learner::blocks)
        .def("add", [](Learner& learner, const py::bytes& games,
                       std::size_t window) { learner.add(plies_from_bytes(games), window); })
        .def("learn", &learn)
        .def("network", [](const Learner& learner) { return NetworkHandle{learner.network()}; })
        .def("save", [](const Learner& learner) { return py::bytes(learner.save()); })
        .def("restore", [](Learner& learner, const py::bytes& bytes) { learner.restore(bytes); });
}

}  // namespace bf::bindings
