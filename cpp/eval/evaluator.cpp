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
          small_taps_(taps_for(geometry_of(kSmallBoard), symmetry)),
          large_taps_(taps_for(geometry_of(kLargeBoard), symmetry)) {}

    Forecast forecast(const Position& pos) override {
        const View view(pos);
        const EvalKernel& kernel = eval_kernel(pos);
        kernel.extract(pos, view, features_);
        kernel.value(*network_, features_, pos.large() ? large_taps_ : small_taps_, activations_);
        return read_forecast(pos, view, features_, activations_);
    }

    Forecast forecast(const Position& pos, std::span<const Move> moves,
                      std::int32_t* logits) override {
        const Forecast result = forecast(pos);
        eval_kernel(pos).policy(*network_, features_, pos.geometry(), activations_, moves, logits);
        return result;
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
