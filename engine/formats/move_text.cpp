#include "engine/formats/move_text.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "engine/world/match.hpp"
#include "engine/world/material.hpp"

namespace scree {
namespace {

/// The words after a move's name.
class Arguments {
 public:
  Arguments(std::string_view words, std::string_view usage) : rest_(words), usage_(usage) {}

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
  Cell material() {
    const std::string_view word = take();
    if (const Material* const named = materialNamed(lowerCase(word))) return named->cell;
    std::vector<std::string> names;
    names.reserve(materials.size());
    for (const Material& known : materials) names.emplace_back(known.name);
    throw InputError("unknown material " + quoted(word) + "; use " + detail::alternatives(names));
  }
  /// The end of a pour: "of M", or nothing for rock.
  Cell grain() { return takeIf("of") ? material() : Cell::Rock; }
  bool takeIf(std::string_view keyword) {
    std::string_view after = rest_;
    if (lowerCase(takeWord(after)) != keyword) return false;
    rest_ = after;
    return true;
  }
  std::string_view takeRest() { return std::exchange(rest_, {}); }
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
};

Move readDrop(Point spout, Arguments& in) {
  Pour pour = Pour::at(spout);
  if (in.more() && !Arguments(in).takeIf("of")) pour.count = in.count();
  pour.material = in.grain();
  return pour;
}

Move readRain(Arguments& in, std::optional<Height> height) {
  Pour pour;
  pour.first = in.column();
  pour.last = in.column();
  pour.height = height ? *height : in.height();
  pour.count = in.count();
  pour.start = in.takeIf("from") ? in.column() : pour.first;
  pour.material = in.grain();
  return pour;
}

Move readStroke(Arguments& in, Size /*size*/) {
  const Cell material = in.material();
  Stroke stroke{in.number(), {in.point()}};
  while (in.more()) stroke.points.push_back(in.point());
  return Paint{{{material, std::move(stroke)}}};
}

Move readEdit(Arguments& in, Size size) {
  Paint edit;
  for (std::string_view rest = in.takeRest(); !trimmed(rest).empty();) {
    const std::string_view part = takeUntil(rest, ';');
    std::string_view words = part;
    const std::string name = lowerCase(takeWord(words));
    if (name != "fill" && name != "stroke" && name != "flood") {
      throw InputError("an edit holds only fill, stroke and flood, not " + quoted(name));
    }
    edit.shapes.push_back(std::get<Paint>(parseMove(part, size)).shapes.front());
  }
  return edit;
}

struct Form {
  std::string_view usage;
  Move (*read)(Arguments&, Size);
  std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

constexpr std::array<Form, 10> forms{{
    {"left H",
     [](Arguments& in, Size) -> Move {
       return Stick{Side::Left, in.height()};
     }},
    {"right H",
     [](Arguments& in, Size) -> Move {
       return Stick{Side::Right, in.height()};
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
       return Paint{{{in.material(), Rect{in.point(), in.point()}}}};
     }},
    {"stroke M SIZE C H [C H]...", readStroke},
    {"flood M C H",
     [](Arguments& in, Size) -> Move {
       return Paint{{{in.material(), Flood{in.point()}}}};
     }},
    {"edit SHAPE; SHAPE...", readEdit},
}};

std::string textOf(Point point) {
  return fmt::format("{} {}", point.column.value, point.height.value);
}

std::string textOf(const Shape& shape) {
  const std::string_view material = materialOf(shape.material).name;
  return detail::match(
      shape.area,
      [&](const Rect& rect) {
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
  return fmt::format("{} {}", stick.side == Side::Left ? "left" : "right", stick.height.value);
}

std::string textOf(const Pour& pour, Size size) {
  const bool fromTop = pour.height == Height(size.height);
  const bool wide = pour.width() > 1;
  std::string text =
      wide ? fmt::format("{} {} {}", fromTop ? "rain" : "pour", pour.first.value, pour.last.value)
           : fmt::format("{} {}", fromTop ? "rock" : "drop", pour.first.value);
  if (!fromTop) text += fmt::format(" {}", pour.height.value);
  if (wide || pour.count != 1) text += fmt::format(" {}", pour.count);
  if (pour.start != pour.first) text += fmt::format(" from {}", pour.start.value);
  if (pour.material != Cell::Rock) text += fmt::format(" of {}", materialOf(pour.material).name);
  return text;
}

std::string textOf(const Paint& paint, Size /*size*/) {
  if (paint.shapes.size() == 1) return textOf(paint.shapes.front());
  std::string text;
  for (const Shape& shape : paint.shapes) text += (text.empty() ? "edit " : "; ") + textOf(shape);
  return text;
}

}  // namespace

Move parseMove(std::string_view line, Size size) {
  const std::string_view name = takeWord(line);
  const auto form = std::ranges::find(forms, lowerCase(name), &Form::name);
  if (form == forms.end()) {
    std::string known;
    for (const Form& other : forms)
      known += fmt::format("{}{}", known.empty() ? "" : ", ", other.name());
    throw InputError(fmt::format("unknown move {}; the moves are {}", quoted(name), known));
  }
  Arguments arguments(line, form->usage);
  Move move = form->read(arguments, size);
  arguments.finish();
  validate(move, size);
  return move;
}

std::vector<Move> parseMoves(const Passage& passage, Size size) {
  std::vector<Move> moves;
  for (std::string_view rest = passage.text; !rest.empty();) {
    std::string_view line = takeUntil(rest, '\n');
    line = trimmed(takeUntil(line, '#'));
    if (!line.empty()) moves.push_back(passage.at(line, [&] { return parseMove(line, size); }));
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
