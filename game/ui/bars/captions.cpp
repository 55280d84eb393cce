// The lines of text above and below the world.
#include "engine/formats/text.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/ui/bars/bars.hpp"

namespace scree {
namespace {

using Tips = std::vector<std::pair<std::string, std::string>>;

Tips tipsForSelecting(const Ui& ui, const Toolbox& toolbox, const std::string& click,
                      const std::string& other) {
  const Selection& selection = toolbox.selection;
  const Tips::value_type mirror(ui.key(Action::Mirror), "mirror");
  const Tips::value_type turn(ui.key(Action::Turn), "turn");
  if (selection.area())
    return {{"Drag", "move it"},
            {ui.key(Action::Copy), "copy"},
            mirror,
            turn,
            {ui.key(Action::Back), "put it down"}};
  if (selection.any()) return {{click, "put it down"}, mirror, turn, {other, "let go"}};
  return {{"Drag", "select"},
          {ui.key(Action::SelectAll), "select all"},
          {ui.key(Action::Paste), "paste"},
          {ui.key(Action::Edit), "edit mode, where nothing falls"}};
}

Tips::value_type tipForTheNib(Nib nib) {
  constexpr std::array<const char*, nibs> meanings{
      "draw a wall, on which grains stay", "draw glass: grains slide down it at 45° or steeper",
      "dig", "move a stroke, or one end of it", "rub out strokes"};
  return {"Drag", meanings.at(static_cast<std::size_t>(nib))};
}

Tips tipsFor(const Ui& ui, const Toolbox& toolbox, const WorldState& state) {
  const AttemptState* const attempt = state.attempt.get();
  const std::string click = toolbox.keyboardCursor ? ui.key(Action::Use) : "Click";
  const std::string other = toolbox.keyboardCursor ? ui.key(Action::UseOther) : "Right-click";
  switch (toolbox.tool().kind) {
    case ToolKind::Stick:
      if (attempt == nullptr)
        return {{click, "throw a stick along this row, from the nearer side"},
                {other, "from the far side"},
                {ui.key(Action::NextStick), "torch, bomb or heavy stick"},
                {ui.key(*commandFor(toolOf(ToolKind::Blast))), "bomb at the cursor"}};
      if (attempt->budget.sides == Sides::Both)
        return {{click, "throw a stick from the nearer side"}, {other, "from the far side"}};
      return {{click, "throw a stick at this height"}};
    case ToolKind::Blast:
      return {{click, "set off a bomb here"},
              {ui.key(Action::Smaller) + "  " + ui.key(Action::Larger), "its radius"}};
    case ToolKind::Pour:
      if (attempt != nullptr)
        return {{click, attempt->budget.spouts.empty() ? "pour from the top of this column"
                                                       : "pour from the nearest spout"}};
      return {{click, isLiquid(toolbox.poured()) ? "let a drop fall" : "drop a grain"},
              {"Hold", "pour a stream, which stops when you let go"}};
    case ToolKind::Tap:
      return {{click, "place a tap, or turn one off and on"},
              {"Drag", "move it"},
              {other, "remove it"}};
    case ToolKind::Goal:
      return {{"Drag", "add cells to the goal"}, {other, "take cells away"}};
    case ToolKind::Spout:
      return {{click, "place a spout"}, {other, "take one away"}};
    case ToolKind::Region:
      return {{"Drag", "let the player draw here"}, {other, "take a region away"}};
    case ToolKind::Pen:
      return {tipForTheNib(toolbox.pen.nib()),
              {other, "rub out a stroke"},
              {ui.key(Action::Pause), "run"},
              {ui.key(Action::Skip), "skip"}};
    case ToolKind::Select:
      return tipsForSelecting(ui, toolbox, click, other);
    case ToolKind::Brush:
      break;
  }
  const bool sand = isGrain(toolbox.tool().material) && !state.editing();
  const Tool& tool = toolbox.tool();
  const BrushForm form = toolbox.form;
  if (form == BrushForm::Ring || form == BrushForm::Disc)
    return {{"Drag", "from the middle outwards"}, {"Right-drag", "erase"}};
  if (!tool.onTheBar() || isLiquid(tool.material))
    return {{tool.label, tool.line}, {"Right-drag", "erase"}};
  return {{"Drag", sand ? "paint loose sand" : "paint"},
          {"Shift", "straight line"},
          {"Right-drag", "erase"},
          {"Middle-click", "pick"}};
}

Tips tipsForAFinger(const Toolbox& toolbox, const WorldState& state) {
  const Tips::value_type remove(icon::trash, "take away");
  if (toolbox.holds(ToolKind::Stick)) return {{"Hold", "aim"}, {"Lift", "throw"}};
  if (toolbox.holds(ToolKind::Blast)) return {{"Hold", "aim"}, {"Lift", "set off a bomb"}};
  if (toolbox.holds(ToolKind::Pen)) return {tipForTheNib(toolbox.pen.nib())};
  if (state.attempt) return {{"Hold", "aim"}, {"Lift", "pour"}};
  if (toolbox.holds(ToolKind::Pour)) return {{"Hold", "pour a stream"}};
  if (toolbox.holds(ToolKind::Tap))
    return {{"Touch", "place or turn off"}, {"Drag", "move"}, remove};
  if (toolbox.tool().authors()) return {{"Touch", "mark"}, remove};
  if (!toolbox.holds(ToolKind::Select)) return {{"Drag", lowerCase(toolbox.tool().command)}};
  if (toolbox.selection.area()) return {{"Drag", "move it"}};
  return {toolbox.selection.any() ? Tips::value_type("Touch", "put it down")
                                  : Tips::value_type("Drag", "select")};
}

/// The title is beside the description; or over it, on a narrow screen.
struct TitleLayout {
  std::string_view title;
  glm::vec2 titleCorner;
  float titleWidth;
  glm::vec2 descriptionCorner;
  float descriptionWidth;
  /// Before the interface's scale is applied, as beginBar() takes it.
  float height;
};

TitleLayout layOutTitle(Ui& ui, const WorldState& state) {
  const detail::LevelText& level = state.text();
  const std::string_view title = level.title.empty() ? std::string_view("Untitled") : level.title;
  if (ui.narrow) {
    const float room = ui.screen.x - ui.px(24);
    const float lines = ui.measure(level.description, room).y;
    const float more = level.description.empty() ? 0 : std::min(lines / ui.scale, 3 * 17.0F) + 4;
    return {title, {ui.px(12), ui.px(4)}, room, {ui.px(12), ui.px(30)}, room, 32 + more};
  }
  ImGui::PushFont(ui.fonts.title());
  const float titleWidth = std::min(ui.measure(title).x, ui.screen.x * 0.4F);
  ImGui::PopFont();
  const float left = titleWidth + ui.px(32);
  const float room = ui.screen.x - left - ui.px(16);
  const bool twoLines = ui.measure(level.description, room).y > 1.5F * ImGui::GetFontSize();
  return {title,          {ui.px(16), ui.px(twoLines ? 11 : 5)},
          titleWidth + 1, {left, ui.px(twoLines ? 5 : 9)},
          room,           twoLines ? 48.0F : 36.0F};
}

void drawTitle(Ui& ui, const WorldState& state, Win win) {
  const TitleLayout layout = layOutTitle(ui, state);
  if (drawOutcome(ui, state, win, layout.height)) return;
  ui.beginBar("title", true, layout.height);
  ui.rememberPanel("title");
  ImGui::PushFont(ui.fonts.title());
  ui.label(vec(ImGui::GetWindowPos()) + layout.titleCorner, layout.title, layout.titleWidth);
  ImGui::PopFont();
  ImGui::SetCursorPos(im(layout.descriptionCorner));
  ui.text(state.text().description, 0xBCC4E4, layout.descriptionWidth);
  ImGui::End();
}

void drawTips(Ui& ui, const Game& game, const Toolbox& toolbox) {
  Tips tips =
      ui.touched() ? tipsForAFinger(toolbox, game.state()) : tipsFor(ui, toolbox, game.state());
  if (toolbox.tracing)
    tips = {{ui.touched() ? "Touch a grain" : "Point at a grain",
             "where it came from, and where it ends"}};
  if (const FinalState* const ending = game.world().ending.shown();
      ending != nullptr && ending->hasNoEndInSight)
    tips.emplace(tips.begin(), icon::ending, "no end is in sight");
  const std::optional<Count> room = game.world().previewer.roomForATap();
  if (room && toolbox.holds(ToolKind::Tap))
    tips.emplace(tips.begin(), grouped(*room), "would fit under a tap here");
  tips.emplace_back(ui.touched() ? "Two fingers" : "Wheel", ui.touched() ? "zoom, pan" : "zoom");
  if (!ui.touched()) tips.emplace_back(ui.key(Action::Help), "all controls");
  const auto widthOf = [&](const Tips::value_type& tip) {
    return ImGui::CalcTextSize((tip.first + tip.second).c_str()).x + ui.px(6) + ui.px(22);
  };
  float width = -ui.px(22);
  for (const Tips::value_type& tip : tips) width += widthOf(tip);
  for (; tips.size() > 1 && width > ui.screen.x - ui.px(20); tips.pop_back())
    width -= widthOf(tips.back());
  ui.beginBar("tips", false, footHeight);
  ui.rememberPanel("tips");
  ImGui::SetCursorPos({std::max(ui.px(10), std::floor((ui.screen.x - width) / 2)), ui.px(7)});
  for (const auto& [keys, meaning] : tips) {
    ui.text(keys, palette::gold);
    ui.gap(6);
    ui.text(meaning, theme::dim);
    ui.gap(22);
  }
  ImGui::End();
}

}  // namespace

void drawCaptions(Ui& ui, const Game& game, const Toolbox& toolbox, Win win) {
  const WorldState& state = game.state();
  if (!ui.low || state.attempt) drawTitle(ui, state, win);
  if (!ui.low) drawTips(ui, game, toolbox);
}

}  // namespace scree
