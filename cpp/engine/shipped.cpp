#include "engine/shipped.h"

#include <atomic>
#include <stdexcept>

namespace bf {
namespace {

// No lock, which a fork could leave held: threads that race each read the file, and one wins.
std::array<std::atomic<const NetworkFile*>, kVariants.size()> shelves{};

}  // namespace

std::string_view network_name(Variant variant) {
    return variant == Variant::kSolo ? "" : Rules{family_of(variant)}.info().name;
}

NetworkFile shipped_network(Variant variant) {
    const std::string_view name = network_name(variant);
    if (name.empty()) return {};
    auto& shelf = shelves[static_cast<int>(family_of(variant))];
    if (shelf.load() == nullptr) {
        if (built_in_file(name).empty()) {
            throw std::invalid_argument("this build lacks the network " + std::string(name));
        }
        auto read = std::make_unique<NetworkFile>(read_network(built_in_file(name)));
        const NetworkFile* none = nullptr;
        if (shelf.compare_exchange_strong(none, read.get())) return *read.release();
    }
    return *shelf.load();
}

}  // namespace bf
