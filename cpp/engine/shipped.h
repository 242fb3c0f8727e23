// The networks that come with the engine.
#pragma once

#include "eval/network_file.h"

namespace bf {

// The file that was built in under this name, or nothing. The build generates this function.
[[nodiscard]] std::string_view built_in_file(std::string_view name);

// The name of the variant's file in networks/, without its extension. Solo needs none.
[[nodiscard]] std::string_view network_name(Variant variant);

// Read on first use, and then shared. Throws std::invalid_argument if the build has no networks.
[[nodiscard]] NetworkFile shipped_network(Variant variant);

}  // namespace bf
