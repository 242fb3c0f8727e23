// Whatever goes to a worker or into a checkpoint crosses as bytes.
#include "bindings/bindings.h"
#include "eval/network_file.h"
#include "learn/optimiser.h"
#include "learn/self_play.h"
#include "learn/student.h"

namespace bf::bindings {
namespace {

const Network& trained(const NetworkFile& network) {
    if (!network.weights) throw py::value_error("the hand-made evaluation cannot learn");
    return network.weights;
}

// `examples` is the share of the games that are played against real searchers.
py::bytes self_play(const NetworkFile& network, int games, int candidates, std::uint8_t effort,
                    bool league, float examples, std::uint64_t seed) {
    if (candidates < 2 || candidates > kCandidates) throw py::value_error("bad candidate count");
    const auto player = std::make_unique<SelfPlay>(
        network.variant, trained(network), SelfPlayOptions{candidates, effort, league}, seed);
    Random random(~seed);
    std::vector<Ply> plies;
    Unlocked unlocked;
    unlocked.run([&] {
        for (int game = 0; game < games && !unlocked.interrupted(); ++game) {
            if (random.uniform() < examples) {
                player->play_example(plies);
            } else {
                player->play_game(plies);
            }
        }
    });
    return bytes_of<Ply>(plies);
}

// `drawn` is trusted to come from Memory::draw.
py::tuple study(const NetworkFile& network, const py::bytes& drawn,
                const std::vector<NetworkFile>& teachers) {
    const std::vector<Lesson> lessons = items_of<Lesson>(drawn);
    std::vector<Network> models;
    for (const NetworkFile& teacher : teachers) {
        teacher.require(network.variant);
        models.push_back(teacher.weights);
    }
    const auto student = std::make_unique<Student>(network.variant, trained(network), models);
    Unlocked unlocked;
    unlocked.run([&] {
        for (const Lesson& lesson : lessons) {
            unlocked.throw_if_interrupted();
            student->study(lesson);
        }
    });
    const Losses losses = student->losses();
    std::vector<std::pair<double, int>> sums;
    for (const Loss loss : {losses.squared_margin, losses.policy, losses.imitation}) {
        sums.emplace_back(loss.sum, loss.lessons);
    }
    return py::make_tuple(bytes_of<float>(student->gradient()), sums);
}

void bind_memory(py::module_& module) {
    py::class_<Memory>(module, "Memory")
        .def(py::init([](std::string_view variant) { return Memory(variant_named(variant)); }))
        .def("add", [](Memory& memory, const py::bytes& games,
                       std::size_t window) { memory.add(items_of<Ply>(games), window); })
        .def("draw", [](const Memory& memory, std::uint16_t count,
                        std::uint64_t seed) { return bytes_of<Lesson>(memory.draw(count, seed)); })
        .def("to_bytes", [](const Memory& memory) { return bytes_of<Ply>(memory.plies()); });
}

struct Learner {
    Variant variant;
    Optimiser optimiser;
};

void bind_optimiser(py::module_& module) {
    py::class_<Learner>(module, "Optimiser")
        .def(py::init([](std::string_view name, const NetworkFile& first, Extent extent,
                         std::uint64_t seed) {
            const Variant variant = variant_named(name);
            return Learner{variant, Optimiser(first.weights, for_variant(extent, variant), seed)};
        }))
        .def("add",
             [](Learner& self, const py::bytes& gradient) {
                 self.optimiser.add(items_of<float>(gradient));
             })
        .def("step",
             [](Learner& self, int lessons, float rate) { self.optimiser.step(lessons, rate); })
        .def("steps", [](const Learner& self) { return self.optimiser.steps(); })
        .def("learning",
             [](const Learner& self) {
                 return NetworkFile{self.optimiser.learning(), self.variant};
             })
        .def(
            "playing",
            [](const Learner& self) { return NetworkFile{self.optimiser.playing(), self.variant}; })
        .def("state", [](const Learner& self) { return bytes_of<float>(self.optimiser.state()); })
        .def("restore", [](Learner& self, const py::bytes& state, std::uint64_t steps) {
            self.optimiser.restore(items_of<float>(state), steps);
        });
}

}  // namespace

void bind_learn(py::module_& module) {
    module.attr("PLY_BYTES") = sizeof(Ply);
    module.attr("LESSON_BYTES") = sizeof(Lesson);
    module.attr("MAX_CANDIDATES") = kCandidates;
    module.attr("FEWEST_BLOCKS") = kFewestBlocks;
    module.attr("MOST_BLOCKS") = kMostBlocks;
    module.attr("FEWEST_CHANNELS") = kBank;
    module.attr("MOST_CHANNELS") = kMostChannels;
    module.def("self_play", &self_play);
    module.def("study", &study);
    bind_memory(module);
    bind_optimiser(module);
}

}  // namespace bf::bindings
