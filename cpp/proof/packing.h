// What one colour gains if it is left alone.
#pragma once

#include <limits>

#include "proof/effort.h"
#include "proof/options.h"

namespace bf::proof {

template <int kWords>
class Packer {
  public:
    using Own = Options<kWords>;

    Packer(OptionStack<kWords>& stack, BoundsTable& table, Effort& effort)
        : stack_(stack), table_(table), effort_(effort) {}

    // A lower bound of at least `need`, or else an upper bound below it.
    int reaches(const Own& own, int need) {
        if (own.legal == 0 || need <= 0) return 0;
        if (own.most < need) return own.most;
        Bounds bounds = table_.recall(own.key);
        if (bounds.settles(need)) return bounds.answer(need);

        const std::uint32_t base = stack_.height();
        Own rest = stack_.largest_first(own);
        const std::uint32_t sorted = stack_.height();
        int best = 0;
        for (int i = 0; i < own.legal && best < need && !stopped(); ++i) {
            // Any packing with this move could begin with it, so later tries go without it. The
            // single square comes last here, and so keeps its bonus.
            const Spot<kWords>& move = stack_.spot(rest, 0);
            ++rest.first;
            --rest.count;
            effort_.spend(rest.count);
            int gain = stack_.gain(own, move);
            if (gain < need) gain += reaches(stack_.after(rest, move), need - gain);
            stack_.release(sorted);
            best = std::max(best, gain);
        }
        stack_.release(base);
        if (best < need && stopped()) return -kUnbounded;
        bounds.learn(best, need);
        table_.store(bounds);
        return best;
    }

    int exactly(const Own& own) {
        int gain = 0;
        for (int found = 0; (found = reaches(own, gain + 1)) > gain;) gain = found;
        return gain;
    }

    // A lower bound. A good packing is soon found, but to show that none is better can take long.
    int at_least(const Own& own) {
        if (own.legal == 0) return 0;
        if (const Bounds known = table_.recall(own.key); known.sampled) return known.lower;
        last_node_ = effort_.nodes() + kSampleNodes;
        const int gain = exactly(own);
        last_node_ = kNever;
        Bounds bounds = table_.recall(own.key);
        bounds.lower = static_cast<std::int16_t>(std::max<int>(bounds.lower, gain));
        bounds.sampled = true;
        table_.store(bounds);
        return bounds.lower;
    }

  private:
    static constexpr std::uint64_t kSampleNodes = 50;
    static constexpr std::uint64_t kNever = std::numeric_limits<std::uint64_t>::max();

    [[nodiscard]] bool stopped() const {
        return effort_.given_up() || effort_.nodes() >= last_node_;
    }

    OptionStack<kWords>& stack_;
    BoundsTable& table_;
    Effort& effort_;
    std::uint64_t last_node_ = kNever;
};

}  // namespace bf::proof
