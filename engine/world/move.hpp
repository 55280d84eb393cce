// Everything that can be done to a world.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "engine/world/shape.hpp"
#include "engine/world/stick.hpp"

namespace scree {

/// The lean of the drop that comes `drops` after one that leans to `side`.
constexpr Side leanAfter(Side side, Count drops) { return drops % 2 == 0 ? side : opposite(side); }

/// A source that stays in the world. In each round it gives `rate` grains, from its open columns by
/// turns. While all are taken it is blocked, and keeps its count.
struct Tap {
  Column first;
  Column last;
  /// The column whose turn is next.
  Column start;
  Height height;
  int rate = 1;
  /// What it has left to give. At `maxCount`, it never runs out.
  Count count = maxCount;
  Cell material = defaultGrain;
  bool on = true;
  /// The side that its next drop leans to. For grains it stays left.
  Side lean = Side::Left;
  /// Of its grains.
  Dye dye = Dye::None;
  /// Of its next grains, one by one.
  DyeList dyes{};

  bool operator==(const Tap&) const = default;
  int width() const { return last - first + 1; }
  Rect mouth() const { return {{first, height}, {last, height}}; }
  /// What it would give in the next round, if it were not blocked.
  Count due() const { return on ? std::min<Count>(rate, count) : 0; }
  Dye nextDye() const { return dyes.at(0, dye); }
  void useUp(Count grains) {
    if (count != maxCount) count -= grains;
    dyes.dropFirst(grains);
  }
  /// Notes that it has given `grains`, the last of them in `column`.
  void gave(Count grains, Column column) {
    useUp(grains);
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
  Cell material = defaultGrain;
  /// The side that the first drop of a liquid leans to. For grains it stays left.
  Side lean = Side::Left;
  /// Of its grains.
  Dye dye = Dye::None;
  /// Of its first grains, one by one, whether or not they are blocked.
  DyeList dyes{};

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
  Dye dyeOf(Count rock) const { return dyes.at(rock, dye); }
  /// The rocks numbered from `begin` up to, but without, `end`.
  Pour slice(Count begin, Count end) const {
    Pour part = *this;
    part.start = source(begin).column;
    part.count = end - begin;
    part.dyes.dropFirst(begin);
    if (isLiquid(material)) part.lean = leanAfter(lean, begin);
    return part;
  }
};

/// Taps that run together, each round in their order. It ends early with a round that gives
/// nothing.
struct TapRun {
  Shared<Taps> taps;
  Count rounds = maxCount;

  static TapRun of(Taps taps, Count rounds = maxCount) { return {Shared(std::move(taps)), rounds}; }
  bool operator==(const TapRun&) const = default;
};

/// Shapes painted in order, after which the world settles once.
struct Paint {
  std::vector<AnyShape> shapes;
  bool operator==(const Paint&) const = default;
};

/// What a player did to a moving world, and when. It is for playback, and changes no result.
struct Handiwork {
  /// How far the settling before it had come, in thousandths.
  int moment = 1000;
  int milliseconds = 0;
  std::variant<Stick, Shape, Fire, Blast> act;
  /// Grains a second, if the act is the stroke of a pour as wide as its brush.
  int pourRate = 0;
  /// If it began while the pour or taps before it went on: how many of their parts were done.
  std::optional<Count> from{};

  bool operator==(const Handiwork&) const = default;
};

/// An act on a moving world, kept as its outcome. The first shape is `Cells`, the world as the
/// player left it, and any others are the fires and blasts that were under way.
struct Catch : Paint {
  Shared<Handiwork> handiwork;
  bool operator==(const Catch&) const = default;
};

/// From here on, the world plays by the rules of a later level format, or its pieces land in
/// another way. The whole world then settles.
struct NewRules {
  int format = newestRules;
  /// If absent, a world that has that format already keeps its own way.
  std::optional<Pieces> pieces{};
  bool operator==(const NewRules&) const = default;
  /// The table that a world has after it, if it had `before`.
  const MaterialTable& after(const MaterialTable& before) const {
    if (pieces) return before.under(format, *pieces);
    return before.format() < format ? before.under(format) : before;
  }
  const MaterialTable& after(const MaterialTable&& before) const = delete;
};

using Move = std::variant<Stick, Pour, TapRun, Paint, Catch, NewRules>;

/// Null unless `move` runs taps.
inline const Taps* tapsOf(const Move* move) {
  const TapRun* const run = std::get_if<TapRun>(move);
  return run != nullptr ? &*run->taps : nullptr;
}

/// The rocks of a pour, the rounds of taps, the shapes of a paint, or 1.
Count partsOf(const Move& move);

/// Throws InputError, with the cause, unless `move` can be played in such a world.
void validate(const Move& move, Size size, const MaterialTable& materials = builtInMaterials());

namespace detail {

/// The shapes of a paint or a catch; null for any other move, and if `move` is null.
template <class MaybeConstMove>
auto* shapesOf(MaybeConstMove* move) {
  if (auto* const caught = std::get_if<Catch>(move)) return &caught->shapes;
  auto* const paint = std::get_if<Paint>(move);
  return paint != nullptr ? &paint->shapes : nullptr;
}

/// Whether `move` begins by putting down a block of cells.
inline bool setsCells(const Move* move) {
  const std::vector<AnyShape>* const shapes = shapesOf(move);
  return shapes != nullptr && std::holds_alternative<Cells>(shapes->front());
}

/// `move` with only its first `parts`.
Move headOf(Move move, Count parts);

}  // namespace detail
}  // namespace scree
