// One material while the player is changing it. Nothing else changes until it is kept.
#pragma once

#include "engine/world/own_materials.hpp"

namespace scree {

/// The open level's materials with the player's own beside them, to choose from.
class Workbench {
 public:
  /// Those of `mine` for which the level has no room are left out.
  Workbench(const MaterialTable& level, const MaterialTable& mine);

  const MaterialTable& table() const { return *table_; }
  const MaterialTable& level() const { return *level_; }
  const MaterialTable& mine() const { return *mine_; }
  /// Of the rows of table(), among the player's own.
  const Counterparts& inMine() const { return inMine_; }
  bool isMine(Cell material) const { return inMine_.has(material); }

 private:
  std::shared_ptr<const MaterialTable> level_;
  std::shared_ptr<const MaterialTable> mine_;
  std::shared_ptr<const MaterialTable> table_;
  Counterparts inMine_;
};

class MaterialDraft {
 public:
  /// The tables that keeping it would give, and its number in each.
  struct Outcome {
    Import level;
    Import mine;
  };

  /// Of an own row of the bench.
  static MaterialDraft of(const Workbench& bench, Cell material);
  /// A new row that behaves as `model` does. Throws MaterialError past the limits.
  static MaterialDraft copyOf(const Workbench& bench, Cell model);

  const Workbench& bench() const { return bench_; }
  const Material& row() const { return row_; }
  /// Those that it takes part in.
  const std::vector<Reaction>& reactions() const { return reactions_; }
  bool isNew() const { return !bench_.table().has(row_.cell); }

  /// A name is taken as it is typed: in either case, and with spaces.
  void rename(std::string_view typed);
  /// Traits that cannot go with `trait` are dropped.
  void setTrait(bool Material::*trait, bool on);
  void change(Material row);
  void change(std::vector<Reaction> reactions);

  /// The bench with the draft, as it last was without a fault.
  const MaterialTable& table() const { return *table_; }
  /// Just one of these is set.
  const std::optional<MaterialError>& fault() const { return fault_; }
  const std::optional<Outcome>& outcome() const { return outcome_; }
  /// For a draft that is left unfinished: the player's own, with it as a new material, as it last
  /// was without a fault. Null if nothing has been changed.
  const std::shared_ptr<const MaterialTable>& spare() const { return spare_; }

 private:
  MaterialDraft(const Workbench& bench, Material row, std::vector<Reaction> reactions);
  std::shared_ptr<const MaterialTable> benchWith(const std::vector<Reaction>& reactions) const;
  void check();
  void keepSpare();

  Workbench bench_;
  Material row_;
  std::vector<Reaction> reactions_;
  std::shared_ptr<const MaterialTable> table_;
  std::shared_ptr<const MaterialTable> untouched_;
  std::shared_ptr<const MaterialTable> spare_;
  std::optional<MaterialError> fault_;
  std::optional<Outcome> outcome_;
};

}  // namespace scree
