// What the files of the C library share: handles, conversions, and the barrier for exceptions.
#pragma once

#include <algorithm>

#include "c/include/blokus_fast.h"
#include "engine/query.h"
#include "text/positions.h"

struct bf_board {
    bf::Setup setup;
    bf::History history{setup.position(), {}, setup.turn};
    bf::Position pos = history.start;
};

namespace bf::c {

struct Refusal : std::runtime_error {
    bf_status status;

    Refusal(bf_status code, const char* message) : std::runtime_error(message), status(code) {}
};

// The status for the exception being handled, whose message it keeps for bf_error().
[[nodiscard]] bf_status failure() noexcept;

template <class Work>
[[nodiscard]] bf_status guarded(Work work) noexcept {
    try {
        work();
        return BF_OK;
    } catch (...) {
        return failure();
    }
}

template <class T>
T& given(T* pointer, const char* name) {
    if (pointer == nullptr) throw std::invalid_argument(std::string(name) + " is null");
    return *pointer;
}

[[nodiscard]] inline std::string_view text_at(const char* text, const char* name) {
    return &given(text, name);
}

[[nodiscard]] bf_move to_c(Placement placement, int color);

}  // namespace bf::c
