// Python keeps a second thread away from a prover that is at work.
#include "bindings/bindings.h"
#include "proof/prover.h"

namespace bf::bindings {
namespace {

py::tuple prove(proof::Prover& prover, const Position& pos, std::size_t most_moves, double seconds,
                std::uint64_t most_nodes) {
    const Stopwatch stopwatch(false);
    proof::Proof found;
    Unlocked unlocked;
    unlocked.run([&] {
        found = prover.prove(pos, most_moves, [&](std::uint64_t nodes) {
            return nodes >= most_nodes || stopwatch.seconds() >= seconds || unlocked.interrupted();
        });
    });
    return py::make_tuple(found.result, encode(pos, found.moves), found.complete, found.nodes);
}

}  // namespace

void bind_proof(py::module_& module) {
    py::class_<proof::Prover>(module, "Prover").def(py::init<std::size_t>()).def("prove", &prove);
}

}  // namespace bf::bindings
