#include "solo/solver.h"

#include <optional>
#include <tuple>

#include "bindings/bindings.h"

namespace bf::bindings {
namespace {

constexpr std::chrono::milliseconds kStopInterval{3};

solo::Plan to_plan(const Position& pos, const Turns& pairs) {
    solo::Plan plan;
    for (const auto& [color, code] : pairs) {
        const auto [orientation, origin] = decode(code);
        const std::optional<Move> move = pos.geometry().move(orientation, origin);
        if (!move) throw py::value_error("not a move");
        plan.push_back({checked_color(pos, color), *move});
    }
    return plan;
}

// Asks a Python callable, every few milliseconds and from inside Unlocked::run, whether to stop.
// Like Unlocked, it keeps the GIL out of destructors.
class StopCallback {
  public:
    explicit StopCallback(py::handle callable) : callable_(callable) {}

    bool operator()() {
        if (callable_.is_none() || std::chrono::steady_clock::now() < next_call_) return false;
        const PyGILState_STATE state = PyGILState_Ensure();
        PyObject* answer = PyObject_CallNoArgs(callable_.ptr());
        const bool stop = answer == nullptr || PyObject_IsTrue(answer) != 0;
        Py_XDECREF(answer);
        PyGILState_Release(state);
        next_call_ = std::chrono::steady_clock::now() + kStopInterval;
        return stop;
    }

  private:
    py::handle callable_;
    std::chrono::steady_clock::time_point next_call_;
};

std::tuple<Turns, int, std::uint64_t> solve(const Position& pos, const Turns& previous,
                                            const Limits& limits, std::uint64_t seed, int threads,
                                            py::handle stop) {
    if (pos.rules().variant != Variant::kSolo) throw py::value_error("not a solo position");
    if (threads < 1 || threads > kMaxThreads) throw py::value_error("threads is out of range");
    Unlocked unlocked;
    StopCallback stopped(stop);
    solo::Task task = puzzle_task(pos, limits);
    task.previous = to_plan(pos, previous);
    task.seed = seed;
    task.threads = threads;
    task.stop = [&] { return unlocked.interrupted() || stopped(); };

    solo::Solution solution;
    unlocked.run([&] { solution = solo::solve(task); });
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    return {encode(pos, solution.line.plan), solution.lower_bound, solution.nodes};
}

}  // namespace

void bind_solo(py::module_& module) { module.def_submodule("solo").def("solve", &solve); }

}  // namespace bf::bindings
