#include "eval/evaluator.h"

#include <utility>

#include "eval/handmade.h"
#include "eval/network.h"

namespace bf {
namespace {

class NetworkEvaluator final : public Evaluator {
  public:
    NetworkEvaluator(Network network, int symmetry)
        : network_(std::move(network)),
          small_taps_(geometry_of(kSmallBoard), symmetry),
          large_taps_(geometry_of(kLargeBoard), symmetry) {}

    void judge(const Position& pos, Judgement& judgement) override {
        run_network(*network_, pos, pos.large() ? large_taps_ : small_taps_, features_,
                    activations_, judgement);
    }

  private:
    Features features_{};
    Activations activations_{};
    Network network_;
    Taps small_taps_;
    Taps large_taps_;
};

}  // namespace

std::unique_ptr<Evaluator> make_evaluator(const Network& network, int symmetry) {
    if (!network) return std::make_unique<HandmadeEvaluator>();
    return std::make_unique<NetworkEvaluator>(network, symmetry);
}

}  // namespace bf
