// Writing moves.
#include <fmt/format.h>

#include "engine/formats/block_text.hpp"
#include "engine/formats/colour_text.hpp"
#include "engine/formats/move_text.hpp"
#include "engine/world/match.hpp"

namespace scree {
namespace {

/// The text of each kind of move, and of each of their parts, in one world.
class MoveWriter {
 public:
  MoveWriter(Size size, const MaterialTable& materials) : size_(size), materials_(materials) {}

  template <class... Kinds>
  std::string textOf(const std::variant<Kinds...>& any) const {
    return std::visit([this](const auto& kind) { return this->textOf(kind); }, any);
  }

 private:
  static std::string textOf(Point point) {
    return fmt::format("{} {}", point.column.value, point.height.value);
  }
  static std::string textOf(const Rect& rect) { return textOf(rect.low) + ' ' + textOf(rect.high); }
  /// The material of a pour, a tap or a shape, with the colours of as many cells as it can make.
  template <class Made>
  std::string materialOf(const Made& made, Count most) const {
    std::string text = materials_[made.material].name;
    if (made.dye != Dye::None) text += ':' + detail::formatDye(made.dye);
    const auto used = static_cast<std::size_t>(std::min(made.dyes.size(), most));
    return used == 0 ? text : text + '@' + detail::encodeDyes(made.dyes.dyes().first(used));
  }

  static std::string textOf(const Stick& stick) {
    const std::string flight =
        fmt::format("{} {}", stick.side == Side::Left ? "left" : "right", stick.height.value);
    return detail::match(
        stick.kind, [&](Stick::Plain) { return std::string(flight); },
        [&](Stick::Torch) { return "torch " + flight; },
        [&](Stick::Bomb bomb) { return fmt::format("bomb {} {}", flight, bomb.radius); },
        [&](Stick::Heavy heavy) { return fmt::format("heavy {} {}", flight, heavy.size); });
  }

  static std::string textOf(const NewRules& rules) {
    if (!rules.pieces) return fmt::format("rules {}", rules.format);
    return rules.pieces == Pieces::Fall ? "pieces fall" : "pieces tumble";
  }

  /// The closing words of a tap or a pour, which are written only where they are not the default.
  template <class Source>
  std::string endingOf(const Source& source, Count most) const {
    std::string text;
    if (source.start != source.first) text += fmt::format(" from {}", source.start.value);
    if (source.material != defaultGrain || source.dye != Dye::None || !source.dyes.empty())
      text += " of " + materialOf(source, most);
    return source.lean == Side::Left ? text : text + " leaning right";
  }
  std::string textOf(const Pour& pour) const {
    const bool fromTop = pour.height == Height(size_.height);
    const bool wide = pour.width() > 1;
    std::string text =
        wide ? fmt::format("{} {} {}", fromTop ? "rain" : "pour", pour.first.value, pour.last.value)
             : fmt::format("{} {}", fromTop ? "rock" : "drop", pour.first.value);
    if (!fromTop) text += fmt::format(" {}", pour.height.value);
    if (wide || pour.count != 1) text += fmt::format(" {}", pour.count);
    return text + endingOf(pour, pour.count);
  }
  std::string textOf(const Tap& tap, Count rounds) const {
    std::string text = fmt::format("{} {} {}", tap.first.value, tap.last.value, tap.height.value);
    if (tap.rate != 1) text += fmt::format(" rate {}", tap.rate);
    if (tap.count != maxCount) text += fmt::format(" count {}", tap.count);
    text += endingOf(tap, std::min(tap.count, rounds * tap.rate));
    return tap.on ? text : text + " off";
  }
  std::string textOf(const TapRun& run) const {
    std::string text = run.rounds == maxCount ? "taps" : fmt::format("taps for {}", run.rounds);
    for (const Tap& tap : *run.taps)
      text += (&tap == run.taps->data() ? " " : "; ") + textOf(tap, run.rounds);
    return run.taps->empty() ? text + " none" : text;
  }

  static std::string textOf(const Area& area, const std::string& paint) {
    return detail::match(
        area, [&](const Rect& rect) { return fmt::format("fill {} {}", paint, textOf(rect)); },
        [&](const Flood& flood) { return fmt::format("flood {} {}", paint, textOf(flood.seed)); },
        [&](const Stroke& stroke) {
          std::string text =
              stroke.thin ? "line " + paint : fmt::format("stroke {} {}", paint, stroke.size);
          for (const Point point : stroke.points) text += ' ' + textOf(point);
          return text;
        });
  }
  std::string textOf(const Shape& shape) const {
    return textOf(shape.area, materialOf(shape, maxCells) + (shape.behind ? " behind" : ""));
  }
  static std::string textOf(const Fire& fire) { return textOf(fire.area, "fire"); }
  static std::string textOf(const Blast& blast) {
    return fmt::format("blast {} {}", textOf(blast.middle), blast.radius);
  }
  static std::string textOf(const Flip& flip) { return "flip " + textOf(flip.rect); }
  static std::string textOf(const Cells& cells) {
    return "cells " + textOf(cells.bounds) + ' ' + detail::encodeBlock(*cells.block, cells.bounds);
  }

  std::string listOf(const std::vector<AnyShape>& shapes) const {
    std::string text;
    for (const AnyShape& shape : shapes) text += (text.empty() ? "" : "; ") + textOf(shape);
    return text;
  }
  std::string textOf(const Paint& paint) const {
    return (paint.shapes.size() > 1 ? "edit " : "") + listOf(paint.shapes);
  }
  std::string textOf(const Catch& caught) const {
    const Handiwork& work = *caught.handiwork;
    return fmt::format("catch {} {}{}{} {}; {}", work.moment, work.milliseconds,
                       work.pourRate > 0 ? fmt::format(" rate {}", work.pourRate) : "",
                       work.from ? fmt::format(" from {}", *work.from) : "", textOf(work.act),
                       listOf(caught.shapes));
  }

  Size size_;
  const MaterialTable& materials_;
};

}  // namespace

std::string formatMove(const Move& move, Size size, const MaterialTable& materials) {
  return MoveWriter(size, materials).textOf(move);
}

std::string formatMoves(std::span<const Move> moves, Size size, const MaterialTable& materials) {
  std::string text;
  for (const Move& move : moves) text += formatMove(move, size, materials) + '\n';
  return text;
}

std::string movesKey(std::string_view key, std::span<const Move> moves, Size size,
                     const MaterialTable& materials) {
  if (moves.empty()) return "";
  return fmt::format("{} = '''\n{}'''\n", key, formatMoves(moves, size, materials));
}

}  // namespace scree
