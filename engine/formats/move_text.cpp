#include "engine/formats/move_text.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "engine/formats/block_text.hpp"
#include "engine/formats/colour_text.hpp"
#include "engine/world/match.hpp"
#include "engine/world/material.hpp"

namespace scree {
namespace {

Move readMove(std::string_view line, Size size, Count& runsAllowed);

/// The words after a move's name.
class Arguments {
 public:
  Arguments(std::string_view words, std::string_view usage, Count& runsAllowed)
      : rest_(words), usage_(usage), runsAllowed_(runsAllowed) {}

  bool more() const { return !trimmed(rest_).empty(); }
  Count count() {
    const std::string_view word = take();
    const std::optional<Count> value = wholeNumber(word);
    if (!value) fail(quoted(word) + " is not a whole number in plain digits");
    return *value;
  }
  int number() {
    std::string_view before = rest_;
    const Count value = count();
    if (value > maxCount) throw InputError(quoted(takeWord(before)) + " is outside the world");
    return static_cast<int>(value);
  }
  Column column() { return Column(number()); }
  Height height() { return Height(number()); }
  Point point() { return {column(), height()}; }
  /// Gives `made` the material and the dye of "M" or "M:RRGGBB".
  template <class Made>
  void material(Made& made) {
    std::string_view colour = take();
    const bool dyed = colour.find(':') != std::string_view::npos;
    const std::string_view word = takeUntil(colour, ':');
    if (const Material* const named = materialNamed(lowerCase(word))) {
      made.material = named->cell;
      made.dye = dyed ? detail::parseDye(colour) : Dye::None;
      return;
    }
    std::vector<std::string> names;
    names.reserve(materials.size());
    for (const Material& known : materials) names.emplace_back(known.name);
    throw InputError("unknown material " + quoted(word) + "; use " + detail::alternatives(names));
  }
  Side side() {
    if (takeIf("left")) return Side::Left;
    if (takeIf("right")) return Side::Right;
    fail(quoted(take()) + " is neither left nor right");
  }
  int radius() {
    const Count value = count();
    if (value < 1) throw InputError("a blast's radius must be at least 1");
    return static_cast<int>(std::min(value, maxCount));
  }
  /// A shape with no area yet, of a material or of fire.
  Shape paint() {
    if (takeIf("fire")) return Shape::fireIn({});
    Shape shape;
    material(shape);
    shape.behind = takeIf("behind");
    return shape;
  }
  bool takeIf(std::string_view keyword) {
    std::string_view after = rest_;
    if (lowerCase(takeWord(after)) != keyword) return false;
    rest_ = after;
    return true;
  }
  Block block(const Rect& bounds) { return detail::decodeBlock(take(), bounds, runsAllowed_); }

  /// The words up to the next semicolon.
  Arguments takeClause() { return {takeUntil(rest_, ';'), usage_, runsAllowed_}; }

  /// The next clause, as a move with one of `names`. `whole` says what holds only those.
  Move takeMove(std::initializer_list<std::string_view> names, std::string_view whole, Size size) {
    const std::string_view clause = takeUntil(rest_, ';');
    const std::string name = lowerCase(Arguments(clause, usage_, runsAllowed_).take());
    if (std::ranges::count(names, name) == 0)
      throw InputError(fmt::format("{}, not {}", whole, scree::quoted(name)));
    return readMove(clause, size, runsAllowed_);
  }
  void finish() {
    if (more()) fail("unexpected " + quoted(take()));
  }

 private:
  std::string_view take() {
    if (!more()) fail("the move is incomplete");
    return takeWord(rest_);
  }
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}; the form is '{}'", cause, usage_));
  }

  std::string_view rest_;
  std::string_view usage_;
  Count& runsAllowed_;
};

/// The end of a pour: "of M [leaning SIDE]", or nothing for rock.
Move endPour(Pour pour, Arguments& in) {
  if (in.takeIf("of")) in.material(pour);
  if (in.takeIf("leaning")) pour.lean = in.side();
  return pour;
}

Move paintOf(Shape shape, decltype(Shape::area) area) {
  shape.area = std::move(area);
  return Paint{{std::move(shape)}};
}

Move readDrop(Point spout, Arguments& in) {
  Pour pour = Pour::at(spout);
  if (in.more() && !Arguments(in).takeIf("of")) pour.count = in.count();
  return endPour(pour, in);
}

Move readRain(Arguments& in, std::optional<Height> height) {
  Pour pour;
  pour.first = in.column();
  pour.last = in.column();
  pour.height = height ? *height : in.height();
  pour.count = in.count();
  pour.start = in.takeIf("from") ? in.column() : pour.first;
  return endPour(pour, in);
}

Move readStroke(Arguments& in, Size /*size*/) {
  const Shape shape = in.paint();
  Stroke stroke{in.number(), {in.point()}};
  while (in.more()) stroke.points.push_back(in.point());
  return paintOf(shape, std::move(stroke));
}

Move readCells(Arguments& in, Size size) {
  const Rect bounds{in.point(), in.point()};
  validate(Paint{{{Cell::Empty, bounds}}}, size);
  return Paint{{{Cell::Empty, bounds, Shared(in.block(bounds))}}};
}

Shape shapeOf(Move move) { return std::move(std::get<Paint>(move).shapes.front()); }

Move readEdit(Arguments& in, Size size) {
  Paint edit;
  while (in.more()) {
    edit.shapes.push_back(shapeOf(
        in.takeMove({"fill", "stroke", "flood", "blast", "cells", "flip"},
                    "an edit holds only fill, stroke, flood, blast, cells and flip", size)));
  }
  return edit;
}

Move readCatch(Arguments& in, Size size) {
  Handiwork work{in.number(), in.number(), {}};
  if (in.takeIf("rate")) work.pourRate = in.number();
  const Move act =
      in.takeMove({"left", "right", "torch", "bomb", "fill", "stroke", "flood", "blast"},
                  "the act of a catch is a stick, a shape or a blast", size);
  if (const auto* const stick = std::get_if<Stick>(&act)) {
    work.act = *stick;
  } else {
    work.act = shapeOf(act);
  }
  Paint caught{{shapeOf(in.takeMove({"cells"}, "a catch ends in cells", size))},
               Shared(std::move(work))};
  while (in.more()) {
    caught.shapes.push_back(shapeOf(in.takeMove(
        {"fill", "blast"}, "after its cells, a catch has only fires and blasts", size)));
  }
  return caught;
}

Tap readTap(Arguments in) {
  Tap tap;
  tap.start = tap.first = in.column();
  tap.last = in.column();
  tap.height = in.height();
  while (true) {
    if (in.takeIf("rate")) {
      tap.rate = static_cast<int>(std::min(in.count(), maxCount));
    } else if (in.takeIf("count")) {
      tap.count = in.count();
    } else if (in.takeIf("from")) {
      tap.start = in.column();
    } else if (in.takeIf("of")) {
      in.material(tap);
    } else if (in.takeIf("leaning")) {
      tap.lean = in.side();
    } else if (in.takeIf("off")) {
      tap.on = false;
    } else {
      in.finish();
      return tap;
    }
  }
}

Move readTaps(Arguments& in, Size /*size*/) {
  const Count rounds = in.takeIf("for") ? in.count() : maxCount;
  Taps taps;
  if (!in.takeIf("none")) {
    do {
      taps.push_back(readTap(in.takeClause()));
    } while (in.more());
  }
  return Pour::of(std::move(taps), rounds);
}

struct Form {
  std::string_view usage;
  Move (*read)(Arguments&, Size);
  std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

constexpr std::array<Form, 17> forms{{
    {"left H",
     [](Arguments& in, Size) -> Move {
       return Stick{Side::Left, in.height()};
     }},
    {"right H",
     [](Arguments& in, Size) -> Move {
       return Stick{Side::Right, in.height()};
     }},
    {"torch left|right H",
     [](Arguments& in, Size) -> Move {
       return Stick{.side = in.side(), .height = in.height(), .burning = true};
     }},
    {"bomb left|right H R",
     [](Arguments& in, Size) -> Move {
       return Stick{.side = in.side(), .height = in.height(), .blast = in.radius()};
     }},
    {"blast C H R",
     [](Arguments& in, Size) -> Move {
       const Point middle = in.point();
       return Paint{{Shape::blastAt(middle, in.radius())}};
     }},
    {"rock C [N]",
     [](Arguments& in, Size size) {
       return readDrop({in.column(), Height(size.height)}, in);
     }},
    {"drop C H [N]", [](Arguments& in, Size) { return readDrop(in.point(), in); }},
    {"rain C1 C2 N [from C]",
     [](Arguments& in, Size size) { return readRain(in, Height(size.height)); }},
    {"pour C1 C2 H N [from C]", [](Arguments& in, Size) { return readRain(in, std::nullopt); }},
    {"fill M C1 H1 C2 H2",
     [](Arguments& in, Size) -> Move {
       const Shape shape = in.paint();
       return paintOf(shape, Rect{in.point(), in.point()});
     }},
    {"stroke M SIZE C H [C H]...", readStroke},
    {"flood M C H",
     [](Arguments& in, Size) -> Move {
       const Shape shape = in.paint();
       return paintOf(shape, Flood{in.point()});
     }},
    {"flip C1 H1 C2 H2",
     [](Arguments& in, Size) -> Move {
       return Paint{{Shape::flipOf({in.point(), in.point()})}};
     }},
    {"edit SHAPE; SHAPE...", readEdit},
    {"taps [for ROUNDS] C1 C2 H [rate R] [count N] [from C] [of M] [off]; C1 C2 H...", readTaps},
    {"cells C1 H1 C2 H2 DATA", readCells},
    {"catch MOMENT MILLISECONDS [rate R] ACT; CELLS", readCatch},
}};

std::string textOf(Point point) {
  return fmt::format("{} {}", point.column.value, point.height.value);
}

std::string textOf(Cell material, Dye dye) {
  const std::string name(materialOf(material).name);
  return dye == Dye::None ? name : name + ':' + detail::formatDye(dye);
}

std::string textOf(const Shape& shape) {
  const std::string material =
      shape.fire ? "fire" : textOf(shape.material, shape.dye) + (shape.behind ? " behind" : "");
  return detail::match(
      shape.area,
      [&](const Rect& rect) {
        if (shape.block) {
          return fmt::format("cells {} {} {}", textOf(rect.low), textOf(rect.high),
                             detail::encodeBlock(*shape.block, rect));
        }
        if (shape.flip) return fmt::format("flip {} {}", textOf(rect.low), textOf(rect.high));
        if (shape.blast > 0) return fmt::format("blast {} {}", textOf(rect.low), shape.blast);
        return fmt::format("fill {} {} {}", material, textOf(rect.low), textOf(rect.high));
      },
      [&](const Flood& flood) { return fmt::format("flood {} {}", material, textOf(flood.seed)); },
      [&](const Stroke& stroke) {
        std::string text = fmt::format("stroke {} {}", material, stroke.size);
        for (const Point point : stroke.points) text += fmt::format(" {}", textOf(point));
        return text;
      });
}

std::string textOf(const Stick& stick, Size /*size*/) {
  const std::string flight =
      fmt::format("{} {}", stick.side == Side::Left ? "left" : "right", stick.height.value);
  if (stick.blast > 0) return fmt::format("bomb {} {}", flight, stick.blast);
  return stick.burning ? "torch " + flight : flight;
}

/// What a tap or a pour says only if it is not as usual.
template <class Source>
std::string endingOf(const Source& source) {
  std::string text;
  if (source.start != source.first) text += fmt::format(" from {}", source.start.value);
  if (source.material != Cell::Rock || source.dye != Dye::None)
    text += " of " + textOf(source.material, source.dye);
  return source.lean == Side::Left ? text : text + " leaning right";
}

std::string textOf(const Tap& tap) {
  std::string text = fmt::format("{} {} {}", tap.first.value, tap.last.value, tap.height.value);
  if (tap.rate != 1) text += fmt::format(" rate {}", tap.rate);
  if (tap.count != maxCount) text += fmt::format(" count {}", tap.count);
  text += endingOf(tap);
  return tap.on ? text : text + " off";
}

std::string textOf(const Taps& taps, Count rounds) {
  std::string text = rounds == maxCount ? "taps" : fmt::format("taps for {}", rounds);
  for (const Tap& tap : taps) text += (&tap == taps.data() ? " " : "; ") + textOf(tap);
  return taps.empty() ? text + " none" : text;
}

std::string textOf(const Pour& pour, Size size) {
  if (pour.taps) return textOf(*pour.taps, pour.count);
  const bool fromTop = pour.height == Height(size.height);
  const bool wide = pour.width() > 1;
  std::string text =
      wide ? fmt::format("{} {} {}", fromTop ? "rain" : "pour", pour.first.value, pour.last.value)
           : fmt::format("{} {}", fromTop ? "rock" : "drop", pour.first.value);
  if (!fromTop) text += fmt::format(" {}", pour.height.value);
  if (wide || pour.count != 1) text += fmt::format(" {}", pour.count);
  return text + endingOf(pour);
}

std::string textOf(const Paint& paint, Size size) {
  if (!paint.handiwork && paint.shapes.size() == 1) return textOf(paint.shapes.front());
  std::string text;
  if (paint.handiwork) {
    const Handiwork& work = *paint.handiwork;
    text = fmt::format("catch {} {}{} {}", work.moment, work.milliseconds,
                       work.pourRate > 0 ? fmt::format(" rate {}", work.pourRate) : "",
                       detail::match(
                           work.act, [&](const Stick& stick) { return textOf(stick, size); },
                           [](const Shape& shape) { return textOf(shape); }));
  }
  for (const Shape& shape : paint.shapes) text += (text.empty() ? "edit " : "; ") + textOf(shape);
  return text;
}

Move readMove(std::string_view line, Size size, Count& runsAllowed) {
  const std::string_view name = takeWord(line);
  const auto form = std::ranges::find(forms, lowerCase(name), &Form::name);
  if (form == forms.end()) {
    std::string known;
    for (const Form& other : forms)
      known += fmt::format("{}{}", known.empty() ? "" : ", ", other.name());
    throw InputError(fmt::format("unknown move {}; the moves are {}", scree::quoted(name), known));
  }
  Arguments arguments(line, form->usage, runsAllowed);
  Move move = form->read(arguments, size);
  arguments.finish();
  validate(move, size);
  return move;
}

}  // namespace

Move parseMove(std::string_view line, Size size) {
  Count runsAllowed = detail::maxBlockRuns;
  return readMove(line, size, runsAllowed);
}

std::vector<Move> parseMoves(const Passage& passage, Size size) {
  Count runsAllowed = detail::maxBlockRuns;
  std::vector<Move> moves;
  for (std::string_view rest = passage.text; !rest.empty();) {
    std::string_view line = takeUntil(rest, '\n');
    line = trimmed(takeUntil(line, '#'));
    if (!line.empty())
      moves.push_back(passage.at(line, [&] { return readMove(line, size, runsAllowed); }));
  }
  return moves;
}

std::string formatMove(const Move& move, Size size) {
  return std::visit([&](const auto& kind) { return textOf(kind, size); }, move);
}

std::string formatMoves(std::span<const Move> moves, Size size) {
  std::string text;
  for (const Move& move : moves) text += formatMove(move, size) + '\n';
  return text;
}

std::string movesKey(std::string_view key, std::span<const Move> moves, Size size) {
  return moves.empty() ? "" : fmt::format("{} = '''\n{}'''\n", key, formatMoves(moves, size));
}

}  // namespace scree
