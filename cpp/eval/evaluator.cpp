#include "eval/evaluator.h"

#include <utility>

#include "eval/handmade.h"
#include "eval/network.h"

namespace bf {
namespace {

class NetworkEvaluator final : public Evaluator {
  public:
    explicit NetworkEvaluator(Network network) : network_(std::move(network)) {}

    void judge(const Position& pos, const Table& table, Judgement& judgement) override {
        const bool mixed = network_->league && table != kEvenTable;
        run_network(mixed ? *network_->league : *network_, pos, table, features_, activations_,
                    judgement);
    }

  private:
    Features features_{};
    Activations activations_;
    Network network_;
};

}  // namespace

std::unique_ptr<Evaluator> make_evaluator(const Network& network) {
    if (!network) return std::make_unique<HandmadeEvaluator>();
    return std::make_unique<NetworkEvaluator>(network);
}

}  // namespace bf
