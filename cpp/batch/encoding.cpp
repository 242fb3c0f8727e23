#include "batch/encoding.h"

#include <algorithm>

#include "batch/kernel.h"
#include "movegen/moves.h"
#include "rules/scoring.h"

namespace bf::batch {
namespace {

using OnBoard = std::array<Bitboard, kOrientations>;

OnBoard on_board(int size) noexcept {
    OnBoard origins{};
    for (int action = 0; action < action_count(size); ++action) {
        if (const auto move = to_move(geometry_of(size), action)) {
            origins[move->orientation()].set(Cell(action % (size * size)));
        }
    }
    return origins;
}

// Made when the library loads, so that a fork cannot catch them half made.
const OnBoard kOnSmallBoard = on_board(kSmallBoard);
const OnBoard kOnLargeBoard = on_board(kLargeBoard);

}  // namespace

int to_action(const Geometry& geometry, Move move) {
    const Point origin = geometry.point(move.origin());
    return (move.orientation() * geometry.size + origin.y) * geometry.size + origin.x;
}

void to_actions(const Geometry& geometry, std::span<const Move> moves, std::int64_t* actions) {
    std::array<std::int16_t, kCells> squares{};
    std::int16_t count = 0;
    geometry.squares.for_each([&](Cell cell) { squares[cell] = count++; });
    for (const Move move : moves) *actions++ = move.orientation() * count + squares[move.origin()];
}

std::optional<Move> to_move(const Geometry& geometry, std::int64_t action) {
    const int size = geometry.size;
    if (action < 0 || action >= action_count(size)) return std::nullopt;
    const auto number = static_cast<int>(action);
    return geometry.move(number / size / size, {number % size, number / size % size});
}

Layout::Layout(const VariantInfo& variant, bool packed_masks)
    : planes(std::size_t{kPlaneKinds} * variant.colors * variant.size * variant.size),
      hands(std::size_t{kPieces} * variant.colors),
      mask(packed_masks ? (action_count(variant.size) + 7) / 8 : action_count(variant.size)),
      packed(packed_masks) {}

void observe(const Position& pos, Color viewer, bool packed, Observation out) {
    const BatchKernels& kernels = BF_ACTIVE_KERNEL(kBatchKernels);
    const BatchKernel& kernel = pos.large() ? kernels.large : kernels.small;
    const std::ptrdiff_t size = pos.geometry().size;
    const std::ptrdiff_t kind = pos.colors() * size * size;
    Color color = viewer;
    for (int i = 0; i < pos.colors(); ++i, color = pos.next(color)) {
        std::uint8_t* planes = out.planes + i * size * size;
        kernel.plane(pos.cells(color), planes);
        kernel.plane(pos.free(color), planes + kind);
        kernel.plane(pos.anchors(color), planes + 2 * kind);
        const PieceSet hand = pos.hand(color);
        const PieceSet doubles = pos.doubles(color);
        for (Piece piece{}; piece < kPieces; ++piece) {
            *out.hands++ = static_cast<std::uint8_t>((hand >> piece & 1) + (doubles >> piece & 1));
        }
    }
    if (out.mask == nullptr) return;
    Mover moving = mover(pos, viewer);
    if (viewer != pos.turn()) moving.hand = 0;
    const OnBoard& origins = pos.large() ? kOnLargeBoard : kOnSmallBoard;
    (packed ? kernel.packed_mask : kernel.dense_mask)(moving, origins.data(), out.mask);
}

PerSide<float> rewards(Reward kind, const PerColor<int>& scores_before, const Position& pos) {
    const VariantInfo& variant = pos.info();
    PerSide<float> earned{};
    if (kind == Reward::kScore) {
        const PerSide<int> before = side_totals(variant, scores_before);
        const PerSide<int> now = side_totals(variant, scores(pos));
        for (Side side{}; side < variant.sides; ++side) {
            earned[side] = static_cast<float>(now[side] - before[side]);
        }
    } else if (pos.over()) {
        const PerSide<bool> won = leaders(variant, scores(pos));
        const bool drawn = variant.sides > 1 && std::ranges::count(won, true) == variant.sides;
        for (Side side{}; side < variant.sides && !drawn; ++side) {
            earned[side] = won[side] ? 1.0F : -1.0F;
        }
    }
    return earned;
}

}  // namespace bf::batch
