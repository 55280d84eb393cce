#include "game/ui/debug_panel.hpp"

#include <fmt/format.h>

#include "engine/formats/text.hpp"

namespace scree {
namespace {

void row(Ui& ui, std::string_view name, const std::string& value) {
  ui.text(name, theme::dim);
  ImGui::SameLine(ui.px(128));
  ui.text(value);
}

std::string mebibytes(std::size_t bytes) {
  return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / (1 << 20));
}

void drawCounters(Ui& ui) {
  const Desk& desk = ui.desk;
  const Session& session = desk.game.session();
  const Simulation& simulation = session.timeline().simulation();
  const Count done = std::max<Count>(0, session.position().move);
  row(ui, "Moves",
      fmt::format("{} done, {} queued", grouped(done), grouped(session.end().move - done)));
  row(ui, "Rocks placed", grouped(simulation.tally().rocksPlaced));
  row(ui, "  blocked", grouped(simulation.tally().rocksBlocked));
  row(ui, "  in flight", grouped(std::ssize(desk.game.stage().grains)));
  constexpr std::array materials{"empty", "wall", "mineral", "rock"};
  const Point cell = desk.hand.cell();
  row(ui, "Cell",
      fmt::format("{}, {}: {}", cell.column.value, cell.height.value,
                  materials.at(static_cast<std::size_t>(session.grid()[cell]))));

  const CheckpointStats& poured = simulation.pourPaths().stats();
  const CheckpointStats& slid = simulation.avalanchePaths().stats();
  ImGui::Separator();
  row(ui, "Checkpoints",
      fmt::format("{} here, {} in all", simulation.pourPaths().depth(cell.column),
                  grouped(static_cast<Count>(simulation.pourPaths().totalDepth()))));
  row(ui, "  pushes", grouped(poured.pushes + slid.pushes));
  row(ui, "  pops", grouped(poured.pops + slid.pops));
  row(ui, "  steps saved",
      grouped(std::max<Count>(
          0, poured.stepsOwed + slid.stepsOwed - poured.stepsWalked - slid.stepsWalked)));
  ImGui::Separator();
  row(ui, "World, stacks",
      mebibytes(session.grid().bytes() + simulation.pourPaths().bytes() +
                simulation.avalanchePaths().bytes()));
  row(ui, "History",
      fmt::format("{} in {}", mebibytes(session.timeline().snapshots().bytes()),
                  counted(static_cast<Count>(session.timeline().snapshots().count()), "snapshot")));
  row(ui, "Playback", mebibytes(desk.game.projector().playback().bytes()));
}

}  // namespace

void DebugPanel::record(const FrameTimes& times) {
  for (std::size_t series = 0; const double seconds : {times.frame, times.engine, times.drawing}) {
    milliseconds_[series++][next_] = static_cast<float>(seconds * 1000);
  }
  next_ = (next_ + 1) % framesKept;
}

void DebugPanel::drawTimes(const Ui& ui) {
  for (std::size_t series = 0; const char* const name : {"frame", "engine", "drawing"}) {
    const std::array<float, framesKept>& values = milliseconds_[series++];
    const std::string caption =
        fmt::format("{} {:.1f} ms", name, values[(next_ + framesKept - 1) % framesKept]);
    ImGui::PushID(name);
    ImGui::PlotLines("", values.data(), framesKept, static_cast<int>(next_), caption.c_str(), 0, 33,
                     {ImGui::GetContentRegionAvail().x, ui.px(36)});
    ImGui::PopID();
  }
}

void DebugPanel::drawAudit(Ui& ui) {
  if (ui.button(
          audit_.running() ? "Running slowly… stop###audit" : "Run the same moves slowly###audit",
          Look::Plain, theme::text, -1)) {
    audit_.running() ? audit_.cancel() : audit_.start(ui.desk.game.session());
  }
  const std::optional<Audit::Report>& report = audit_.report();
  if (!report) return;
  for (const auto& [name, run] :
       {std::pair("Fast", report->fast), std::pair("Plain", report->plain)}) {
    ui.text(fmt::format("{:016x}", run.hash),
            report->fast.hash == report->plain.hash ? palette::success : palette::refusal);
    ImGui::SameLine(ui.px(170));
    ui.text(fmt::format("{} {:.1f} ms", name, run.seconds * 1000));
  }
}

void DebugPanel::draw(Ui& ui) {
  const Session& session = ui.desk.game.session();
  // Hashing reads the whole world, so a large one that keeps changing is hashed now and then.
  const std::pair state(session.revision(), session.position());
  if (state != hashed_ &&
      sinceHash_.seconds() > static_cast<double>(session.grid().size().cells()) * 1e-8) {
    hash_ = session.grid().hash();
    hashed_ = state;
    sinceHash_ = {};
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(3)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(6), ui.px(3)});
  ui.beginSidePanel("debug", 320);
  drawTimes(ui);
  drawCounters(ui);
  row(ui, "State hash", fmt::format("{:016x}", hash_));
  ImGui::Separator();
  ImGui::Checkbox("This column's checkpoint stack", &ui.desk.showsStack);
  ImGui::Checkbox("Clusters and their anchors", &ui.desk.showsClusters);
  drawAudit(ui);
  ImGui::End();
  ImGui::PopStyleVar(2);
}

}  // namespace scree
