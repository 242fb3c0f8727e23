#include "bindings/bindings.h"

namespace bf::bindings {
namespace {

constexpr std::chrono::milliseconds kSignalInterval{10};

bool on_main_thread() {
    const py::object main = py::module_::import("threading").attr("main_thread")();
    return main.attr("ident").cast<unsigned long>() == PyThread_get_thread_ident();
}

}  // namespace

Unlocked::Unlocked()
    : next_check_(std::chrono::steady_clock::now() + kSignalInterval),
      main_thread_(on_main_thread()) {}

bool Unlocked::interrupted() {
    if (!main_thread_ || interrupted_ || std::chrono::steady_clock::now() < next_check_) {
        return interrupted_;
    }
    PyEval_RestoreThread(state_);
    interrupted_ = PyErr_CheckSignals() != 0;
    state_ = PyEval_SaveThread();
    next_check_ = std::chrono::steady_clock::now() + kSignalInterval;
    return interrupted_;
}

}  // namespace bf::bindings

PYBIND11_MODULE(_core, module) {
    using namespace bf::bindings;
    // A class is bound before the functions that take it.
    bind_position(module);
    bind_text(module);
    bind_tables(module);
    bind_batch(module);
    bind_eval(module);
    bind_walks(module);
    bind_learn(module);
    bind_search(module);
    bind_solo(module);
    bind_proof(module);
    bind_guided(module);
}
