// What both kinds of search take from Python and give back.
#pragma once

#include <atomic>

#include "bindings/bindings.h"
#include "search/report.h"
#include "search/request.h"

namespace bf::bindings {

// Lets any thread end one search.
struct Signal {
    std::atomic<bool> raised = false;
};

struct Question {
    Position pos;
    Params params;
    Request request;
};

[[nodiscard]] py::tuple to_python(const Position& pos, const Report& report);

}  // namespace bf::bindings
