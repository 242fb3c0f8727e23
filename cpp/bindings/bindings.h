// What the binding files share: conversions and the handling of the GIL.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <exception>
#include <span>
#include <vector>

#include "engine/query.h"
#include "text/moves.h"

namespace bf::bindings {

namespace py = pybind11;

// One for each binding file.
void bind_position(py::module_& module);
void bind_text(py::module_& module);
void bind_tables(py::module_& module);
void bind_batch(py::module_& parent);
void bind_eval(py::module_& module);
void bind_solo(py::module_& module);
void bind_proof(py::module_& module);
void bind_walks(py::module_& module);
void bind_learn(py::module_& module);
void bind_search(py::module_& module);
void bind_guided(py::module_& module);

inline constexpr int kMaxThreads = 256;

// Python names a move by its bits on the large board, whichever board it is played on.
using Turns = std::vector<std::pair<int, int>>;  // Colours and codes.
[[nodiscard]] int encode(Placement placement);
[[nodiscard]] int encode(const Position& pos, Move move);
[[nodiscard]] std::vector<int> encode(const Position& pos, std::span<const Move> moves);
[[nodiscard]] Turns encode(const Position& pos, std::span<const Turn> turns);
// Throws unless the code names an orientation; it need not lie on any board.
[[nodiscard]] Placement decode(int code);
// Throws unless the pieces are in hand and find empty squares.
[[nodiscard]] History history_of(const Position& start, const Turns& turns, int turn);

[[nodiscard]] Color checked_color(const Position& pos, int color);
// The first position. Throws unless there is one, and all have its variant.
[[nodiscard]] const Position& one_variant(const std::vector<Position>& positions);

template <class T>
[[nodiscard]] std::vector<T> first(const std::array<T, kMaxColors>& values, int count) {
    return std::vector<T>(values.begin(), values.begin() + count);
}

template <class T>
[[nodiscard]] py::bytes bytes_of(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

template <class T>
[[nodiscard]] std::vector<T> items_of(std::string_view bytes) {
    if (bytes.size() % sizeof(T) != 0) throw py::value_error("damaged training data");
    std::vector<T> items(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(items.data()), bytes.size());
    return items;
}

// Runs work without the GIL, and lets that work notice Ctrl-C.
//
// The GIL is retaken by plain calls and never by a destructor: while the interpreter shuts down,
// retaking it ends a daemon thread by unwinding, which would abort inside a destructor.
class Unlocked {
  public:
    Unlocked();

    template <class Work>
    void run(Work work) {
        std::exception_ptr failure;
        state_ = PyEval_SaveThread();
        try {
            work();
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        PyEval_RestoreThread(state_);
        if (interrupted_) throw py::error_already_set();
        if (failure) std::rethrow_exception(failure);
    }

    // For the thread inside run(): whether a signal handler has raised. Cheap enough for loops.
    bool interrupted();
    void throw_if_interrupted() {
        if (interrupted()) throw std::exception();
    }

  private:
    PyThreadState* state_ = nullptr;
    std::chrono::steady_clock::time_point next_check_;
    bool main_thread_;
    bool interrupted_ = false;
};

}  // namespace bf::bindings
