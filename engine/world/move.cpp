#include "engine/world/move.hpp"

#include <string>

#include "engine/world/error.hpp"
#include "engine/world/match.hpp"

namespace scree {
namespace {

void require(bool holds, const char* cause) {
  if (!holds) throw InputError(cause);
}

void checkWithin(const char* what, int value, int highest) {
  if (value >= 1 && value <= highest) return;
  throw InputError(std::string(what) + " " + std::to_string(value) +
                   " is outside the world, whose " + what + "s run from 1 to " +
                   std::to_string(highest));
}

void checkRadius(int radius) {
  require(radius >= 1 && radius <= maxSide, "a blast's radius runs from 1 to the limit of 32,768");
}

template <class Made>
void checkDye(const Made& made) {
  require((made.dye == Dye::None && made.dyes.empty()) || isSolid(made.material),
          "only a solid can have a colour");
}

/// Checks each kind of move, and each of their parts, against one world.
class Validator {
 public:
  Validator(Size size, const MaterialTable& materials) : size_(size), materials_(materials) {}

  template <class... Kinds>
  void check(const std::variant<Kinds...>& any) const {
    std::visit([this](const auto& kind) { this->check(kind); }, any);
  }

 private:
  void check(Point point) const {
    checkWithin("column", point.column.value, size_.width);
    checkWithin("height", point.height.value, size_.height);
  }
  void check(const Rect& rect) const {
    check(rect.low);
    check(rect.high);
    require(rect.width() >= 1, "the first column must not be right of the second");
    require(rect.height() >= 1, "the first height must not be above the second");
  }
  void check(const Stroke& stroke) const {
    if (stroke.size < 1 || stroke.size > maxBrushSize)
      throw InputError("a brush's size runs from 1 to the limit of " +
                       std::to_string(maxBrushSize));
    require(!stroke.thin || stroke.size == 1, "a line is one cell thick");
    require(!stroke.points.empty(), "a stroke needs at least one point");
    for (const Point point : stroke.points) check(point);
  }
  void check(const Flood& flood) const { check(flood.seed); }

  void check(const Stick& stick) const {
    checkWithin("height", stick.height.value, size_.height);
    if (const auto* const bomb = std::get_if<Stick::Bomb>(&stick.kind)) checkRadius(bomb->radius);
    require(stick.biteSize() >= 1 && stick.biteSize() <= maxBite,
            "a heavy stick's size runs from 1 to the limit of 512");
  }

  template <class Source>
  void checkSource(const Source& source) const {
    check(Rect{{source.first, source.height}, {source.last, source.height}});
    require(source.start >= source.first && source.start <= source.last,
            "the column after 'from' must lie between the first and the last");
    require(materials_.has(source.material) && canBePoured(source.material),
            "only grains and liquids, such as rock and water, can be poured");
    checkDye(source);
    require(source.lean == Side::Left || isLiquid(source.material), "only a liquid can lean");
    require(source.count <= maxCount, "the count is past the limit of 1,000,000,000");
  }
  void check(const Pour& pour) const {
    checkSource(pour);
    require(pour.count >= 1, "a count must be at least 1");
  }
  void check(const TapRun& run) const {
    require(run.rounds <= maxCount, "the count is past the limit of 1,000,000,000");
    require(run.rounds >= 1, "a count must be at least 1");
    require(static_cast<bool>(run.taps),
            "a run of taps needs a list of them, if only an empty one");
    for (const Tap& tap : *run.taps) {
      checkSource(tap);
      require(tap.count >= 0, "a tap's count must not be negative");
      require(tap.rate >= 1 && tap.rate <= maxTapRate,
              "a tap's rate runs from 1 to the limit of 100,000");
    }
  }

  void check(const Shape& shape) const {
    require(materials_.has(shape.material), "the level has no such material");
    check(shape.area);
    checkDye(shape);
  }
  void check(const Fire& fire) const { check(fire.area); }
  void check(const Blast& blast) const {
    check(blast.middle);
    checkRadius(blast.radius);
  }
  void check(const Flip& flip) const { check(flip.rect); }
  void check(const Cells& cells) const {
    const Rect& bounds = cells.bounds;
    check(bounds);
    require(cells.block && cells.block->newGrains >= 0 && cells.block->newGrains <= maxCount,
            "the cells are damaged");
    const std::vector<Block::Run>& runs = cells.block->runs;
    const std::vector<Block::Speed>& speeds = cells.block->speeds;
    const auto isTooFast = [](const Block::Speed& speed) {
      return std::min({speed.across, speed.up, speed.spin}) < -Block::Speed::most ||
             std::max({speed.across, speed.up, speed.spin}) > Block::Speed::most;
    };
    require(speeds.size() <= runs.size() && std::ranges::none_of(speeds, isTooFast),
            "the cells are damaged");
    if (const std::optional<Blow>& blow = cells.block->blow) {
      check(Rect{blow->at, blow->at});
      require(std::abs(blow->onward) == 1 && blow->size >= 1 && blow->size <= maxBrushSize,
              "the cells are damaged");
    }
    Point next = bounds.low;
    for (const Block::Run& run : runs) {
      const bool inOrder = run.first.height > next.height ||
                           (run.first.height == next.height && run.first.column >= next.column);
      require(inOrder && bounds.contains(run.first) && run.length >= 1 &&
                  run.length <= bounds.high.column - run.first.column + 1,
              "the cells do not fit their rectangle");
      const Cell material = run.contents.material;
      require(materials_.has(material) && (isSolid(material) || run.contents.dye == Dye::None) &&
                  run.piece >= 0 &&
                  run.piece <= (isRigid(material)       ? std::ssize(runs)
                                : canBePoured(material) ? std::ssize(speeds)
                                                        : 0),
              "the cells are damaged");
      next = run.first.moved(run.length, 0);
    }
  }

  static void check(const NewRules& rules) {
    require(rules.format == newestRules, "the only rules that a world can change to are 3");
  }

  void check(const Paint& paint) const {
    require(!paint.shapes.empty(), "an edit needs at least one shape");
    for (const AnyShape& shape : paint.shapes) check(shape);
  }
  void check(const Catch& caught) const {
    check(static_cast<const Paint&>(caught));
    const auto burnsOrBlasts = [](const AnyShape& shape) {
      return std::holds_alternative<Fire>(shape) || std::holds_alternative<Blast>(shape);
    };
    require(std::holds_alternative<Cells>(caught.shapes.front()) &&
                std::all_of(caught.shapes.begin() + 1, caught.shapes.end(), burnsOrBlasts),
            "a catch has one set of cells, and after that only fires and blasts");
    require(static_cast<bool>(caught.handiwork), "a catch needs its act");
    const Handiwork& work = *caught.handiwork;
    require(work.moment >= 0 && work.moment <= 1000, "the moment of a catch runs from 0 to 1000");
    require(work.milliseconds >= 0 && work.pourRate >= 0 && work.from.value_or(0) >= 0,
            "the time, rate and start of a catch must not be negative");
    check(work.act);
    const auto* const shape = std::get_if<Shape>(&work.act);
    require(shape == nullptr || shape->dyes.empty(), "the act of a catch has one colour");
    require(
        work.pourRate == 0 || (shape != nullptr && std::holds_alternative<Stroke>(shape->area) &&
                               canBePoured(shape->material)),
        "only a stroke of grains or liquid can have a rate");
  }

  Size size_;
  const MaterialTable& materials_;
};

}  // namespace

Count partsOf(const Move& move) {
  return detail::match(
      move, [](const Stick&) { return Count{1}; }, [](const Pour& pour) { return pour.count; },
      [](const TapRun& run) { return run.rounds; }, [](const NewRules&) { return Count{1}; },
      [](const Paint& paint) { return Count{std::ssize(paint.shapes)}; });
}

void validate(const Move& move, Size size, const MaterialTable& materials) {
  Validator(size, materials).check(move);
}

Move detail::headOf(Move move, Count parts) {
  match(
      move, [](Stick&) {}, [](NewRules&) {}, [&](Pour& pour) { pour.count = parts; },
      [&](TapRun& run) { run.rounds = parts; },
      [&](Paint& paint) { paint.shapes.resize(static_cast<std::size_t>(parts)); });
  return move;
}

}  // namespace scree
