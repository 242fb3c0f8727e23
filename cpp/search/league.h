// How often each kind of rival is met. Training seats them so, and a search expects them so.
#pragma once

#include "eval/table.h"

namespace bf {

struct Member {
    Kind kind;
    float share;
};

inline constexpr std::array<Member, 4> kLeague = {{
    {Kind::kSearcher, 0.84F},
    {Kind::kBeginner, 0.05F},
    {Kind::kSloppy, 0.05F},
    {Kind::kEngine, 0.06F},
}};
// The chance that all rivals at a table are of one kind by design.
inline constexpr float kAlike = 0.7F;

}  // namespace bf
