#include "search/params.h"

#include <stdexcept>
#include <string>

namespace bf {
namespace {

struct Field {
    std::string_view name;
    float Params::* member;
    float lowest;
    float highest;
};

constexpr Field kFields[] = {
    {"result_weight", &Params::result_weight, 0, 10},
    {"margin_weight", &Params::margin_weight, 0, 1},
    {"exploration", &Params::exploration, 0, 100},
    {"root_exploration", &Params::root_exploration, 0, 100},
    {"long_exploration", &Params::long_exploration, 0, 100},
    {"first_play", &Params::first_play, -10, 10},
    {"prior_temperature", &Params::prior_temperature, 0.1F, 100},
    {"root_power", &Params::root_power, 0.1F, 10},
    {"rival_temperature", &Params::rival_temperature, 0, 100},
    {"rival_insight", &Params::rival_insight, 0, 1000},
    {"imitation_temperature", &Params::imitation_temperature, 0.1F, 100},
    {"imitation_insight", &Params::imitation_insight, 0, 1000},
    {"width", &Params::width, 1, 1000},
    {"noise", &Params::noise, 0, 100},
    {"catch_up", &Params::catch_up, 0, 1},
    {"patience", &Params::patience, 1, 1e9F},
    {"sharpening", &Params::sharpening, 0.1F, 10},
    {"solver_moves", &Params::solver_moves, 0, 100000},
    {"solver_share", &Params::solver_share, 0, 1},
    {"cpu_clock", &Params::cpu_clock, 0, 1},
};

}  // namespace

Params Params::of(Variant variant) {
    Params params;
    if (Rules{variant}.info().sides > 2) {
        params.result_weight = 0.7F;
        params.exploration = 0.2F;
        params.first_play = 0.02F;
        params.prior_temperature = 0.5F;
        params.root_power = 0.6F;
        params.rival_temperature = 0.55F;
    }
    return params;
}

void Params::set(std::string_view name, float value) {
    for (const Field& field : kFields) {
        if (field.name == name && value >= field.lowest && value <= field.highest) {
            this->*field.member = value;
            return;
        }
    }
    throw std::invalid_argument("unknown search parameter or bad value: " + std::string(name));
}

}  // namespace bf
