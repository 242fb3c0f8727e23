#include "movegen/walks.h"

#include "bindings/bindings.h"
#include "simd/isa.h"

namespace bf::bindings {
namespace {

std::uint64_t count_leaves(const Position& pos, std::uint16_t depth) {
    std::uint64_t leaves = 0;
    Unlocked unlocked;
    unlocked.run([&] { leaves = perft(pos, depth, [&] { unlocked.throw_if_interrupted(); }); });
    return leaves;
}

py::array_t<std::int32_t> playouts(const Position& pos, py::ssize_t games, std::uint64_t seed) {
    py::array_t<std::int32_t> scores({games, static_cast<py::ssize_t>(pos.colors())});
    std::int32_t* out = scores.mutable_data();
    Unlocked unlocked;
    unlocked.run([&] {
        Random random(seed);
        for (py::ssize_t game = 0; game < games && !unlocked.interrupted(); ++game) {
            Position end = pos;
            play_out(end, random);
            for (Color color{}; color < end.colors(); ++color) *out++ = end.score(color);
        }
    });
    return scores;
}

}  // namespace

void bind_walks(py::module_& module) {
    module.def("perft", &count_leaves);
    module.def("playouts", &playouts);
    module.def("kernel", &kernel_name);
    module.def("kernels", &available_kernels);
    module.def("use_kernel", &use_kernel);
}

}  // namespace bf::bindings
