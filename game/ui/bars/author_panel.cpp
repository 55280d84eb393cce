#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "game/play/frames/par_search.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/play/worker/playthrough.hpp"
#include "game/ui/bars/bars.hpp"
#include "game/ui/widgets/pieces_choice.hpp"

namespace scree {
namespace {

/// Passes on whether the last widget changed. If so, `field` is set to tell it from the others.
bool edited(ImGuiID& field, bool changed) {
  if (changed) field = ImGui::GetID("field") + static_cast<ImGuiID>(ImGui::GetCursorPosY());
  return changed;
}

template <class Number>
bool numberField(Ui& ui, ImGuiID& field, const char* name, Number& value, Count lowest,
                 Count highest) {
  ImGui::SetNextItemWidth(ui.px(130));
  const Count step = 1;
  Count wide = value;
  const bool changed = ImGui::InputScalar(name, ImGuiDataType_S64, &wide, &step);
  value = static_cast<Number>(std::clamp(wide, lowest, highest));
  return edited(field, changed);
}

template <class Choice>
bool choiceField(Ui& ui, const char* name, Choice& value, std::span<const char* const> names) {
  int number = static_cast<int>(value);
  ImGui::SetNextItemWidth(ui.px(130));
  const bool changed = ImGui::Combo(name, &number, names.data(), static_cast<int>(names.size()));
  value = static_cast<Choice>(number);
  return changed;
}

bool pouredField(Ui& ui, const Looks& looks, Cell& material) {
  std::vector<Cell> kinds;
  std::vector<const char*> names;
  for (const MaterialLook& look : looks.all()) {
    if (!canBePoured(look.cell)) continue;
    kinds.push_back(look.cell);
    names.push_back(look.label);
  }
  auto chosen = static_cast<std::size_t>(std::ranges::find(kinds, material) - kinds.begin());
  if (!choiceField(ui, "poured", chosen, names)) return false;
  material = kinds[chosen];
  return true;
}

bool kindField(Ui& ui, const Toolbox& toolbox, Goal& goal) {
  const std::vector<Goal> kinds = detail::everyKindOfGoal(toolbox.materials());
  std::vector<std::string> words(kinds.size());
  std::vector<const char*> captions(kinds.size());
  for (std::size_t kind = 0; kind < kinds.size(); ++kind)
    captions[kind] = (words[kind] = captionOf(kinds[kind], toolbox.materials())).c_str();
  const auto isAlike = [&](const Goal& kind) {
    return kind.kind == goal.kind && wantedBy(kind) == wantedBy(goal);
  };
  auto chosen = static_cast<std::size_t>(std::ranges::find_if(kinds, isAlike) - kinds.begin());
  if (!choiceField(ui, "##kind", chosen, captions)) return false;
  goal.kind = kinds[chosen].kind;
  goal.material = kinds[chosen].material;
  goal.colour = Dye::None;
  return true;
}

/// Those that the taps give of `material`, and those that are in the world, up to a menu's worth.
std::vector<Dye> dyesOf(Cell material, const Stage& stage) {
  constexpr std::size_t most = 16;
  std::vector<Dye> dyes{Dye::None};
  const auto add = [&](Cell of, Dye dye) {
    if (of == material && std::ranges::count(dyes, dye) == 0) dyes.push_back(dye);
  };
  for (const Tap& tap : stage.taps) add(tap.material, tap.dye);
  const Grid& grid = stage.resting;
  const Index stride = 1 + grid.indexCount() / 200'000;
  for (Index at = 0; grid.dyed() && dyes.size() < most && at < grid.indexCount(); at += stride)
    add(grid[at], grid.dye(at));
  return dyes;
}

bool colourField(Ui& ui, const Stage& stage, Goal& goal) {
  if (!isSolid(wantedBy(goal))) return false;
  const auto nameOf = [&](Dye dye) {
    return dye == Dye::None ? "any colour" : nameOfColour(rgbOf(dye));
  };
  ImGui::SetNextItemWidth(ui.px(130));
  const bool open = ImGui::BeginCombo("##colour", nameOf(goal.colour));
  if (!open) {
    ui.remember("goal_colour");
    return false;
  }
  const Dye before = goal.colour;
  for (const Dye dye : dyesOf(wantedBy(goal), stage)) {
    ImGui::PushID(static_cast<int>(dye));
    ImGui::PushStyleColor(ImGuiCol_Text,
                          ink(dye == Dye::None ? theme::text : mixed(rgbOf(dye), 0xFFFFFF, 70)));
    if (ImGui::Selectable(nameOf(dye), dye == before)) goal.colour = dye;
    ImGui::PopStyleColor();
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return goal.colour != before;
}

bool drawCount(Ui& ui, const std::vector<ShownGoal>& shown, ImGuiID& field, Goal& goal,
               std::size_t number) {
  Count cells = 0;
  for (const Span span :
       number < shown.size() ? std::span(*shown[number].cells) : std::span<const Span>())
    cells += span.length();
  Count count = goal.count.value_or(cells);
  const std::string caption = fmt::format("of {}###count", counted(cells, "cell"));
  const bool changed = numberField(ui, field, caption.c_str(), count, 1, std::max<Count>(cells, 1));
  ui.tooltip("How many of the goal's cells are enough to win");
  if (changed) goal.count = count < cells ? std::optional(count) : std::nullopt;
  return changed;
}

bool drawGoals(Ui& ui, Toolbox& toolbox, const Game& game, ImGuiID& field, Puzzle& puzzle) {
  const auto chooseGoal = [&](std::size_t goal, const std::string& caption, Colour colour) {
    const bool chosen = toolbox.holds(ToolKind::Goal) && toolbox.goal == goal;
    if (!ui.button(caption, chosen ? Look::Chosen : Look::Plain, colour)) return;
    toolbox.goal = goal;
    toolbox.choose(toolOf(ToolKind::Goal));
  };
  bool changed = false;
  for (std::size_t number = 0; number < std::min(mostGoalsShown, puzzle.goals.size()); ++number) {
    Goal& goal = puzzle.goals[number];
    ImGui::PushID(static_cast<int>(number));
    changed |= kindField(ui, toolbox, goal);
    ui.gap(4);
    chooseGoal(number, icon::goal, colourOf(goal));
    ui.tooltip("Drag in the world to add cells to this goal");
    ui.gap(4);
    const bool removed = ui.button(icon::trash);
    changed |= colourField(ui, game.stage(), goal);
    changed |= drawCount(ui, *game.state().goals, field, goal, number);
    ImGui::PopID();
    if (removed) puzzle.goals.erase(puzzle.goals.begin() + static_cast<std::ptrdiff_t>(number));
    changed |= removed;
  }
  chooseGoal(puzzle.goals.size(), fmt::format("{}  Add a goal", icon::plus), theme::text);
  ui.tooltip("Then drag a rectangle in the world");
  return changed;
}

/// The two ways to play share no budget and no solution.
bool drawWayToPlay(Ui& ui, Size world, Puzzle& puzzle) {
  int way = puzzle.budget.ink > 0 ? 1 : 0;
  if (!ui.choice("way", way, std::array{"Sticks and pours", "Ink"})) return false;
  puzzle.solution.clear();
  puzzle.budget = firstBudget(way == 1, world);
  return true;
}

bool drawInkBudget(Ui& ui, Toolbox& toolbox, ImGuiID& field, Budget& budget) {
  bool changed = numberField(ui, field, "cells of ink", budget.ink, 1, maxInk);
  if (budget.par > budget.ink) budget.par.reset();
  for (std::size_t pen = 0; const char* const name : {"Wall", "Glass", "Dig"}) {
    if (pen > 0) ui.gap(10);
    bool& has = budget.hasPen.at(pen++);
    changed |= ImGui::Checkbox(name, &has);
    has = has || budget.hasPen == decltype(budget.hasPen){};
  }
  for (const auto& [kind, tip] :
       {std::pair(ToolKind::Region,
                  "Drag where the player may draw. With no region, that is anywhere."),
        std::pair(ToolKind::Tap, "Taps run once the player has drawn")}) {
    const Tool& tool = toolOf(kind);
    if (ui.button(captioned(tool.glyph, tool.label),
                  toolbox.holds(kind) ? Look::Chosen : Look::Plain))
      toolbox.choose(tool);
    ui.remember(std::string("author ") + tool.label);
    ui.tooltip(tip);
    ui.gap(4);
  }
  ImGui::NewLine();
  return ImGui::Checkbox("Preview", &budget.preview) || changed;
}

std::string describeSolution(const Puzzle& puzzle) {
  if (puzzle.solution.empty()) return "No solution yet. Play it and win, or:";
  if (puzzle.budget.ink == 0) return "Solution: " + counted(std::ssize(puzzle.solution), "action");
  return "Least ink known: " + grouped(puzzle.budget.par.value_or(puzzle.budget.ink));
}

bool drawBudget(Ui& ui, Toolbox& toolbox, ImGuiID& field, Budget& budget) {
  bool changed = numberField(ui, field, "actions", budget.actions, 1, maxActions);
  if (budget.par > budget.actions) budget.par.reset();
  changed |=
      choiceField(ui, "sticks from", budget.sides,
                  std::array{"either side", "the left", "the right", "each in turn", "nowhere"});
  changed |= numberField(ui, field, "torches", budget.torches, 0, maxActions);
  changed |= numberField(ui, field, "bombs", budget.bombs, 0, maxActions);
  if (budget.bombs > 0) changed |= numberField(ui, field, "blast radius", budget.blast, 1, maxSide);
  changed |= numberField(ui, field, "heavy sticks", budget.heavies, 0, maxActions);
  if (budget.heavies > 0) changed |= numberField(ui, field, "bite size", budget.bite, 1, maxBite);
  if (budget.torches + budget.bombs + budget.heavies > 0)
    changed |= numberField(ui, field, "plain sticks", budget.sticks, 0, maxActions);
  changed |= numberField(ui, field, "in a pour", budget.pour, 0, maxCount);
  if (budget.pour > 0) changed |= pouredField(ui, toolbox.looks(), budget.material);
  if (budget.pour == 0) budget.material = defaultGrain;
  if (budget.pour == 0) budget.spouts.clear();
  if (ui.button(fmt::format("{}  Spouts", icon::pour),
                toolbox.holds(ToolKind::Spout) ? Look::Chosen : Look::Plain))
    toolbox.choose(toolOf(ToolKind::Spout));
  ui.tooltip("With no spout, a pour may start at the top of any column");
  ui.gap();
  return ImGui::Checkbox("Preview", &budget.preview) || changed;
}

}  // namespace

void drawAuthorPanel(Ui& ui, Game& game, Toolbox& toolbox, ParSearch& search) {
  const detail::LevelText& level = game.state().text();
  std::string title = level.title;
  std::string description = level.description;
  Puzzle puzzle = level.puzzle.value_or(Puzzle{});
  ImGuiID field = 0;

  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(8), ui.px(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(5)});
  ui.beginSidePanel("author", 280);
  const float width = ImGui::GetContentRegionAvail().x;
  ui.heading("Edit mode");
  ui.text("Nothing falls until you play.", theme::dim, width);
  ImGui::PushItemWidth(width);
  bool changed = edited(field, ui.field("##title", "Title", title));
  ui.remember("title_field");
  ui.panels.titleTyped |= changed;
  changed |= edited(field, ui.field("##description", "Description", description));
  ImGui::PopItemWidth();
  choosePieces(ui, game);
  ImGui::Separator();
  changed |= drawGoals(ui, toolbox, game, field, puzzle);
  const bool isPuzzle = !puzzle.goals.empty();
  if (isPuzzle) {
    ImGui::Separator();
    changed |= drawWayToPlay(ui, game.state().size(), puzzle);
    changed |=
        (puzzle.budget.ink > 0 ? drawInkBudget : drawBudget)(ui, toolbox, field, puzzle.budget);
    ui.text(describeSolution(puzzle), theme::dim, width);
    if (ui.button(search.running() ? "Searching… stop###par" : "Ask the solver for the par###par"))
      search.running() ? search.cancel() : search.start();
  }
  ImGui::Separator();
  ui.command(Action::Edit, fmt::format("{}  Play", icon::play), Look::Bold);
  ui.gap(6);
  ui.command(Action::ExportLevel, "Export level…", Look::Plain);
  ImGui::End();
  ImGui::PopStyleVar(2);

  if (!changed) return;
  const detail::LevelText revised{title, description,
                                  isPuzzle ? std::optional(puzzle) : std::nullopt};
  game.postAimed([revised, field](Playthrough& play) { play.editor().revise(revised, field); });
}

}  // namespace scree
