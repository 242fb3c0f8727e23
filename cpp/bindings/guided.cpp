#include "search/guided.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "batch/encoding.h"
#include "bindings/question.h"
#include "eval/network_file.h"
#include "search/stopwatch.h"

namespace bf::bindings {
namespace {

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;

constexpr int kMostLeaves = 16384;  // Twice this many descents must fit Node::walkers.
constexpr std::size_t kSmallestTree = std::size_t{1} << 20;

Frontier make_frontier(const std::vector<Position>& positions) {
    static_cast<void>(one_variant(positions));
    Frontier frontier;
    MoveList scratch;
    for (const Position& pos : positions) frontier.add(pos, scratch);
    return frontier;
}

// The arrays of `Leaves`.
py::tuple frontier_arrays(const Frontier& frontier) {
    const Position& any = one_variant(frontier.positions);
    const auto count = std::ssize(frontier.positions);
    const py::ssize_t colors = any.colors();
    const py::ssize_t size = any.info().size;
    py::array_t<bool> planes({count, batch::kPlaneKinds * colors, size, size});
    py::array_t<std::uint8_t> hands({count, colors, py::ssize_t{kPieces}});
    py::array_t<std::int8_t> color(count);
    py::array_t<std::int8_t> side(count);
    py::array_t<std::int64_t> actions(std::ssize(frontier.moves));
    const batch::Layout layout(any.info(), false);
    const batch::Observation out{reinterpret_cast<std::uint8_t*>(planes.mutable_data()),
                                 hands.mutable_data(), nullptr};
    for (py::ssize_t leaf = 0; leaf < count; ++leaf) {
        const Position& pos = frontier.positions[leaf];
        batch::observe(pos, pos.turn(), false, out.row(layout, leaf));
        color.mutable_at(leaf) = static_cast<std::int8_t>(pos.turn());
        side.mutable_at(leaf) = static_cast<std::int8_t>(pos.side_to_move());
    }
    batch::to_actions(any.geometry(), frontier.moves, actions.mutable_data());
    return py::make_tuple(planes, hands, color, side, actions,
                          py::array_t<std::int64_t>(count + 1, frontier.offsets.data()));
}

py::tuple consult_network(const Frontier& frontier, const NetworkFile& network) {
    const Rules rules = one_variant(frontier.positions).rules();
    const VariantInfo& info = rules.info();
    const float sharpening = network.sharpening_for(rules.variant);
    Opinions found;
    Unlocked().run([&] { found = consult(network.weights, sharpening, frontier); });
    const auto count = std::ssize(frontier.positions);
    return py::make_tuple(Floats(std::ssize(found.logits), found.logits.data()),
                          Floats({count, py::ssize_t{info.sides}}, found.values.data()),
                          Floats({count, py::ssize_t{info.colors}}, found.scores.data()));
}

// Searches whose leaves are gathered together. Python lets one thread at a time use them.
class GuidedSearches {
  public:
    GuidedSearches(int count, std::size_t tree_bytes, std::size_t solver_bytes) : running_(count) {
        for (int i = 0; i < count; ++i) {
            searches_.push_back(
                std::make_unique<GuidedSearch>(std::max(tree_bytes, kSmallestTree), solver_bytes));
        }
    }

    void start(std::size_t index, const Question& question) {
        searches_.at(index)->start(question.pos, question.params, question.request);
        running_[index] = true;
        gathered_.clear();
        question_ = question;
        stopwatch_.emplace(question.params.cpu_clock != 0);
    }

    std::shared_ptr<Frontier> gather(int most) {
        if (most < 1 || most > kMostLeaves || !gathered_.empty()) {
            throw py::value_error("cannot gather that now");
        }
        // Python may keep a frontier, so each is new.
        const std::size_t moves = frontier_ ? frontier_->moves.size() : 0;
        frontier_ = std::make_shared<Frontier>();
        frontier_->positions.reserve(most);
        frontier_->moves.reserve(moves + moves / 4);
        const auto running = std::max(1, static_cast<int>(std::ranges::count(running_, true)));
        for (std::size_t i = 0; i < searches_.size() && std::ssize(*frontier_) < most; ++i) {
            if (!running_[i]) continue;
            searches_[i]->gather(std::max(1, most / running), *frontier_, scratch_);
            gathered_.push_back(i);
        }
        return frontier_;
    }

    // Returns the searches that this has finished.
    std::vector<std::size_t> absorb(const Floats& logits, const Floats& values,
                                    const Floats& scores, const Signal& signal) {
        if (gathered_.empty() || !stopwatch_ || !question_)
            throw py::value_error("nothing was gathered");
        const Stopwatch& stopwatch = *stopwatch_;
        const VariantInfo& info = question_->pos.info();
        const double seconds = question_->request.seconds;
        const auto count = std::ssize(*frontier_);
        if (logits.size() != std::ssize(frontier_->moves) || values.size() != count * info.sides ||
            (scores.size() != 0 && scores.size() != count * info.colors)) {
            throw py::value_error("the answers do not fit the leaves");
        }
        opinions_.logits.assign(logits.data(), logits.data() + logits.size());
        opinions_.values.assign(values.data(), values.data() + values.size());
        opinions_.scores.assign(scores.data(), scores.data() + scores.size());
        std::vector<std::size_t> finished;
        Unlocked unlocked;
        const auto out_of_time = [&](double share) {
            return signal.raised || unlocked.interrupted() ||
                   stopwatch.seconds() >= share * seconds;
        };
        unlocked.run([&] {
            for (const std::size_t i : std::exchange(gathered_, {})) {
                GuidedSearch& search = *searches_[i];
                search.absorb(*frontier_, opinions_, out_of_time);
                running_[i] = !(search.finished() || (search.ready() && out_of_time(1)));
                if (!running_[i]) finished.push_back(i);
            }
        });
        return finished;
    }

    [[nodiscard]] py::tuple report(std::size_t index) const {
        const GuidedSearch& search = *searches_.at(index);
        if (!search.ready() || !stopwatch_ || !question_)
            throw py::value_error("that search has no result");
        Report found = search.report();
        found.seconds = stopwatch_->seconds();
        question_->total(found);
        return to_python(search.position(), found);
    }

  private:
    std::vector<std::unique_ptr<GuidedSearch>> searches_;
    std::vector<bool> running_;
    std::vector<std::size_t> gathered_;
    // The latest question's time limit holds for all.
    std::optional<Question> question_;
    std::optional<Stopwatch> stopwatch_;
    std::shared_ptr<Frontier> frontier_;
    Opinions opinions_;
    MoveList scratch_;
};

}  // namespace

void bind_guided(py::module_& module) {
    module.attr("MOST_LEAVES") = kMostLeaves;
    py::class_<Frontier, std::shared_ptr<Frontier>>(module, "Frontier")
        .def(py::init(&make_frontier))
        .def("__len__", &Frontier::size)
        .def("arrays", &frontier_arrays)
        .def("consult", &consult_network);
    py::class_<GuidedSearches>(module, "GuidedSearches")
        .def(py::init<int, std::size_t, std::size_t>())
        .def("start", &GuidedSearches::start)
        .def("gather", &GuidedSearches::gather)
        .def("absorb", &GuidedSearches::absorb)
        .def("report", &GuidedSearches::report);
}

}  // namespace bf::bindings
