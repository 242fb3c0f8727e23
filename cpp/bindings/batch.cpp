#include <atomic>
#include <cstring>
#include <stdexcept>
#include <string>

#include "batch/games.h"
#include "bindings/bindings.h"
#include "rules/scoring.h"

namespace bf::bindings {
namespace {

using Extents = std::vector<py::ssize_t>;

constexpr int kMaxGames = 100'000;

// Collects arrays for C++ to write: new ones, or the caller's once they are known to fit.
class Arrays {
  public:
    explicit Arrays(py::handle given = Py_None) : given_(given) {}

    template <class T>
    T* add(const std::string& name, const Extents& shape) {
        py::array array =
            given_.is_none() ? py::array(py::array_t<T>(shape)) : checked<T>(name, shape);
        arrays_.append(array);
        return static_cast<T*>(array.mutable_data());
    }

    batch::Observation add_observation(const VariantInfo& variant, bool packed, py::ssize_t games) {
        const auto bytes = [](bool* flags) { return reinterpret_cast<std::uint8_t*>(flags); };
        const py::ssize_t colors = variant.colors;
        const Extents masks{games, static_cast<py::ssize_t>(batch::Layout(variant, packed).mask)};
        return {bytes(add<bool>("planes",
                                {games, batch::kPlaneKinds * colors, variant.size, variant.size})),
                add<std::uint8_t>("hands", {games, colors, kPieces}),
                packed ? add<std::uint8_t>("masks", masks) : bytes(add<bool>("masks", masks))};
    }

    batch::Outputs add_outputs(const batch::Games& games) {
        const VariantInfo& variant = games.start().info();
        const py::ssize_t count = games.size();
        return {add_observation(variant, games.layout().packed, count),
                add<std::int8_t>("color", {count}),
                add<std::int8_t>("player", {count}),
                add<std::int8_t>("side", {count}),
                add<float>("rewards", {count, variant.sides}),
                add<bool>("done", {count}),
                add<std::int32_t>("scores", {count, variant.colors})};
    }

    // Runs `work` without the GIL and returns the arrays. Meanwhile no destructor owns them,
    // because a daemon thread that is unwound at shutdown must not free anything.
    template <class Work>
    py::list fill(Work work) {
        Unlocked unlocked;
        const py::handle held = arrays_.release();
        try {
            unlocked.run(work);
        } catch (const std::exception&) {
            held.dec_ref();
            throw;
        }
        return py::reinterpret_steal<py::list>(held);
    }

  private:
    template <class T>
    py::array checked(const std::string& name, const Extents& shape) const {
        const py::object item = given_[py::int_(arrays_.size())];
        if (!py::isinstance<py::array_t<T>>(item)) {
            throw py::type_error("out." + name + " must be an array of " +
                                 std::string(py::str(py::dtype::of<T>())));
        }
        auto array = py::reinterpret_borrow<py::array>(item);
        if (shape != Extents(array.shape(), array.shape() + array.ndim())) {
            throw py::value_error("out." + name + " must have the shape " +
                                  std::string(py::str(py::tuple(py::cast(shape)))));
        }
        if (!array.writeable() || (array.flags() & py::array::c_style) == 0 ||
            reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) != 0) {
            throw py::value_error("out." + name + " must be writable, aligned and C-contiguous");
        }
        return array;
    }

    py::handle given_;
    py::list arrays_;
};

batch::Reward reward_kind(bool by_score) {
    return by_score ? batch::Reward::kScore : batch::Reward::kWin;
}

// Lets one Python thread at a time at the games.
class SharedGames {
  public:
    SharedGames(const Position& start, batch::Settings settings) : games_(start, settings) {}

    void seed(std::uint64_t seed) {
        const Turn turn(busy_);
        games_.seed(seed);
    }

    py::list observe(py::handle out, bool reset) {
        Arrays arrays(out);
        const batch::Outputs outputs = arrays.add_outputs(games_);
        const Turn turn(busy_);
        return arrays.fill([&] { reset ? games_.reset(outputs) : games_.observe(outputs); });
    }

    // The arrays, and the first game with an illegal action if there is one.
    std::pair<py::list, std::optional<int>> step(py::handle actions, py::handle out) {
        const std::vector<std::int64_t> copy = copied(actions);
        Arrays arrays(out);
        const batch::Outputs outputs = arrays.add_outputs(games_);
        const Turn turn(busy_);
        std::optional<int> refused;
        py::list filled = arrays.fill([&] { refused = games_.step(copy.data(), outputs); });
        return {std::move(filled), refused};
    }

    py::object sample() {
        Arrays arrays;
        auto* actions = arrays.add<std::int64_t>("actions", {games_.size()});
        const Turn turn(busy_);
        return arrays.fill([&] { games_.sample(actions); })[0];
    }

    // Whether they go on from a position that was set, and the moves.
    std::pair<bool, std::vector<int>> moves(int game) {
        const Turn turn(busy_);
        return {games_.was_set(existing(game)), encode(games_.start(), games_.moves(game))};
    }

    void set(int game, const Position& pos) {
        if (pos.over() || pos.rules() != games_.start().rules()) {
            throw py::value_error(
                "the board must have the environment's rules, and a move to make");
        }
        const Turn turn(busy_);
        games_.set(existing(game), pos);
    }

  private:
    class Turn {
      public:
        explicit Turn(std::atomic<bool>& busy) : busy_(busy) {
            if (busy_.exchange(true)) {
                throw std::runtime_error("this environment is in use by another thread");
            }
        }
        ~Turn() { busy_ = false; }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

      private:
        std::atomic<bool>& busy_;
    };

    [[nodiscard]] int existing(int game) const {
        if (game < 0 || game >= games_.size()) throw py::index_error("no such game");
        return game;
    }

    [[nodiscard]] std::vector<std::int64_t> copied(py::handle actions) const {
        using Actions = py::array_t<std::int64_t, py::array::c_style>;
        if (!py::isinstance<Actions>(actions)) throw py::type_error("actions must be plain int64");
        const auto array = py::reinterpret_borrow<py::array>(actions);
        if (array.size() != games_.size()) throw py::value_error("each game needs one action");
        std::vector<std::int64_t> copy(games_.size());
        std::memcpy(copy.data(), array.data(), array.nbytes());
        return copy;
    }

    batch::Games games_;
    std::atomic<bool> busy_ = false;
};

std::unique_ptr<SharedGames> make_games(const Position& start, int games, int threads, bool packed,
                                        bool autoreset, bool by_score) {
    if (games < 1 || games > kMaxGames) throw py::value_error("games is out of range");
    if (threads < 1 || threads > kMaxThreads) throw py::value_error("threads is out of range");
    if (start.over()) throw py::value_error("the game is over");
    return std::make_unique<SharedGames>(
        start, batch::Settings{games, threads, packed, autoreset, reward_kind(by_score)});
}

py::list observe(const std::vector<Position>& positions, std::optional<int> viewer, bool packed) {
    const Position& any = one_variant(positions);
    if (viewer) static_cast<void>(checked_color(any, *viewer));
    Arrays arrays;
    const batch::Layout layout(any.info(), packed);
    const batch::Observation out =
        arrays.add_observation(any.info(), packed, std::ssize(positions));
    return arrays.fill([&] {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const Color color = viewer ? Color(*viewer) : positions[i].turn();
            batch::observe(positions[i], color, packed, out.row(layout, i));
        }
    });
}

std::vector<float> rewards(const Position& before, const Position& pos, bool by_score) {
    return first(batch::rewards(reward_kind(by_score), scores(before), pos), pos.info().sides);
}

std::optional<int> move_of(const Position& pos, std::int64_t action) {
    const std::optional<Move> move = batch::to_move(pos.geometry(), action);
    return move ? std::optional(encode(pos, *move)) : std::nullopt;
}

std::optional<int> action_of(const Position& pos, int code) {
    const auto [orientation, origin] = decode(code);
    const Geometry& geometry = pos.geometry();
    const std::optional<Move> move = geometry.move(orientation, origin);
    return move ? std::optional(batch::to_action(geometry, *move)) : std::nullopt;
}

py::array_t<std::int64_t> permutation(const Position& pos, int symmetry) {
    if (symmetry < 0 || symmetry >= kSymmetries) throw py::value_error("no such symmetry");
    const Geometry& geometry = pos.geometry();
    py::array_t<std::int64_t> images(batch::action_count(geometry.size));
    for (int action = 0; action < images.size(); ++action) {
        const std::optional<Move> move = batch::to_move(geometry, action);
        images.mutable_at(action) =
            move ? batch::to_action(geometry, geometry.transformed(*move, symmetry)) : action;
    }
    return images;
}

}  // namespace

void bind_batch(py::module_& parent) {
    py::module_ module = parent.def_submodule("batch");
    module.attr("MAX_GAMES") = kMaxGames;
    module.attr("SYMMETRIES") = kSymmetries;
    py::class_<SharedGames>(module, "Games")
        .def(py::init(&make_games))
        .def("seed", &SharedGames::seed)
        .def("observe", &SharedGames::observe)
        .def("set", &SharedGames::set)
        .def("step", &SharedGames::step)
        .def("sample", &SharedGames::sample)
        .def("moves", &SharedGames::moves);
    module.def("observe", &observe);
    module.def("rewards", &rewards);
    module.def("move_of", &move_of);
    module.def("action_of", &action_of);
    module.def("permutation", &permutation);
}

}  // namespace bf::bindings
