// Text crosses as UTF-8 bytes, since a Python string may hold what has no such form.
#include "bindings/bindings.h"
#include "text/positions.h"

namespace bf::bindings {
namespace {

std::vector<Point> points_of(const std::vector<std::pair<int, int>>& cells) {
    std::vector<Point> points;
    points.reserve(cells.size());
    for (const auto& [x, y] : cells) points.push_back({x, y});
    return points;
}

void translate(std::exception_ptr failure) {  // NOLINT(performance-unnecessary-value-param)
    const auto errors = [](const char* name) {
        return py::module_::import("blokus_fast.errors").attr(name);
    };
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (const InvalidMove& error) {
        py::set_error(errors("InvalidMoveError"), error.what());
    } catch (const IllegalMove& error) {
        const auto square = error.square ? std::optional(square_name(*error.square)) : std::nullopt;
        py::set_error(errors("IllegalMoveError"),
                      errors("illegal")(error.what(), error.rule, square));
    }
}

}  // namespace

void bind_text(py::module_& module) {
    py::register_local_exception_translator(&translate);
    module.def("square_name", [](int x, int y) { return square_name({x, y}); });
    module.def("read_square", [](std::string_view text) {
        const Point square = read_square(text);
        return std::pair(square.x, square.y);
    });
    module.def("write_move", [](int code) { return write_move(decode(code)); });
    module.def("read_move", [](std::string_view text) { return encode(read_move(text)); });
    module.def("move_covering", [](const std::vector<std::pair<int, int>>& cells) {
        return encode(Placement::covering(points_of(cells)));
    });
    module.def("move_parts", [](int code) {
        const auto [orientation, origin] = decode(code);
        return py::make_tuple(orientation, origin.x, origin.y);
    });
    module.def("split_pieces", [](const Grid& grid, int size) {
        if ((size != kSmallBoard && size != kLargeBoard) || std::ssize(grid) != size * size ||
            std::ranges::max(grid) >= kMaxColors) {
            throw py::value_error("not a grid");
        }
        Turns pieces;
        for (const auto& [color, placement] : split_pieces(grid, size))
            pieces.emplace_back(color, encode(placement));
        return pieces;
    });
    module.def("is_position", &is_position);
    module.def("read_position", [](std::string_view text) {
        const Setup setup = read_position(text);
        const Rules rules = setup.rules;
        return py::make_tuple(rules.info().name, kScoringNames[static_cast<int>(rules.scoring)],
                              kStartNames[static_cast<int>(rules.start)],
                              encode(Position(rules), setup.pieces), int{setup.turn});
    });
    module.def("write_position", [](const Position& pos, const Turns& pieces) {
        return write_position(
            {pos.rules(), history_of(Position(pos.rules()), pieces, pos.turn()).turns, pos.turn()});
    });
}

}  // namespace bf::bindings
