// What both kinds of search take from Python and give back.
#pragma once

#include <atomic>

#include "bindings/bindings.h"
#include "search/report.h"

namespace bf::bindings {

// Lets any thread end one search.
struct Signal {
    std::atomic<bool> raised = false;
};

[[nodiscard]] py::tuple to_python(const Position& pos, const Report& report);

}  // namespace bf::bindings
