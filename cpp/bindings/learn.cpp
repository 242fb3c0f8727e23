// Whatever goes to a worker or into a checkpoint crosses as bytes.
#include <cstring>

#include "bindings/bindings.h"
#include "bindings/network.h"
#include "learn/optimiser.h"
#include "learn/self_play.h"
#include "learn/student.h"

namespace bf::bindings {
namespace {

template <class T>
py::bytes bytes_of(const T* first, std::size_t count) {
    return {reinterpret_cast<const char*>(first), count * sizeof(T)};
}

template <class T>
std::vector<T> items_of(std::string_view bytes) {
    if (bytes.size() % sizeof(T) != 0) throw py::value_error("damaged training data");
    std::vector<T> items(bytes.size() / sizeof(T));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(items.data()));
    return items;
}

// In these functions `start` only names the variant.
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
    return bytes_of(plies.data(), plies.size());
}

// `drawn` is trusted to come from Memory::draw.
py::tuple study(const Position& start, const NetworkHandle& network, const py::bytes& drawn) {
    if (!network.weights) throw py::value_error("the hand-made evaluation cannot learn");
    const std::vector<Lesson> lessons = items_of<Lesson>(drawn);
    const auto student = std::make_unique<Student>(start.rules().variant, *network.weights);
    Unlocked unlocked;
    unlocked.run([&] {
        for (const Lesson& lesson : lessons) {
            unlocked.throw_if_interrupted();
            student->study(lesson);
        }
    });
    const Losses losses = student->losses();
    return py::make_tuple(bytes_of(&student->gradient(), 1), losses.squared_margin, losses.policy);
}

void bind_memory(py::module_& module) {
    py::class_<Memory>(module, "Memory")
        .def(py::init([](const Position& start) { return Memory(start.rules().variant); }))
        .def("add", [](Memory& memory, const py::bytes& games,
                       std::size_t window) { memory.add(items_of<Ply>(games), window); })
        .def("draw",
             [](const Memory& memory, std::uint16_t count, std::uint64_t seed) {
                 const std::vector<Lesson> lessons = memory.draw(count, seed);
                 return bytes_of(lessons.data(), lessons.size());
             })
        .def("to_bytes", [](const Memory& memory) {
            const std::vector<Ply> plies(memory.plies().begin(), memory.plies().end());
            return bytes_of(plies.data(), plies.size());
        });
}

void bind_optimiser(py::module_& module) {
    py::class_<Optimiser>(module, "Optimiser")
        .def(py::init([](const NetworkHandle& network, bool bytewise, std::uint64_t seed) {
            return std::make_unique<Optimiser>(network.weights, bytewise, seed);
        }))
        .def("grow", [](Optimiser& self, int blocks,
                        int channels) { self.grow({blocks, channels / kDeep}); })
        .def("blocks", [](const Optimiser& self) { return self.extent().blocks; })
        .def("channels", [](const Optimiser& self) { return self.extent().banks * kDeep; })
        .def("add",
             [](Optimiser& self, const py::bytes& gradient) {
                 self.add(items_of<Parameters>(gradient).at(0));
             })
        .def("step", &Optimiser::step)
        .def("steps", &Optimiser::steps)
        .def("learning", [](const Optimiser& self) { return NetworkHandle{self.learning()}; })
        .def("playing", [](const Optimiser& self) { return NetworkHandle{self.playing()}; })
        .def("state", [](const Optimiser& self) { return bytes_of(&self.state(), 1); })
        .def("restore", [](Optimiser& self, const py::bytes& state, std::uint64_t steps) {
            self.restore(items_of<OptimiserState>(state).at(0), steps);
        });
}

}  // namespace

void bind_learn(py::module_& module) {
    module.attr("PLY_BYTES") = sizeof(Ply);
    module.attr("LESSON_BYTES") = sizeof(Lesson);
    module.attr("MAX_CANDIDATES") = kCandidates;
    module.attr("FEWEST_BLOCKS") = kFewestBlocks;
    module.attr("MOST_BLOCKS") = kMostBlocks;
    module.attr("FEWEST_CHANNELS") = kDeep;
    module.attr("MOST_CHANNELS") = kMostBanks * kDeep;
    module.def("self_play", &self_play);
    module.def("study", &study);
    bind_memory(module);
    bind_optimiser(module);
}

}  // namespace bf::bindings
