#include "text/words.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <stdexcept>

namespace bf {
namespace {

constexpr int kLongestQuote = 40;

struct Character {
    std::string_view bytes;
    unsigned code;
    bool whole;  // If not, `code` is a stray byte.
};

Character take_character(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    const auto follows = [](char byte) { return (byte & 0xc0) == 0x80; };
    Character found{text.substr(0, 1), lead, length == 0};
    if (length >= 2 && length <= 4 && length <= text.size() &&
        std::ranges::all_of(text.substr(1, length - 1), follows)) {
        found = {text.substr(0, length), lead & 0x7fU >> length, true};
        for (const char byte : found.bytes.substr(1)) found.code = found.code << 6 | (byte & 0x3f);
    }
    text.remove_prefix(found.bytes.size());
    return found;
}

bool is_space(unsigned code) {
    constexpr std::array<unsigned, 10> kOthers = {' ',    0x85,   0xa0,   0x1680, 0x2028,
                                                  0x2029, 0x202f, 0x205f, 0x3000, 0xfeff};
    return (code >= '\t' && code <= '\r') || (code >= 0x2000 && code <= 0x200a) ||
           std::ranges::count(kOthers, code) != 0;
}

// Letters and signs, but nothing that could steer a terminal or reorder a line.
bool is_plain(Character character) {
    const unsigned code = character.code;
    if (character.bytes.size() == 1) return code >= ' ' && code <= '~';
    const unsigned least = character.bytes.size() == 2 ? 0xa1 : 0x800;
    return character.bytes.size() < 4 && code >= least && code < 0xd800 && code != 0xad &&
           code != 0x61c && (code < 0x2000 || code > 0x206f || (code >= 0x2010 && code <= 0x2027));
}

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
}

}  // namespace

std::string quote(std::string_view text) {
    std::string quoted = "'";
    for (int count = 0; count < kLongestQuote && !text.empty(); ++count) {
        const Character next = take_character(text);
        if (is_plain(next)) {
            quoted += next.bytes;
        } else if (const auto at = std::string_view("\t\n\r").find(next.bytes);
                   at != std::string::npos) {
            quoted.append("\\").push_back("tnr"[at]);
        } else {
            std::array<char, 12> escape{};
            std::snprintf(escape.data(), escape.size(),
                          next.code < 0x100     ? "\\x%02x"
                          : next.code < 0x10000 ? "\\u%04x"
                                                : "\\U%08x",
                          next.code);
            quoted += escape.data();
        }
    }
    return quoted + (text.empty() ? "'" : "...'");
}

std::string normalised(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const Character next = take_character(text);
        plain += next.whole && is_space(next.code) ? " " : next.bytes;
    }
    std::ranges::transform(plain, plain.begin(), lower);
    return std::string(trimmed(plain));
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find_first_of(separators)) != std::string::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

int index_named(std::string_view what, std::string_view name,
                std::span<const std::string_view> names) {
    std::string choices;
    for (int i = 0; i < std::ssize(names); ++i) {
        if (std::ranges::equal(names[i], name, {}, lower, lower)) return i;
        choices.append(i == 0 ? "" : ", ").append(names[i]);
    }
    throw std::invalid_argument("unknown " + std::string(what) + " " + quote(name) +
                                ": choose from " + choices);
}

Variant variant_named(std::string_view name) {
    std::array<std::string_view, kVariants.size()> names;
    std::ranges::transform(kVariants, names.begin(), &VariantInfo::name);
    return static_cast<Variant>(index_named("variant", name, names));
}

Piece piece_named(std::string_view name) { return Piece(index_named("piece", name, kPieceNames)); }

}  // namespace bf
