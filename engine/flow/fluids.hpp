// The liquids, reactions and fires of one world, with the same results as the plain rules.
//
// Its owner reports every change to a solid. The solids that it changes itself, it lists in
// solidChanges() for the owner to settle.
#pragma once

#include <functional>
#include <memory>

#include "engine/flow/fire_spread.hpp"
#include "engine/flow/floaters.hpp"
#include "engine/flow/liquid_caches.hpp"
#include "engine/flow/room_search.hpp"
#include "engine/rules/parts.hpp"

namespace scree::detail {

class Fluids : private FireSpread::Listener {
 public:
  using Fate = rules::detail::Fate;

  /// Fires and blasts are added to `events`. `newTint` is for the rocks that blasts and lava make.
  Fluids(Grid& grid, Disturbance& events, Effort& effort, std::function<Tint()> newTint);

  void setWatcher(Watcher* watcher);
  /// Must be told of each material before it is in the world.
  void expect(const MaterialSet& present);
  bool wet() const { return !liquids_.empty(); }
  /// Whether any two materials that the world may hold react.
  bool reactive() const { return reactive_; }
  const Stock& stock() const { return stock_; }

  /// Whether a change may let a drop get lower. Adding a solid cannot, unless that is a drain.
  enum class Loosens : std::uint8_t { Nothing, Maybe };
  /// Must follow any change, in one row, that was not made here.
  void noteChange(Span span, Loosens loosens = Loosens::Maybe);
  /// put() sets a cell, and putIn() first pushes any liquid there aside, as in the rules. Neither
  /// tells the watcher of the cell at `at`.
  void put(Index at, CellContents contents);
  bool putIn(Index at, CellContents contents, Index origin);
  bool hasRoomFor(Index at, Index origin) {
    return grid_[origin] == Cell::Empty || grid_[at] == Cell::Empty ||
           roomForLiquidAt(at, origin) != nowhere;
  }

  Shafts& shafts() {
    leaveLakes();
    return shafts_;
  }

  /// addGrain() puts a poured grain where it has stopped, and addDrop() plays a poured drop. The
  /// world must be settled before, and must be settled again unless it is calm().
  void addGrain(Index rest, CellContents grain, Index source);
  /// A quicker addGrain(), for the bed of a lake that other grains have just sunk in. Returns
  /// false, with nothing changed, in any other case.
  [[gnu::always_inline]] bool addGrainToALake(Index rest, CellContents grain) {
    return lakes_ != nullptr && lakes_->sinkToTheBed(rest, grain);
  }
  /// Cuts the corners of a poured grain's `way` short where it dissolves, if it does.
  bool endInASolvent(std::vector<Index>& way, Cell grain);
  void dissolve(Index at, Cell grain, Index source);
  Fate addDrop(Index source, Cell material, Side lean);
  /// Plays up to `most` drops of a pour at once, if they would fill one basin. Returns how many.
  Count fillBasin(const Pour& pour, Count most);

  void light(Span span) { fire_.light(span); }
  void blast(Point middle, int radius) { fire_.blast(middle, radius); }

  /// Whether nothing has happened that could need settling.
  bool calm() const { return calm_; }
  Floaters& floaters() { return floaters_; }
  /// One round of reactions, the flow of one liquid, or the move of one floater. Returns whether
  /// there was any. The solids must be settled, and the floaters up to date.
  bool stir(std::optional<Side> lean);

  struct SolidChanges {
    std::vector<Span> spans;
    /// How many cells have changed, and what the last of them held before.
    Count count = 0;
    Cell lost = Cell::Empty;
  };
  /// The owner clears these when it has dealt with them.
  SolidChanges& solidChanges() { return solids_; }

  /// The corners of the way of each liquid's last drops from `column`, if they are remembered.
  std::vector<std::vector<Index>> waysFrom(Column column) const;
  std::size_t bytes() const;

 private:
  using Liquid = LiquidCaches;
  struct Reactor;

  void burn(Span span, Cell fuel) override;
  void blasting(Point middle, int radius, bool throws) override;
  void shattered(Span span) override;
  Tint newTint() override { return newTint_(); }

  Liquid& liquidOf(Cell cell) {
    return **std::ranges::find(liquids_, cell, [](const auto& liquid) { return liquid->cell; });
  }
  void tell(Span span, Cause cause) {
    if (watcher_ != nullptr) watcher_->cellsChanged(grid_, span, cause);
  }
  bool followed() const { return watcher_ != nullptr && watcher_->followsDrops(); }
  void tellWay(const Liquid& liquid, Index from, Side lean, DropEnd end);
  void displace(Index from, Index room);
  void leaveLakes() {
    if (lakes_ != nullptr) [[unlikely]]
      catchUpWithLakes();
  }
  void catchUpWithLakes();
  void noteSpan(Span span, Cell before, Cell after);
  void noteSolid(Span span, Cell lost);
  void write(Index at, CellContents contents, Cell knownTo = Cell::Empty);
  [[gnu::always_inline]] void record(Span span, Cell before = Cell::Outside,
                                     Cell after = Cell::Outside, Cell knownTo = Cell::Empty) {
    if (floaters_.watching()) [[unlikely]]
      tellFloaters(span, before, after);
    if (knownTo != Cell::Empty && liquids_.size() == 1) return;
    if (changes_.full()) [[unlikely]]
      makeRoomForChanges();
    changes_.add(span, before, after, knownTo);
  }
  void tellFloaters(Span span, Cell before, Cell after);
  bool floatOne();
  void makeRoomForChanges();
  void recordAbove(Span span);
  bool mayReact(Index at, Cell before) const;
  Hollows& hollowsOfAllLiquids();
  Index roomForLiquidAt(Index at, Index origin);
  void comeToRest(Liquid& liquid, Index at);
  bool arrive(Liquid& liquid, DropEnd end, Index origin);
  void react(Index at, Cell material, Index origin);
  void listReadyCells();
  bool reactAll();
  bool flow(Liquid& liquid, std::optional<Side> firstLean);
  void noteVacated(Liquid& liquid, Span span, Height felt);
  Side flowOneByOne(Liquid& liquid, Span span, Side lean);
  Count roomIn(const Liquid& liquid, std::span<const Span> runs);
  void writeRow(Liquid& liquid, Span span, Cell cell);
  Span commonLanding(Liquid& liquid, Span mouth);
  Count drainIntoBasin(Liquid& liquid, std::span<Span> loose);

  Grid& grid_;
  const MaterialTable& materials_;
  Disturbance& events_;
  Effort& effort_;
  std::function<Tint()> newTint_;
  Watcher* watcher_ = nullptr;
  MaterialSet expected_;
  Stock stock_;
  bool reactive_ = false;
  bool drains_ = false;
  bool calm_ = true;
  Shafts shafts_;
  /// Not null while grains sink in lakes. Nothing else then hears of any change.
  Lakes* lakes_ = nullptr;
  RoomSearch roomSearch_;
  FireSpread fire_;
  Floaters floaters_;
  /// Whether a floater has just ended a flow or moved, so that floaters come before the next flow.
  bool floatersFirst_ = false;
  ChangeLog changes_;
  /// Heaviest first.
  std::vector<std::unique_ptr<Liquid>> liquids_;
  /// With all the liquids as one, if there are several and one has had to rise under a roof.
  std::optional<Hollows> allLiquids_;
  ChangeLog::Place takenByAllLiquids_ = 0;
  SolidChanges solids_;
  /// Where something may have come to lie beside what it reacts with.
  std::vector<Span> touched_;
  std::vector<Index> ready_;
  /// Of the flow under way: the rows that its leaving drops have affected, and whether any has
  /// reacted.
  struct {
    Height lowest{maxSide};
    Height highest{0};
    bool reacted = false;
  } flowing_;
  std::vector<Index> way_;
};

}  // namespace scree::detail
