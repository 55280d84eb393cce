// The table of materials and reactions. The rules name no material: they go by a cell's class, and
// by what its row in the table says.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "engine/world/stock.hpp"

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
  /// It is fuel: fire spreads through it.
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
  /// The grain that is left where a solid fuel has burnt.
  Cell leaves = Cell::Empty;
  /// A reaction that names only its class passes it over.
  bool resists = false;

  /// For a front end: the built-in material that it is drawn like, and a colour of its own as
  /// 0xRRGGBB. Empty and 0 leave the choice to the front end.
  Cell look = Cell::Empty;
  std::uint32_t colour = 0;

  bool operator==(const Material&) const = default;
};

/// What a cell becomes in a reaction.
struct Product {
  Cell loose = Cell::Empty;
  /// What it becomes instead if a fixed or rigid cell is beside it.
  Cell supported = loose;
  /// Its colour, if it is solid.
  Dye dye = Dye::None;
  bool operator==(const Product&) const = default;
};

/// What happens where two cells lie beside each other. If several fit, the first is used.
struct Reaction {
  Cell first = Cell::Empty;
  /// One material, or any other of a class. `Open` is any liquid.
  std::variant<Cell, MaterialClass> second{};
  Product firstBecomes{};
  Product secondBecomes{};

  bool operator==(const Reaction&) const = default;
  /// What one of the two that react becomes, and what the other does.
  std::pair<Product, Product> productsFor(Cell one) const {
    return one == first ? std::pair(firstBecomes, secondBecomes)
                        : std::pair(secondBecomes, firstBecomes);
  }
  std::array<Cell, 4> products() const {
    return {firstBecomes.loose, firstBecomes.supported, secondBecomes.loose,
            secondBecomes.supported};
  }
};

/// The rows that a level adds to the built-in ones.
struct OwnMaterials {
  std::vector<Material> rows;
  std::vector<Reaction> reactions;

  bool operator==(const OwnMaterials&) const = default;
  bool empty() const { return rows.empty() && reactions.empty(); }
};

/// Whether pieces have weight, and so topple, break and float; or only ever fall straight.
enum class Pieces : std::uint8_t { Tumble, Fall };

/// The level format that brought the newest rules. New worlds play by them.
inline constexpr int newestRules = 3;

/// What a solid with no weight of its own weighs.
inline constexpr int weightOfStone = 270;

/// A table never changes, so all the grids of a level share one, on any thread.
class MaterialTable {
 public:
  /// The built-in rows with a level's own, which win over those of the same name or letter. Throws
  /// MaterialError for a row that the rules cannot play, or reactions that might not end.
  static std::shared_ptr<const MaterialTable> with(OwnMaterials own, int format = newestRules,
                                                   Pieces pieces = Pieces::Tumble);
  /// As with(), but of these rows alone, so that no file can hold it. They must include the empty
  /// cell, wall, mineral and rock.
  static std::shared_ptr<const MaterialTable> make(std::vector<Material> rows,
                                                   std::vector<Reaction> reactions, int format,
                                                   Pieces pieces = Pieces::Tumble);
  MaterialTable& operator=(const MaterialTable&) = delete;

  std::shared_ptr<const MaterialTable> shared() const { return {family_.lock(), this}; }
  /// The same rows under other rules. It lasts as long as this table.
  const MaterialTable& under(int format, Pieces pieces = Pieces::Tumble) const;

  const std::vector<Material>& rows() const { return contents_->rows; }
  const std::vector<Reaction>& reactions() const { return contents_->reactions; }
  /// None if make() made it.
  const std::optional<OwnMaterials>& own() const { return contents_->own; }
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
  /// Whether flames reach across gaps. In format 2 fire spread only between cells that touched.
  bool flamesLeap() const { return format_ >= 3; }
  /// Whether a reaction gives its products their colours.
  bool dyesProducts() const { return format_ >= 3; }

  bool has(Cell cell) const { return rowOf_[numberOf(cell)] != &contents_->noRow; }
  /// A cell that has no row, such as the outside, gets one with no name and no traits.
  const Material& operator[](Cell cell) const { return *rowOf_[numberOf(cell)]; }
  /// Null if there is none.
  const Material* named(std::string_view name) const;

  int weightOf(Cell cell) const {
    const int given = (*this)[cell].weight;
    return given == 0 && isSolid(cell) ? weightOfStone : given;
  }
  /// Heaviest first.
  std::span<const Cell> liquids() const { return liquids_; }
  /// Whether a drop of `liquid` can take the cell: it is empty, or holds a lighter liquid.
  bool isFreeFor(Cell liquid, Cell cell) const { return rankOf(cell) < rankOf(liquid); }
  /// Whether a drop of `liquid` can pass through the cell: it is free, or holds the same liquid.
  bool isOpenTo(Cell liquid, Cell cell) const { return rankOf(cell) <= rankOf(liquid); }
  /// Whether a grain that lands on the cell may slide off it.
  bool shedsGrains(Cell cell) const { return isGrain(cell) || slippery_.has(cell); }

  /// The row for two materials that are beside each other, whichever it names first; or null.
  const Reaction* reactionOf(Cell one, Cell other) const {
    const std::size_t number = tieOf(one, other).reaction;
    return number == 0 ? nullptr : &reactions()[number - 1];
  }
  /// Whether there is such a row, or one of the two lights the other.
  bool mayReact(Cell one, Cell other) const { return tieOf(one, other).reacts; }
  /// Of each pair that may react, one *leads*: it is the one that is listed when they are at rest.
  bool leads(Cell one, Cell other) const { return tieOf(one, other).leads; }
  /// Whether the two react, and leave liquid and nothing solid.
  bool dissolves(Cell grain, Cell liquid) const;
  /// Adds to `set` all that blasts, fires and reactions can make of what it has.
  void addProducts(detail::MaterialSet& set) const;

  // What the rows say, in the forms that the fast paths need.
  /// 0 for the empty cell, from 1 for the liquids by weight, and 255 for all else.
  int rankOf(Cell cell) const { return ranks_[numberOf(cell)]; }
  const detail::CellSet& drains() const { return drains_; }
  /// For a world that may hold anything.
  const detail::Stock& stock() const { return stock_; }

 private:
  /// What two materials do to each other.
  struct Tie {
    /// The number of their reaction from 1, or 0.
    std::uint16_t reaction = 0;
    bool reacts = false;
    bool leads = false;
  };
  /// What the tables of one family share.
  struct Contents {
    std::vector<Material> rows;
    std::vector<Reaction> reactions;
    std::optional<OwnMaterials> own;
    /// By the places of two rows.
    std::vector<Tie> ties{};
    Material noRow{Cell::Outside};
  };
  /// The same rows under each version of the rules.
  struct Family;

  friend const MaterialTable& builtInMaterials(int format, Pieces pieces);
  static std::shared_ptr<const MaterialTable> unchecked(Contents contents);
  explicit MaterialTable(Contents& contents);
  MaterialTable(const MaterialTable&) = default;
  static std::size_t numberOf(Cell cell) { return static_cast<std::size_t>(cell); }
  std::size_t placeOfTie(Cell one, Cell other) const {
    return places_[numberOf(one)] * tiesInARow_ + places_[numberOf(other)];
  }
  const Tie& tieOf(Cell one, Cell other) const { return ties_[placeOfTie(one, other)]; }
  void tieRows(Contents& contents);

  std::weak_ptr<const Family> family_;
  const Contents* contents_;
  int format_ = newestRules;
  Pieces pieces_ = Pieces::Tumble;
  std::array<const Material*, 256> rowOf_{};
  std::array<std::uint8_t, 256> ranks_{};
  /// Of each material's row, from 1; or 0.
  std::array<std::uint8_t, 256> places_{};
  const Tie* ties_ = nullptr;
  std::size_t tiesInARow_ = 0;
  std::vector<Cell> liquids_;
  detail::CellSet slippery_;
  detail::CellSet drains_;
  detail::Stock stock_;
};

/// The built-in rows, under the rules of a level format. Format 2 only added materials, so files of
/// format 1 and contest files get its rules.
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
