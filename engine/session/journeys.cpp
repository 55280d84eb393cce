#include "engine/session/journeys.hpp"

#include <map>

#include "engine/skip/simulation.hpp"
#include "engine/world/match.hpp"
#include "engine/world/own_materials.hpp"

namespace scree {
namespace {

/// A dye of 0 is none, so one pass tells this many numbers apart.
constexpr std::uint32_t numbersInAPass = 0xFFFF;

bool canTravel(Cell cell) { return isGrain(cell) || isRigid(cell); }

/// `block`, with each cell that can travel dyed by `nextDye(its present dye)`, in order.
template <class NextDye>
Cells redyed(const Cells& cells, NextDye nextDye) {
  Block block = *cells.block;
  block.runs.clear();
  for (const Block::Run& run : cells.block->runs) {
    for (int cell = 0; cell < run.length; ++cell) {
      CellContents contents = run.contents;
      if (canTravel(contents.material)) contents.dye = nextDye(contents.dye);
      block.append(run.first.moved(cell, 0), contents, run.piece, run.struck);
    }
  }
  return {cells.bounds, Shared(std::move(block))};
}

/// Gives each move of `opening` that is among the `plain` ones its `painted` form.
void repaintOpening(std::vector<Move>& opening, const std::vector<Move>& plain,
                    const std::vector<Move>& painted) {
  auto rest = plain.begin();
  for (Move& move : opening) {
    const auto same = std::find(rest, plain.end(), move);
    if (same == plain.end()) return;
    move = painted[static_cast<std::size_t>(same - plain.begin())];
    rest = same + 1;
  }
}

}  // namespace

/// Plays the level once, with one digit of each cell's number as its dye.
class Journeys::Pass {
 public:
  Pass(Journeys& journeys, Number digitWorth, const Pulse& pulse)
      : journeys_(journeys), digitWorth_(digitWorth), effort_(pulse), world_(numberedStart()) {
    world_.setPulse(pulse);
    // Numbered grains never repeat, and so they put off the finding of a repeat.
    constexpr int morePatient = 8;
    world_.setPatience(morePatient * journeys.level_.patience);
  }

  /// Returns how many numbers there are.
  Number run() {
    lookUpTo({});
    world_.settle();
    for (at_ = {0, 0}; const Move& move : journeys_.level_.moves) {
      lookUpTo(at_);
      detail::match(
          move, [&](const Stick&) { world_.apply(move); },
          [&](const NewRules&) { world_.apply(move); }, [&](const Pour& pour) { play(pour); },
          [&](const TapRun& run) { play(run); }, [&](const Paint& paint) { play(paint); });
      at_ = {at_.move + 1, 0};
    }
    while (stop_ < journeys_.numbers_.size()) look();
    if (digitWorth_ == 1) journeys_.ending_ = world_.grid();
    return next_;
  }

 private:
  Dye digitOf(Number number) const {
    return static_cast<Dye>(1 + number / digitWorth_ % numbersInAPass);
  }
  Number worthAt(Index cell) const {
    const auto digit = static_cast<Number>(world_.grid().dye(cell));
    return digit == 0 ? 0 : (digit - 1) * digitWorth_;
  }

  /// Numbers the cells of a new source, and returns their digits.
  std::vector<Dye> number(Count count, Position place, std::vector<Index> cells = {}) {
    const Count most = std::min(std::max<Count>(4 * journeys_.level_.grid.size().cells(), 1 << 14),
                                maxCells + 1 - next_);
    std::vector<Dye> digits(static_cast<std::size_t>(std::min(count, most)));
    if (digitWorth_ == 1 && !digits.empty())
      journeys_.sources_.push_back(
          {next_, static_cast<Number>(digits.size()), place, std::move(cells)});
    for (Dye& digit : digits) digit = digitOf(next_++);
    effort_.spend(std::ssize(digits) / 8);
    return digits;
  }

  Grid numberedStart() {
    const Grid& start = journeys_.level_.grid;
    Grid grid(start.size(), *detail::withUndyedProducts(start.materials()));
    std::copy_n(start.cells(), start.indexCount(), grid.cells());
    std::vector<Index> cells;
    for (Index at = grid.everything().begin; at < grid.everything().end; ++at) {
      if (canTravel(grid[at])) cells.push_back(at);
      effort_.spend(1);
    }
    for (auto cell = cells.begin(); const Dye digit : number(std::ssize(cells), {}, cells))
      grid.writableDyes()[*cell++] = digit;
    return grid;
  }

  void look() {
    std::vector<Number>& numbers = journeys_.numbers_[stop_++];
    numbers.resize(static_cast<std::size_t>(world_.grid().indexCount()));
    for (Index at = 0; Number & number : numbers) number += worthAt(at++);
    effort_.spend(std::ssize(numbers) / 8);
  }
  void lookUpTo(Position position) {
    while (stop_ < journeys_.stops_.size() && journeys_.stops_[stop_] <= position) look();
  }
  /// Plays `parts` by `playSome(from, to)`, with a look at each stop among them.
  template <class PlaySome>
  void playInParts(Count parts, PlaySome playSome) {
    while (at_.part < parts) {
      const Position stop = stop_ < journeys_.stops_.size() ? journeys_.stops_[stop_] : Position{};
      const Count to = stop.move == at_.move ? std::min(stop.part, parts) : parts;
      playSome(at_.part, to);
      at_.part = to;
      lookUpTo(at_);
    }
  }

  template <class Made>
  void numberGrainsOf(Made& made, Count count, Count part, std::vector<Index> cells = {}) {
    made.dye = Dye::None;
    made.dyes = canTravel(made.material)
                    ? DyeList(number(count, {at_.move, part}, std::move(cells)))
                    : DyeList();
  }

  void play(Pour pour) {
    numberGrainsOf(pour, pour.count, 0);
    playInParts(pour.count, [&](Count from, Count to) { world_.pour(pour.slice(from, to)); });
  }

  void play(const TapRun& run) {
    Taps taps = *run.taps;
    for (Count part = 0; Tap & tap : taps)
      numberGrainsOf(tap, tap.on ? std::min(tap.count, run.rounds * tap.rate) : 0, part++);
    world_.setTaps(std::move(taps));
    playInParts(run.rounds, [&](Count from, Count to) { world_.runTaps(to - from); });
  }

  void play(const Paint& paint) {
    playInParts(std::ssize(paint.shapes), [&](Count from, Count to) {
      for (Count part = from; part < to; ++part) {
        AnyShape any = paint.shapes[static_cast<std::size_t>(part)];
        if (auto* const cells = std::get_if<Cells>(&any)) numberCells(*cells, part);
        if (auto* const shape = std::get_if<Shape>(&any)) numberShape(*shape, part);
        world_.paint(any);
      }
    });
    world_.settle();
  }

  void numberShape(Shape& shape, Count part) {
    std::vector<Index> cells;
    if (canTravel(shape.material)) {
      for (const Span span : detail::spansOf(shape, world_.grid(), effort_)) {
        for (Index at = span.begin; at < span.end; ++at) cells.push_back(at);
      }
    }
    const Count count = std::ssize(cells);
    numberGrainsOf(shape, count, part, std::move(cells));
  }

  /// A block does not say which cells it has moved. Of each material, the cells that it puts down
  /// are taken to be those that it covers, in the same order.
  void numberCells(Cells& cells, Count part) {
    const Grid& grid = world_.grid();
    std::vector<Index> places;
    std::map<Cell, std::vector<Number>> putDown;
    std::map<Cell, std::vector<Index>> covered;
    for (const Block::Run& run : cells.block->runs) {
      const Span span = spanOf(run, grid);
      for (Index at = span.begin; at < span.end; ++at) {
        if (canTravel(grid[at])) covered[grid[at]].push_back(at);
        if (!canTravel(run.contents.material)) continue;
        putDown[run.contents.material].push_back(next_ + static_cast<Number>(places.size()));
        places.push_back(at);
      }
      effort_.spend(run.length);
    }
    const Count count = std::ssize(places);
    const std::vector<Dye> digits = number(count, {at_.move, part}, std::move(places));
    for (const auto& [material, numbers] : putDown) {
      for (std::size_t cell = 0; cell < std::min(numbers.size(), covered[material].size()); ++cell)
        journeys_.earlierSelves_[numbers[cell]] += worthAt(covered[material][cell]);
    }
    cells = redyed(cells, [&, next = digits.begin()](Dye) mutable {
      return next == digits.end() ? Dye::None : *next++;
    });
  }

  Journeys& journeys_;
  Number digitWorth_;
  Effort effort_;
  Number next_ = 1;
  Position at_;
  std::size_t stop_ = 0;
  Simulation world_;
};

Journeys::Journeys(Level level, std::span<const Position> stops, const Pulse& pulse)
    : level_(std::move(level)), stops_(stops.begin(), stops.end()), numbers_(stops.size() + 1) {
  const Number numbers = Pass(*this, 1, pulse).run();
  if (numbers > numbersInAPass) Pass(*this, numbersInAPass, pulse).run();
  std::erase_if(earlierSelves_, [](const auto& selves) { return selves.second == 0; });
}

Journeys::Number Journeys::firstSelfOf(Number number) const {
  for (auto earlier = earlierSelves_.find(number); earlier != earlierSelves_.end();
       earlier = earlierSelves_.find(number))
    number = earlier->second;
  return number;
}

Rect Journeys::originOf(Number number) const {
  const Source& source = *std::prev(std::ranges::upper_bound(sources_, number, {}, &Source::first));
  const Number ordinal = number - source.first;
  if (!source.cells.empty()) {
    const Point cell = ending_.pointOf(source.cells[ordinal]);
    return {cell, cell};
  }
  const Move& move = level_.moves[static_cast<std::size_t>(source.place.move)];
  if (const Taps* const taps = tapsOf(&move))
    return (*taps)[static_cast<std::size_t>(source.place.part)].mouth();
  const Point spout = std::get<Pour>(move).source(ordinal);
  return {spout, spout};
}

std::optional<Journey> Journeys::of(Point cell, std::size_t stop) const {
  Number number = numberAt(cell, stop);
  if (number == 0) return std::nullopt;
  Journey journey{originOf(firstSelfOf(number)), {}};
  const auto isItsEarlierSelf = [&](const auto& selves) { return selves.second == number; };
  for (auto later = earlierSelves_.begin();
       (later = std::ranges::find_if(earlierSelves_, isItsEarlierSelf)) != earlierSelves_.end();)
    number = later->first;
  const std::vector<Number>& atTheEnd = numbers_.back();
  if (const auto end = std::ranges::find(atTheEnd, number); end != atTheEnd.end())
    journey.to = ending_.pointOf(static_cast<Index>(end - atTheEnd.begin()));
  return journey;
}

Level Journeys::painted(const Picture& picture, const Pulse& pulse) const {
  Effort effort(pulse);
  std::vector<Dye> dyes(sources_.empty() ? 1 : sources_.back().first + sources_.back().count);
  for (Index at = 0; at < std::ssize(numbers_.back()); ++at) {
    effort.spend(1);
    Number number = numbers_.back()[static_cast<std::size_t>(at)];
    const Dye dye = number == 0 ? Dye::None : picture(ending_.pointOf(at));
    while (dye != Dye::None && number != 0) {
      dyes[number] = dye;
      const auto earlier = earlierSelves_.find(number);
      number = earlier == earlierSelves_.end() ? 0 : earlier->second;
    }
  }
  Level level = level_;
  for (const Source& source : sources_) {
    effort.spend(source.count / 4);
    const std::span<const Dye> own = std::span(dyes).subspan(source.first, source.count);
    if (std::ranges::count(own, Dye::None) == std::ssize(own)) continue;
    const auto relisted = [&](const DyeList& old) {
      std::vector<Dye> listed(own.begin(), own.end());
      listed.resize(std::max(listed.size(), old.dyes().size()));
      for (Count cell = 0; Dye & dye : listed) {
        if (dye == Dye::None) dye = old.at(cell, Dye::None);
        ++cell;
      }
      return DyeList(std::move(listed));
    };
    if (source.place.move < 0) {
      for (std::size_t cell = 0; cell < own.size(); ++cell) {
        if (own[cell] != Dye::None) level.grid.writableDyes()[source.cells[cell]] = own[cell];
      }
      continue;
    }
    Move& move = level.moves[static_cast<std::size_t>(source.place.move)];
    const auto part = static_cast<std::size_t>(source.place.part);
    if (auto* const pour = std::get_if<Pour>(&move)) {
      pour->dyes = relisted(pour->dyes);
    } else if (auto* const run = std::get_if<TapRun>(&move)) {
      Taps taps = *run->taps;
      taps[part].dyes = relisted(taps[part].dyes);
      run->taps = Shared(std::move(taps));
    } else if (AnyShape& any = (*detail::shapesOf(&move))[part];
               std::holds_alternative<Shape>(any)) {
      std::get<Shape>(any).dyes = relisted(std::get<Shape>(any).dyes);
    } else {
      any = redyed(std::get<Cells>(any), [&, next = own.begin()](Dye old) mutable {
        const Dye dye = next == own.end() ? Dye::None : *next++;
        return dye == Dye::None ? old : dye;
      });
    }
  }
  if (level.bookmark) repaintOpening(level.bookmark->opening, level_.moves, level.moves);
  return level;
}

std::optional<std::string> objectionToPainting(const Level& level) {
  const auto asksForAColour = [](const Goal& goal) { return goal.colour != Dye::None; };
  if (level.puzzle && std::ranges::any_of(level.puzzle->goals, asksForAColour))
    return "this puzzle's goals ask for colours, which painting would change";
  return std::nullopt;
}

}  // namespace scree
