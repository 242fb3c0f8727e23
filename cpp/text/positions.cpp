#include "text/positions.h"

#include <algorithm>
#include <utility>

#include "movegen/moves.h"

namespace bf {
namespace {

constexpr std::string_view kTextVersion = "bf1";
constexpr std::size_t kLongestPosition = 4000;
constexpr std::array<std::string_view, kMaxColors> kLetters = {"B", "Y", "R", "G"};
constexpr std::array<Point, 4> kSides = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

using Pieces = std::vector<std::pair<Color, Placement>>;

[[noreturn]] void refuse(const std::string& why) { throw std::invalid_argument(why); }

Color read_color(const VariantInfo& info, std::string_view letter) {
    std::string capital(letter);
    for (char& c : capital) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return Color(index_named("colour", capital, std::span(kLetters).first(info.colors)));
}

// Returns whether the field names a rule.
bool read_rule(std::string_view field, Rules& rules) {
    const auto scoring = std::ranges::find(kScoringNames, field) - kScoringNames.begin();
    const auto start = std::ranges::find(kStartNames, field) - kStartNames.begin();
    if (scoring < std::ssize(kScoringNames)) rules.scoring = static_cast<Scoring>(scoring);
    if (start < std::ssize(kStartNames)) rules.start = static_cast<Start>(start);
    return scoring < std::ssize(kScoringNames) || start < std::ssize(kStartNames);
}

Grid read_rows(const VariantInfo& info, std::string_view field) {
    const std::vector<std::string_view> rows = split(field, "/");
    const std::string size = std::to_string(info.size);
    if (std::ssize(rows) != info.size) {
        refuse("the position text has " + std::to_string(rows.size()) + " rows, but " +
               std::string(info.name) + " has " + size);
    }
    Grid grid;
    for (int y = 0; y < info.size; ++y) {
        for (std::string_view row = rows[info.size - 1 - y]; !row.empty();) {
            const std::size_t digits =
                std::min({row.find_first_not_of("0123456789"), row.size(), std::size_t{2}});
            if (digits == 0) {
                grid.push_back(static_cast<std::int8_t>(read_color(info, row.substr(0, 1))));
            } else {
                grid.insert(grid.end(), std::stoi(std::string(row.substr(0, digits))), -1);
            }
            row.remove_prefix(std::max<std::size_t>(digits, 1));
        }
        if (const auto count = std::ssize(grid) - y * info.size; count != info.size) {
            refuse("row " + std::to_string(y + 1) + " of the position text has " +
                   std::to_string(count) + " squares, not " + size);
        }
    }
    return grid;
}

std::string write_rows(const Grid& grid, int size) {
    std::string text;
    for (int y = size - 1; y >= 0; --y) {
        int empty = 0;
        for (const std::int8_t color : std::span(grid).subspan(y * size, size)) {
            if (color >= 0 && empty > 0) text += std::to_string(empty);
            if (color >= 0) text += kLetters[color];
            empty = color >= 0 ? 0 : empty + 1;
        }
        text.append(empty > 0 ? std::to_string(empty) : "").append(y > 0 ? "/" : "");
    }
    return text;
}

// Takes one piece out of the grid.
Color lift(Grid& grid, int size, Placement placement) {
    std::optional<int> color;
    for (const Point step : kShapes[placement.orientation]) {
        const Point square = placement.origin + step;
        const int found = geometry_of(size).contains(square)
                              ? std::exchange(grid[square.y * size + square.x], -1)
                              : -1;
        if (found < 0 || found != color.value_or(found)) {
            refuse("the piece on " + write_move(placement) +
                   " does not match the rows of the position text");
        }
        color = found;
    }
    return Color(color.value_or(0));
}

// Single squares go first, or last for the colours that ended on them.
Setup set_up(Rules rules, Pieces pieces, PerColor<bool> single_last) {
    std::ranges::stable_sort(pieces, {}, [&](const auto& piece) {
        return kShapes[piece.second.orientation].size > 1 ? 0 : single_last[piece.first] ? 1 : -1;
    });
    Setup setup{rules, {}};
    Position pos(rules);
    for (const auto& [color, placement] : pieces) {
        setup.pieces.push_back({color, legal_move(pos, color, placement, false)});
        pos.place(color, setup.pieces.back().move);
    }
    return setup;
}

// Throws unless each colour could have placed its pieces in some order.
void check_links(Rules rules, Pieces pieces) {
    Position pos(rules);
    while (!pieces.empty()) {
        const auto next = std::ranges::find_if(
            pieces, [&](const auto& piece) { return !objection(pos, piece.first, piece.second); });
        const auto [color, placement] = next == pieces.end() ? pieces.front() : *next;
        pos.place(color, legal_move(pos, color, placement));
        pieces.erase(next);
    }
}

}  // namespace

Position Setup::position() const {
    Position pos(rules);
    for (const auto [color, move] : pieces) pos.place(color, move);
    pos.forget_last_moves();
    hand_turn(pos, turn);
    return pos;
}

Grid grid_of(const Position& pos) {
    Grid grid;
    pos.geometry().squares.for_each([&](Cell cell) {
        grid.push_back(-1);
        for (Color color{}; color < pos.colors(); ++color) {
            if (pos.cells(color).test(cell)) grid.back() = static_cast<std::int8_t>(color);
        }
    });
    return grid;
}

Pieces split_pieces(Grid grid, int size) {
    Pieces pieces;
    for (int index = 0; index < size * size; ++index) {
        if (grid[index] < 0) continue;
        const Color color(std::exchange(grid[index], -1));
        std::vector<Point> group = {{index % size, index / size}};
        for (std::size_t i = 0; i < group.size(); ++i) {
            for (const Point side : kSides) {
                const Point next = group[i] + side;
                if (!geometry_of(size).contains(next) || grid[next.y * size + next.x] != color)
                    continue;
                grid[next.y * size + next.x] = -1;
                group.push_back(next);
            }
        }
        if (group.size() > kMaxPieceSize) {
            refuse(std::to_string(group.size()) + " " + std::string(kColorNames[color]) +
                   " squares are joined at " + square_name(group.front()) +
                   ", but a piece has at most 5 and may not share an edge with its own colour");
        }
        pieces.emplace_back(color, Placement::covering(group));
    }
    return pieces;
}

Setup read_grid(Rules rules, const Grid& grid, std::optional<Color> turn) {
    const VariantInfo& info = rules.info();
    const std::string colors = "from 0 to " + std::to_string(info.colors - 1);
    if (std::ssize(grid) != info.size * info.size) {
        refuse(std::string(info.name) + " has " + std::to_string(info.size) +
               " rows of as many squares");
    }
    if (std::ranges::any_of(grid, [&](int color) { return color < -1 || color >= info.colors; })) {
        refuse("a square must be -1 if it is empty, and otherwise a colour " + colors);
    }
    if (turn && (*turn < 0 || *turn >= info.colors)) refuse("the turn must be a colour " + colors);
    const Pieces pieces = split_pieces(grid, info.size);
    check_links(rules, pieces);
    Setup setup = set_up(rules, pieces, {});
    const Position pos = setup.position();
    setup.turn = pos.turn();
    for (Color color{}; color < info.colors; ++color) {
        if (can_move(pos, color) && pos.pieces_placed(color) < pos.pieces_placed(setup.turn))
            setup.turn = color;
    }
    setup.turn = turn.value_or(setup.turn);
    return setup;
}

Rules read_rules(std::string_view text) {
    const std::string plain = normalised(text);
    const std::vector<std::string_view> fields = split(plain, ":");
    Rules rules{variant_named(trimmed(fields.front()))};
    for (const std::string_view field : std::span(fields).subspan(1)) {
        if (!read_rule(trimmed(field), rules))
            refuse("unknown rule " + quote(field) + ": choose from basic, any-corner");
    }
    return rules;
}

bool is_position(std::string_view text) {
    const std::string start = normalised(text.substr(0, text.find(':')));
    return text.find(':') != std::string::npos && start.size() > 2 && start.starts_with("bf") &&
           start.find_first_not_of("0123456789", 2) == std::string::npos;
}

Setup read_position(std::string_view text) {
    if (text.size() > kLongestPosition || !is_position(text)) {
        refuse(quote(text) + " is not a position text, which starts with bf1:");
    }
    const std::string plain = normalised(text);
    std::vector<std::string_view> fields = split(plain, ":");
    std::ranges::transform(fields, fields.begin(), trimmed);
    if (fields[0] != kTextVersion) refuse("the position text needs a newer version of blokus-fast");
    if (fields.size() < 4)
        refuse("the position text is cut short: it needs a variant, rows and a turn");
    Rules rules{variant_named(fields[1])};
    const VariantInfo& info = rules.info();
    Grid grid = read_rows(info, fields[2]);
    const Color turn = fields[3] == "-" ? kBlue : read_color(info, fields[3]);
    Pieces pieces;
    PerColor<bool> single_last{};
    for (const std::string_view field : std::span(fields).subspan(4)) {
        if (field.starts_with("last=")) {
            for (const char& letter : field.substr(5))
                single_last[read_color(info, {&letter, 1})] = true;
        } else if (field.starts_with("piece=")) {
            const Placement placement = read_move(field.substr(6));
            pieces.emplace_back(lift(grid, info.size, placement), placement);
        } else if (!read_rule(field, rules)) {
            refuse("the position text has the unknown field " + quote(field));
        }
    }
    for (const auto& piece : split_pieces(grid, info.size)) pieces.push_back(piece);
    Setup setup = set_up(rules, pieces, single_last);
    setup.turn = turn;
    return setup;
}

std::string write_position(const Setup& setup) {
    const Position pos = setup.position();
    const Geometry& geometry = pos.geometry();
    std::string text(kTextVersion);
    const auto add = [&](std::string_view field) { text.append(":").append(field); };
    add(pos.info().name);
    add(write_rows(grid_of(pos), geometry.size));
    add(pos.over() ? "-" : kLetters[pos.turn()]);
    if (setup.rules.scoring != Scoring{}) add(kScoringNames[static_cast<int>(setup.rules.scoring)]);
    if (setup.rules.start != Start{}) add(kStartNames[static_cast<int>(setup.rules.start)]);
    std::string last;
    for (Color color{}; color < pos.colors(); ++color) {
        if (pos.bonus(color) == kMaxBonus) last += kLetters[color];
    }
    if (!last.empty()) add("last=" + last);
    std::vector<Turn> pieces = setup.pieces;
    std::ranges::sort(pieces, {}, [](Turn piece) { return piece.color << 16 | piece.move.bits; });
    for (const auto [color, move] : pieces) {
        if ((geometry.cells(move, Footprint::kEdges) & pos.cells(color)).any()) {
            add("piece=" + write_move(Placement::of(pos, move)));
        }
    }
    return text;
}

}  // namespace bf
