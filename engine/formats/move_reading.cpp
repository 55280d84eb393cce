// Reading moves.
#include "engine/formats/move_text.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "engine/formats/block_text.hpp"
#include "engine/formats/colour_text.hpp"

namespace scree {
namespace {

/// What all the moves of one text are read against.
struct Reading {
  Size size;
  const MaterialTable& materials;
  Count runsAllowed = detail::maxBlockRuns;
  Count dyesAllowed = maxCells;
};

Move readMove(std::string_view line, Reading& reading);

/// The words after a move's name.
class Arguments {
 public:
  Arguments(std::string_view words, std::string_view usage, Reading& reading)
      : rest_(words), usage_(usage), reading_(reading) {}

  Size size() const { return reading_.size; }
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
  Rect rect() { return {point(), point()}; }
  /// Gives `made` the material and the dyes of "M" or "M:RRGGBB", and of any "@DATA" after that.
  template <class Made>
  void material(Made& made) {
    std::string_view list = take();
    const bool listed = list.find('@') != std::string_view::npos;
    std::string_view colour = takeUntil(list, '@');
    const bool dyed = colour.find(':') != std::string_view::npos;
    const std::string_view word = takeUntil(colour, ':');
    if (const Material* const named = reading_.materials.named(lowerCase(word))) {
      made.material = named->cell;
      made.dye = dyed ? detail::parseDye(colour) : Dye::None;
      made.dyes = listed ? detail::decodeDyes(list, reading_.dyesAllowed) : DyeList();
      return;
    }
    std::vector<std::string> names;
    names.reserve(reading_.materials.rows().size());
    for (const Material& known : reading_.materials.rows()) names.emplace_back(known.name);
    throw InputError("unknown material " + quoted(word) + "; use " + detail::alternatives(names));
  }
  Side side() {
    if (takeIf("left")) return Side::Left;
    if (takeIf("right")) return Side::Right;
    fail(quoted(take()) + " is neither left nor right");
  }
  Pieces pieces() {
    if (takeIf("tumble")) return Pieces::Tumble;
    if (takeIf("fall")) return Pieces::Fall;
    fail(quoted(take()) + " is neither tumble nor fall");
  }
  int radius() {
    const Count value = count();
    if (value < 1) throw InputError("a blast's radius must be at least 1");
    return static_cast<int>(std::min(value, maxCount));
  }
  int bite() { return static_cast<int>(std::min(count(), maxCount)); }
  /// A material or "fire", and then the area that `readArea()` gives.
  template <class ReadArea>
  Move paint(ReadArea readArea) {
    if (takeIf("fire")) return Paint{{Fire{readArea()}}};
    Shape shape;
    material(shape);
    shape.behind = takeIf("behind");
    shape.area = readArea();
    return Paint{{std::move(shape)}};
  }
  bool takeIf(std::string_view keyword) {
    std::string_view after = rest_;
    if (lowerCase(takeWord(after)) != keyword) return false;
    rest_ = after;
    return true;
  }
  Block block(const Rect& bounds) {
    return detail::decodeBlock(take(), bounds, reading_.runsAllowed);
  }

  /// The words up to the next semicolon.
  Arguments takeClause() { return {takeUntil(rest_, ';'), usage_, reading_}; }

  /// The next clause, as a move with one of `names`. `whole` says what holds only those.
  Move takeMove(std::initializer_list<std::string_view> names, std::string_view whole) {
    const std::string_view clause = takeUntil(rest_, ';');
    const std::string name = lowerCase(Arguments(clause, usage_, reading_).take());
    if (std::ranges::count(names, name) == 0)
      throw InputError(fmt::format("{}, not {}", whole, scree::quoted(name)));
    return readMove(clause, reading_);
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
  Reading& reading_;
};

/// The end of a pour: "of M [leaning SIDE]", or nothing for rock.
Move endPour(Pour pour, Arguments& in) {
  if (in.takeIf("of")) in.material(pour);
  if (in.takeIf("leaning")) pour.lean = in.side();
  return pour;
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

Move readStroke(Arguments& in, bool thin) {
  return in.paint([&] {
    Stroke stroke{thin ? 1 : in.number(), {in.point()}, thin};
    while (in.more()) stroke.points.push_back(in.point());
    return stroke;
  });
}

Move readCells(Arguments& in) {
  const Rect bounds = in.rect();
  validate(Paint{{{Cell::Empty, bounds}}}, in.size());
  return Paint{{Cells{bounds, Shared(in.block(bounds))}}};
}

AnyShape shapeOf(Move move) { return std::move(std::get<Paint>(move).shapes.front()); }

Move readEdit(Arguments& in) {
  Paint edit;
  while (in.more()) {
    edit.shapes.push_back(shapeOf(
        in.takeMove({"fill", "stroke", "line", "flood", "blast", "cells", "flip"},
                    "an edit holds only fill, stroke, line, flood, blast, cells and flip")));
  }
  return edit;
}

Move readCatch(Arguments& in) {
  Handiwork work{in.number(), in.number(), {}};
  if (in.takeIf("rate")) work.pourRate = in.number();
  if (in.takeIf("from")) work.from = in.count();
  const Move act =
      in.takeMove({"left", "right", "heavy", "torch", "bomb", "fill", "stroke", "flood", "blast"},
                  "the act of a catch is a stick, a shape or a blast");
  const auto take = [&](const auto& kind) {
    if constexpr (requires { work.act = kind; }) work.act = kind;
  };
  std::holds_alternative<Stick>(act) ? take(std::get<Stick>(act)) : std::visit(take, shapeOf(act));
  Catch caught{{{shapeOf(in.takeMove({"cells"}, "a catch ends in cells"))}},
               Shared(std::move(work))};
  while (in.more()) {
    caught.shapes.push_back(shapeOf(
        in.takeMove({"fill", "blast"}, "after its cells, a catch has only fires and blasts")));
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

Move readTaps(Arguments& in) {
  const Count rounds = in.takeIf("for") ? in.count() : maxCount;
  Taps taps;
  if (!in.takeIf("none")) {
    do {
      taps.push_back(readTap(in.takeClause()));
    } while (in.more());
  }
  return TapRun::of(std::move(taps), rounds);
}

struct Form {
  std::string_view usage;
  Move (*read)(Arguments&);
  std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

// clang-format off
constexpr std::array<Form, 21> forms{{
    {"left H", [](Arguments& in) -> Move { return Stick{Side::Left, in.height()}; }},
    {"right H", [](Arguments& in) -> Move { return Stick{Side::Right, in.height()}; }},
    {"heavy left|right H SIZE",
     [](Arguments& in) -> Move { return Stick{in.side(), in.height(), Stick::Heavy{in.bite()}}; }},
    {"torch left|right H",
     [](Arguments& in) -> Move { return Stick{in.side(), in.height(), Stick::Torch{}}; }},
    {"bomb left|right H R",
     [](Arguments& in) -> Move { return Stick{in.side(), in.height(), Stick::Bomb{in.radius()}}; }},
    {"blast C H R", [](Arguments& in) -> Move { return Paint{{Blast{in.point(), in.radius()}}}; }},
    {"rock C [N]", [](Arguments& in) { return readDrop({in.column(), Height(in.size().height)}, in); }},
    {"drop C H [N]", [](Arguments& in) { return readDrop(in.point(), in); }},
    {"rain C1 C2 N [from C]", [](Arguments& in) { return readRain(in, Height(in.size().height)); }},
    {"pour C1 C2 H N [from C]", [](Arguments& in) { return readRain(in, std::nullopt); }},
    {"fill M C1 H1 C2 H2", [](Arguments& in) { return in.paint([&] { return in.rect(); }); }},
    {"stroke M SIZE C H [C H]...", [](Arguments& in) { return readStroke(in, false); }},
    {"line M C H [C H]...", [](Arguments& in) { return readStroke(in, true); }},
    {"flood M C H", [](Arguments& in) { return in.paint([&] { return Flood{in.point()}; }); }},
    {"flip C1 H1 C2 H2", [](Arguments& in) -> Move { return Paint{{Flip{in.rect()}}}; }},
    {"edit SHAPE; SHAPE...", readEdit},
    {"taps [for ROUNDS] C1 C2 H [rate R] [count N] [from C] [of M] [off]; C1 C2 H...", readTaps},
    {"cells C1 H1 C2 H2 DATA", readCells},
    {"catch MOMENT MILLISECONDS [rate R] [from PART] ACT; CELLS", readCatch},
    {"rules FORMAT", [](Arguments& in) -> Move { return NewRules{in.number()}; }},
    {"pieces tumble|fall", [](Arguments& in) -> Move { return NewRules{.pieces = in.pieces()}; }},
}};
// clang-format on

Move readMove(std::string_view line, Reading& reading) {
  const std::string_view name = takeWord(line);
  const auto form = std::ranges::find(forms, lowerCase(name), &Form::name);
  if (form == forms.end()) {
    std::string known;
    for (const Form& other : forms)
      known += fmt::format("{}{}", known.empty() ? "" : ", ", other.name());
    throw InputError(fmt::format("unknown move {}; the moves are {}", scree::quoted(name), known));
  }
  Arguments arguments(line, form->usage, reading);
  Move move = form->read(arguments);
  arguments.finish();
  validate(move, reading.size, reading.materials);
  return move;
}

}  // namespace

Move parseMove(std::string_view line, Size size, const MaterialTable& materials) {
  Reading reading{size, materials};
  return readMove(line, reading);
}

std::vector<Move> parseMoves(const Passage& passage, Size size, const MaterialTable& materials) {
  Reading reading{size, materials};
  std::vector<Move> moves;
  for (std::string_view rest = passage.text; !rest.empty();) {
    std::string_view line = takeUntil(rest, '\n');
    line = trimmed(takeUntil(line, '#'));
    if (!line.empty()) moves.push_back(passage.at(line, [&] { return readMove(line, reading); }));
  }
  return moves;
}

}  // namespace scree
