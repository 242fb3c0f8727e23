// All placements of an orientation at once, by shift-and.
#pragma once

#include "movegen/growth.h"
#include "movegen/plane.h"

namespace bf::BF_KERNEL {

template <int kSize, int kStep>
inline constexpr int kOffset = kGrowth.steps[kStep].y * (kSize + 1) + kGrowth.steps[kStep].x;

// For each orientation, the origins at which all (kAll) or any of its squares lie in a set.
template <int kSize, bool kAll>
class Origins {
  public:
    using P = Plane<kSize>;

    BF_NOINLINE explicit Origins(const P& set) {
        const P words[3] = {set, set.word_down(), set.word_down().word_down()};
        unroll<kSteps>([&](auto step) BF_LAMBDA {
            constexpr int kWord = kOffset<kSize, step> / 64;
            constexpr int kBit = kOffset<kSize, step> % 64;
            if constexpr (kBit == 0) {
                shifted_[step] = words[kWord];
            } else {
                shifted_[step] = words[kWord] >> kBit | words[kWord + 1] << (64 - kBit);
            }
        });
        stems_[0] = set;
        unroll<kStems - 1>([&](auto i) BF_LAMBDA { stems_[i + 1] = grow<i + 1>(); });
    }

    template <int kOrientation>
    [[nodiscard]] BF_INLINE P of() const {
        if constexpr (kOrientation < kStems) {
            return stems_[kOrientation];
        } else {
            return grow<kOrientation>();
        }
    }

  private:
    template <int kOrientation>
    [[nodiscard]] BF_INLINE P grow() const {
        constexpr int kStem = kGrowth.stem[kOrientation];
        constexpr int kStep = kGrowth.step[kOrientation];
        return kAll ? stems_[kStem] & shifted_[kStep] : stems_[kStem] | shifted_[kStep];
    }

    P shifted_[kSteps];
    P stems_[kStems];
};

template <int kSize>
using Fits = Origins<kSize, true>;
template <int kSize>
using Touches = Origins<kSize, false>;

// Calls visit(piece) for the pieces from kFirst to kEnd that are in `hand`.
template <int kFirst = 0, int kEnd = kPieces, class Visit>
BF_INLINE void for_each_piece(PieceSet hand, Visit visit) {
    unroll<kEnd - kFirst>([&](auto i) BF_LAMBDA {
        if ((hand >> (kFirst + i) & 1) != 0) visit(std::integral_constant<int, kFirst + i>{});
    });
}

// Calls visit(orientation, legal origins) for each orientation of a piece.
template <int kPiece, int kSize, class Visit>
BF_INLINE void for_each_orientation(const Fits<kSize>& fits, const Touches<kSize>& touches,
                                    Visit visit) {
    constexpr int kFirst = kShapes.first[kPiece];
    unroll<kShapes.first[kPiece + 1] - kFirst>([&](auto i) BF_LAMBDA {
        constexpr int kOrientation = kFirst + i;
        visit(std::integral_constant<int, kOrientation>{},
              fits.template of<kOrientation>() & touches.template of<kOrientation>());
    });
}

// origins[piece] receives the origins of each piece in hand, all orientations merged.
template <int kSize>
BF_NOINLINE void merge_origins(const Fits<kSize>& fits, const Touches<kSize>& touches,
                               PieceSet hand, Plane<kSize>* origins) {
    using P = Plane<kSize>;
    for_each_piece(hand, [&](auto piece) BF_LAMBDA {
        P merged{};
        for_each_orientation<piece>(fits, touches,
                                    [&](int, const P& legal) BF_LAMBDA { merged |= legal; });
        origins[piece] = merged;
    });
}

// The squares that one move with a piece from kFirst to kEnd can cover. It also merges their
// origins.
template <int kFirst = 0, int kEnd = kPieces, int kSize>
BF_NOINLINE Plane<kSize> cover(const Fits<kSize>& fits, const Touches<kSize>& touches,
                               PieceSet hand, Plane<kSize>* origins) {
    using P = Plane<kSize>;
    constexpr int kUsedStems = std::min(kStems, kShapes.first[kEnd]);
    // Origins of the moves that contain each stem, and each step.
    P with_stem[kUsedStems];
    P with_step[kSteps];
    unroll<kUsedStems>([&](auto i) BF_LAMBDA { with_stem[i] = P{}; });
    unroll<kSteps>([&](auto i) BF_LAMBDA { with_step[i] = P{}; });
    const auto hand_down = [&](auto orientation, const P& legal) BF_LAMBDA {
        constexpr int kStem = kGrowth.stem[orientation];
        constexpr int kStep = kGrowth.step[orientation];
        with_stem[kStem] |= legal;
        with_step[kStep] |= legal;
    };
    for_each_piece<kFirst, kEnd>(hand, [&](auto piece) BF_LAMBDA {
        P merged{};
        for_each_orientation<piece>(fits, touches, [&](auto orientation, const P& legal) BF_LAMBDA {
            merged |= legal;
            if constexpr (orientation < kStems) {
                with_stem[orientation] |= legal;
            } else {
                hand_down(orientation, legal);
            }
        });
        origins[piece] = merged;
    });
    unroll<kUsedStems>([&](auto i) BF_LAMBDA {
        constexpr int kStem = kUsedStems - 1 - i;
        hand_down(std::integral_constant<int, kStem>{}, with_stem[kStem]);
    });
    // Bits that leave their word are collected, so that words move only twice.
    P carried[3] = {};
    unroll<kSteps>([&](auto step) BF_LAMBDA {
        constexpr int kWord = kOffset<kSize, step> / 64;
        constexpr int kBit = kOffset<kSize, step> % 64;
        carried[kWord] |= with_step[step] << kBit;
        if constexpr (kBit != 0) carried[kWord + 1] |= with_step[step] >> (64 - kBit);
    });
    return carried[0] | (carried[1] | carried[2].word_up()).word_up();
}

}  // namespace bf::BF_KERNEL
