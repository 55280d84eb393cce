#include "game/play/workspace/material_shop.hpp"

#include "engine/formats/text.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {
namespace {

bool isWantedBy(const std::optional<Puzzle>& puzzle, Cell material) {
  return puzzle && (puzzle->budget.material == material ||
                    std::ranges::count(puzzle->goals, material, wantedBy) > 0);
}

}  // namespace

const Workbench& MaterialShop::bench() {
  const MaterialTable& level = game_.state().materials();
  if (!bench_ || &bench_->level() != &level || &bench_->mine() != &mine_.table())
    return bench_.emplace(level, mine_.table());
  return *bench_;
}

bool MaterialShop::isUpToDate(const MaterialDraft& made) const {
  return made.bench().level().own() == game_.state().materials().own() &&
         &made.bench().mine() == &mine_.table();
}

void MaterialShop::setLevels(const Import& taken, Cell material, Past past) {
  toolbox_.letGo();
  toolbox_.chooseOnceThere((*taken.table)[taken.numberOf(material)].name);
  game_.postAimed(
      [table = taken.table, past](Playthrough& play) { play.editor().setMaterials(*table, past); });
}

void MaterialShop::takeUp(Cell material) {
  const MaterialTable& level = bench().level();
  setLevels(imported(level, bench().table(), only(material), Counterparts::within(level)), material,
            Past::Stays);
}

bool MaterialShop::bearsOnThePast(const MaterialDraft& made) const {
  const std::optional<MaterialDraft::Outcome>& outcome = made.outcome();
  return outcome &&
         !playAlike(made.bench().level(), *outcome->level.table, game_.state().materialsPlayed);
}

void MaterialShop::keep(const MaterialDraft& made, Past past) {
  const std::optional<MaterialDraft::Outcome>& outcome = made.outcome();
  if (!outcome) return;
  const MaterialTable& kept = *outcome->mine.table;
  const bool wasMine = made.bench().isMine(made.row().cell);
  if (const auto others =
          std::ssize(kept.rows()) - std::ssize(mine_.table().rows()) - (wasMine ? 0 : 1);
      others > 0)
    notices_.tell(counted(others, "material") + " of this level came along, for its reactions");
  history_.follow(game_.state().level.world, mine_.table().shared());
  // Undo takes back a change, but a new material is more than a move in one world.
  if (made.isNew() || outcome->level.table->own() == made.bench().level().own()) {
    history_.forget();
  } else {
    history_.expect(mine_.table().shared(), outcome->level.table);
  }
  mine_.keep(kept);
  setLevels(outcome->level, made.row().cell, past);
}

void MaterialShop::putAway() {
  const std::optional<MaterialDraft> made = std::exchange(draft, {});
  if (!made || !made->spare()) return;
  history_.forget();
  mine_.keep(*made->spare());
  notices_.tell("What you were making is kept among your materials");
}

void MaterialShop::tick() {
  if (const auto earlier = history_.follow(game_.state().level.world, mine_.table().shared()))
    draft && draft->spare() ? putAway() : mine_.keep(*earlier);
  mine_.keepForNextTime(draft ? draft->spare() : nullptr);
}

std::vector<std::string> MaterialShop::othersThatNeed(Cell material) {
  const OwnMaterials all = bench().table().own().value_or(OwnMaterials{});
  const OwnMaterials left = without(all, material);
  std::vector<std::string> names;
  for (const Material& row : left.rows) {
    const auto isIts = [&](const Reaction& reaction) { return takesPartIn(row.cell, reaction); };
    if (row != bench().table()[row.cell] ||
        std::ranges::count_if(left.reactions, isIts) != std::ranges::count_if(all.reactions, isIts))
      names.push_back(row.name);
  }
  return names;
}

void MaterialShop::remove(Cell material) {
  const Workbench from = bench();
  history_.forget();
  const auto lessIt = [](const MaterialTable& table, Cell cell) {
    return MaterialTable::with(without(table.own().value_or(OwnMaterials{}), cell));
  };
  if (from.isMine(material)) mine_.keep(*lessIt(from.mine(), from.inMine()[material]));
  if (!from.level().has(material)) return;
  const WorldState& state = game_.state();
  const bool inUse = ((state.materialsPlayed | state.materialsNamed) & only(material)).any() ||
                     isWantedBy(state.text().puzzle, material);
  game_.postAimed(
      [inUse, table = inUse ? nullptr : lessIt(from.level(), material)](Playthrough& play) {
        if (inUse)
          return play.notices().tell(
              "It is no longer among your own, but this world has used it, so it stays here");
        play.editor().setMaterials(*table, Past::Stays);
      });
}

}  // namespace scree
