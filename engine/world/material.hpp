// The table of materials and reactions. The rules name no material: they go by a cell's class, and
// by what its row in the table says.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "engine/world/cell_set.hpp"

namespace scree {

struct Material {
  /// Its number in a grid, which gives its class too.
  Cell cell = Cell::Empty;
  /// What moves and goals call it.
  std::string name{};
  /// In a level's grid; a letter is read in either case.
  char letter = '?';
  /// The first level format that knows it.
  int format = 1;
  /// Water is 100. Of two liquids that weigh the same, the later row sinks. A solid with no weight
  /// is as heavy as stone.
  int weight = 0;

  /// Grains slide off it, as they do off other grains.
  bool slippery = false;
  /// It is fixed, and a grain or drop on it is gone.
  bool swallows = false;
  /// It is fuel: fire spreads through it, and leaves it empty.
  bool burns = false;
  /// It is a solid fuel that any stick lights, and that blasts as it burns.
  bool explodes = false;
  /// It is a liquid that sets fire to fuel beside it.
  bool lights = false;
  /// It is a liquid that keeps solid fuel beside it from catching.
  bool wets = false;
  /// The grain that a blast or a hard landing turns a rigid material into; empty if it is not
  /// brittle.
  Cell rubble = Cell::Empty;

  /// For a front end: the built-in material that it is drawn like, and a colour of its own as
  /// 0xRRGGBB. Empty and 0 leave the choice to the front end.
  Cell look = Cell::Empty;
  std::uint32_t colour = 0;
};

/// What a cell becomes in a reaction.
struct Product {
  Cell loose = Cell::Empty;
  /// What it becomes instead if a fixed or rigid cell is beside it.
  Cell supported = loose;
  bool operator==(const Product&) const = default;
};

/// What happens where a liquid lies beside another material. If several fit, the first is used.
struct Reaction {
  /// The liquid, which is used up.
  Cell first = Cell::Empty;
  /// One material, or any that is rigid, or any grain.
  std::variant<Cell, MaterialClass> second{};
  Product firstBecomes{};
  Product secondBecomes{};
};

/// Whether pieces have weight, and so topple, break and float; or only ever fall straight.
enum class Pieces : std::uint8_t { Tumble, Fall };

/// The level format that brought the newest rules. New worlds play by them.
inline constexpr int newestRules = 3;

/// A table never changes, so all the grids of a level share one, on any thread.
class MaterialTable : public std::enable_shared_from_this<MaterialTable> {
 public:
  /// The rows must include the empty cell, wall, mineral and rock. Throws InputError, with the
  /// cause, for a row that the rules cannot play.
  static std::shared_ptr<const MaterialTable> make(std::vector<Material> rows,
                                                   std::vector<Reaction> reactions, int format,
                                                   Pieces pieces = Pieces::Tumble);
  MaterialTable(const MaterialTable&) = delete;
  MaterialTable& operator=(const MaterialTable&) = delete;

  const std::vector<Material>& rows() const { return rows_; }
  const std::vector<Reaction>& reactions() const { return reactions_; }
  /// The level format whose rules a world with this table plays by.
  int format() const { return format_; }
  /// Before format 3, pieces always fall straight.
  Pieces pieces() const { return pieces_; }
  /// Whether liquid gets everywhere by a way through open cells. In format 2 a drop could pass from
  /// one joined vessel to any edge of the next, and liquid that was pushed aside could appear
  /// wherever the thing that pushed it had set out. A falling mass could also turn aside in
  /// mid-air.
  bool liquidsKeepToAWay() const { return format_ >= 3; }
  /// Whether liquid that is pushed aside under a roof rises to the lowest row with room. In format
  /// 2 it took the nearest empty cell, which costs a search of all the liquid within that distance.
  bool displacedLiquidRises() const { return format_ >= 3; }
  /// Whether a flow ends with the row in which a drop has reacted, so that solids settle before the
  /// next. In format 2 lava ran on over a raft of new rock, and acid tunnelled under sand. A list
  /// of very many `stretches` of drops is played out all the same, or it would be made for each
  /// row.
  bool reactionsEndAFlow(std::size_t stretches) const { return format_ >= 3 && stretches <= 500; }
  /// Whether a flow ends when a drop leaves or reaches the side of a floating piece, so that the
  /// piece keeps up with the level.
  static bool floatersEndAFlow(std::size_t stretches) { return stretches <= 2000; }

  bool has(Cell cell) const { return rowOf_[numberOf(cell)] != &noRow_; }
  /// A cell that has no row, such as the outside, gets one with no name and no traits.
  const Material& operator[](Cell cell) const { return *rowOf_[numberOf(cell)]; }
  /// Null if there is none.
  const Material* named(std::string_view name) const;

  int weightOf(Cell cell) const {
    constexpr int stone = 270;
    const int given = (*this)[cell].weight;
    return given == 0 && isSolid(cell) ? stone : given;
  }
  /// Heaviest first.
  std::span<const Cell> liquids() const { return liquids_; }
  /// Whether a drop of `liquid` can take the cell: it is empty, or holds a lighter liquid.
  bool isFreeFor(Cell liquid, Cell cell) const { return rankOf(cell) < rankOf(liquid); }
  /// Whether a drop of `liquid` can pass through the cell: it is free, or holds the same liquid.
  bool isOpenTo(Cell liquid, Cell cell) const { return rankOf(cell) <= rankOf(liquid); }
  /// Whether a grain that lands on the cell may slide off it.
  bool shedsGrains(Cell cell) const { return isGrain(cell) || slippery_.has(cell); }

  /// The row for a drop of `liquid` beside `other`, whichever of them it names first; or null.
  const Reaction* reactionOf(Cell liquid, Cell other) const;
  /// Whether there is such a row, or one of the two lights the other.
  bool mayReact(Cell liquid, Cell other) const { return partnersOf(liquid).has(other); }
  /// Adds `material` to `set`, with all that blasts and reactions can turn it into.
  void addWithProducts(Cell material, detail::MaterialSet& set) const;

  // What the rows say, in the forms that the fast paths need.
  /// 0 for the empty cell, from 1 for the liquids by weight, and 255 for all else.
  int rankOf(Cell cell) const { return ranks_[numberOf(cell)]; }
  const detail::CellSet& drains() const { return drains_; }
  const detail::CellSet& fuels() const { return fuels_; }
  const detail::CellSet& wetting() const { return wetting_; }
  /// The liquids that light fuel or come first in a reaction. Each reacting pair has one.
  const detail::CellSet& agents() const { return agents_; }
  const detail::CellSet& partnersOf(Cell liquid) const { return factsOf(liquid).partners; }
  /// The liquids whose numbers, as signed bytes next to this one's, are out of weight order.
  const detail::CellSet& misorderedWith(Cell liquid) const { return factsOf(liquid).misordered; }

 private:
  struct LiquidFacts {
    detail::CellSet partners;
    detail::CellSet misordered;
    /// By the other material: the number of the reaction from 1, or 0.
    std::array<std::uint16_t, 256> reactions{};
  };

  MaterialTable(std::vector<Material> rows, std::vector<Reaction> reactions, int format,
                Pieces pieces);
  static std::size_t numberOf(Cell cell) { return static_cast<std::size_t>(cell); }
  const LiquidFacts& factsOf(Cell liquid) const { return facts_[ranks_[numberOf(liquid)] - 1U]; }
  LiquidFacts workOutFacts(const Material& liquid) const;

  std::vector<Material> rows_;
  std::vector<Reaction> reactions_;
  int format_;
  Pieces pieces_;
  Material noRow_{Cell::Outside};
  std::array<const Material*, 256> rowOf_{};
  std::array<std::uint8_t, 256> ranks_{};
  std::vector<Cell> liquids_;
  /// Lightest first.
  std::vector<LiquidFacts> facts_;
  detail::CellSet slippery_;
  detail::CellSet drains_;
  detail::CellSet fuels_;
  detail::CellSet wetting_;
  detail::CellSet agents_;
};

/// The built-in rows, under the rules of a level format. Format 2 only added materials, so files of
/// format 1 and contest files get its table.
const MaterialTable& builtInMaterials(int format = newestRules, Pieces pieces = Pieces::Tumble);
inline bool isBuiltIn(const MaterialTable& table) {
  return &table == &builtInMaterials(table.format(), table.pieces());
}

namespace detail {

/// A letter in the other case; anything else as it is.
constexpr char otherCaseOf(char letter) {
  const int lower = letter | 0x20;
  return lower >= 'a' && lower <= 'z' ? static_cast<char>(letter ^ 0x20) : letter;
}

}  // namespace detail
}  // namespace scree
