// The pens of a puzzle with ink, and the button that lets the taps run, within the toolbar.
#include "game/play/tools/toolbox.hpp"
#include "game/ui/bars/bars.hpp"
#include "game/view/icons.hpp"

namespace scree {

void drawNibs(Ui& ui, Toolbox& toolbox, bool named) {
  struct Face {
    const char* glyph;
    const char* name;
    const char* tip;
  };
  constexpr std::array<Face, nibs> faces{
      {{icon::wall, "Wall", "Draw a wall: a grain stays where it lands on it"},
       {icon::glass, "Glass", "Draw glass: grains slide down it at 45° or steeper"},
       {icon::dig, "Dig", "Dig through anything"},
       {icon::move, "Move", "Move a stroke, or one end of it"},
       {icon::erase, "Rub out", "Rub out a stroke, and get its ink back"}}};
  bool first = true;
  for (std::size_t number = 0; number < faces.size(); ++number) {
    const auto nib = static_cast<Nib>(number);
    if (!toolbox.pen.offers(nib)) continue;
    if (!std::exchange(first, false)) ui.gap(2);
    const Face& face = faces[number];
    const Tool& keyed =
        *std::ranges::find(builtInTools(), static_cast<char>('1' + number), &Tool::key);
    // On a phone there is room for a name or a glyph, and a name says more.
    const std::string caption = ui.narrow || !named ? face.name : captioned(face.glyph, face.name);
    if (ui.button(caption, chosenIf(toolbox.pen.nib() == nib && !toolbox.tracing)))
      toolbox.choose(keyed);
    ui.remember(std::string("nib ") + face.name);
    ui.tooltip(face.tip, ui.key(*commandFor(keyed)));
  }
}

void drawPenOptions(Ui& ui, const Toolbox& toolbox, const Game& game) {
  const WorldState& state = game.state();
  if (!ui.narrow) ui.gap(12);
  if (ui.button(toolbox.pen.freehand ? captioned(icon::brush, "Freehand###form")
                                     : captioned(icon::line, "Straight###form"),
                Look::Plain, theme::text, ui.px(108)))
    ui.run(Action::NextForm);
  ui.remember("pen_form");
  ui.tooltip("Straight lines, or freehand", ui.key(Action::NextForm));
  ui.gap(2);
  ui.command(Action::Clear, icon::trash,
             state.attempt->actions.empty() ? Look::Disabled : Look::Quiet);
  ui.gap(8);
  const FinalState* const ending = game.world().ending.shown();
  const bool waits = (state.paused && !state.finished) || state.moves->empty();
  const bool wins = ending != nullptr && ending->meetsEveryGoal();
  if (ui.button(waits ? captioned(icon::play, "Run###run") : captioned(icon::again, "Rewind###run"),
                state.moves->empty() ? Look::Disabled
                : waits && wins      ? Look::Bold
                                     : Look::Plain,
                palette::gold, ui.px(100)))
    ui.run(waits ? Action::Pause : Action::Restart);
  ui.remember("run");
  ui.tooltip(waits ? "Let it all run" : "Back to the start, with your strokes",
             ui.key(waits ? Action::Pause : Action::Restart));
}

}  // namespace scree
