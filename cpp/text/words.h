// The small pieces that moves and positions are written with. All text is UTF-8.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/variant.h"

namespace bf {

// A short, printable excerpt in quotes, for an error message.
[[nodiscard]] std::string quote(std::string_view text);
// In lower case, with a plain space for every kind of space, and none at either end.
[[nodiscard]] std::string normalised(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
// Empty parts are kept.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text,
                                                  std::string_view separators);

// These throw std::invalid_argument for an unknown name, and list the known ones.
[[nodiscard]] int index_named(std::string_view what, std::string_view name,
                              std::span<const std::string_view> names);
[[nodiscard]] Variant variant_named(std::string_view name);
[[nodiscard]] Piece piece_named(std::string_view name);

}  // namespace bf
