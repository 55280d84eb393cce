// Everything that can be done to a world.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "engine/world/shape.hpp"

namespace scree {

enum class Side : std::uint8_t { Left, Right };

constexpr Side opposite(Side side) { return side == Side::Left ? Side::Right : Side::Left; }
/// The lean of the drop that comes `drops` after one that leans to `side`.
constexpr Side leanAfter(Side side, Count drops) { return drops % 2 == 0 ? side : opposite(side); }
/// -1 or 1 columns.
constexpr int stepTo(Side side) { return side == Side::Left ? -1 : 1; }

struct Stick {
  Side side = Side::Left;
  Height height;
  /// Whether it is a torch.
  bool burning = false;
  /// A bomb's radius, or 0.
  int blast = 0;

  bool plain() const { return !burning && blast == 0; }
  bool operator==(const Stick&) const = default;
};

/// A source that stays in the world. In each round it gives `rate` grains, from its open columns by
/// turns. While all are taken it is blocked, and keeps its count.
struct Tap {
  Column first;
  Column last;
  /// The column whose turn is next.
  Column start;
  Height height;
  int rate = 1;
  /// What it has left to give. At the limit, it never runs out.
  Count count = maxCount;
  Cell material = Cell::Rock;
  bool on = true;
  /// Of its next drop. For grains it stays left.
  Side lean = Side::Left;
  /// Of its grains.
  Dye dye = Dye::None;

  bool operator==(const Tap&) const = default;
  int width() const { return last - first + 1; }
  Rect mouth() const { return {{first, height}, {last, height}}; }
  /// What it would give in the next round, if it were not blocked.
  Count due() const { return on ? std::min<Count>(rate, count) : 0; }
  /// Notes that it has given `grains`, the last of them in `column`.
  void gave(Count grains, Column column) {
    if (count != maxCount) count -= grains;
    start = column == last ? first : column + 1;
    if (isLiquid(material)) lean = leanAfter(lean, grains);
  }
};

using Taps = std::vector<Tap>;
inline constexpr int maxTapRate = 100'000;

/// `count` rocks that appear at `height`, in the columns from `first` to `last` by turns, beginning
/// at `start`. The moves `rock`, `drop`, `rain` and `pour` are all of this kind.
struct Pour {
  Column first;
  Column last;
  Column start;
  Height height;
  Count count = 1;
  /// Any grain or liquid.
  Cell material = Cell::Rock;
  /// If set, the move is `count` rounds of these taps in their order, and the other fields are
  /// unused. It ends early with a round that gives nothing.
  Shared<Taps> taps{};
  /// Of the first drop of a liquid. For grains it stays left.
  Side lean = Side::Left;
  /// Of its grains.
  Dye dye = Dye::None;

  static Pour of(Taps taps, Count rounds = maxCount) {
    return {
        .first{}, .last{}, .start{}, .height{}, .count = rounds, .taps = Shared(std::move(taps))};
  }
  static Pour at(Point spout, Count count = 1) {
    return {spout.column, spout.column, spout.column, spout.height, count};
  }
  static Pour across(Column first, Column last, Height height, Count count) {
    return {first, last, first, height, count};
  }

  bool operator==(const Pour&) const = default;
  int width() const { return last - first + 1; }
  /// Where rock number `rock`, from 0, appears.
  Point source(Count rock) const {
    return {first + static_cast<int>((start - first + rock) % width()), height};
  }
  /// The rocks numbered from `begin` up to, but without, `end`. What taps have left depends on the
  /// world, so a slice of their rounds must begin at 0.
  Pour slice(Count begin, Count end) const {
    return {first,
            last,
            source(begin).column,
            height,
            end - begin,
            material,
            taps,
            isLiquid(material) ? leanAfter(lean, begin) : lean,
            dye};
  }
};

/// What a player did to a moving world, and when. It is for playback, and changes no result.
struct Handiwork {
  /// How far the settling before it had come, in thousandths.
  int moment = 1000;
  int milliseconds = 0;
  std::variant<Stick, Shape> act;
  /// Grains a second, if the act is the stroke of a pour as wide as its brush.
  int pourRate = 0;

  bool operator==(const Handiwork&) const = default;
};

/// Shapes painted in order, after which the world settles once.
struct Paint {
  std::vector<Shape> shapes;
  /// Set on a *catch*. Its first shape is a block, the world as the player left it, and any others
  /// are the fires and blasts that were under way.
  Shared<Handiwork> handiwork{};

  bool operator==(const Paint&) const = default;
};

using Move = std::variant<Stick, Pour, Paint>;

/// Null unless `move` runs taps.
inline const Taps* tapsOf(const Move* move) {
  const Pour* const pour = std::get_if<Pour>(move);
  return pour != nullptr && pour->taps ? &*pour->taps : nullptr;
}

/// The rocks of a pour, the rounds of taps, the shapes of a paint, or 1.
Count partsOf(const Move& move);

/// Throws InputError, with the cause, unless `move` can be played in a world of this size.
void validate(const Move& move, Size size);

}  // namespace scree
