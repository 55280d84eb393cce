// Painting the ending: of the open world, or of a machine that turns a photograph into sand.
#pragma once

#include "game/play/workspace/documents.hpp"
#include "game/ui/dialogs/dialogs.hpp"
#include "game/ui/dialogs/easel.hpp"
#include "game/ui/dialogs/mark_tools.hpp"

namespace scree {

/// It keeps the paint from one showing to the next.
class EndingDialog {
 public:
  explicit EndingDialog(Workspace& workspace) : workspace_(workspace) {}

  void draw(Ui& ui);
  /// While it is closed: stops its work, and lets go of an ending that may be large.
  void rest();
  void dropTextures() { easel_ = {}; }
  /// Whether frames are needed even with no input.
  bool busy() const;

 private:
  /// A machine by its number, or else the open world as it stands.
  struct Target {
    std::optional<std::size_t> machine;
    detail::LevelParts level{};
    detail::SharedMoves moves{};
    bool operator==(const Target&) const = default;
  };

  /// What the autosave was last told of a sheet.
  struct Kept {
    std::optional<Target> target;
    std::vector<Mark> marks;
  };

  void appear();
  void study();
  void takeAPicture();
  void askForAPicture();
  MarkSheet& sheet();
  Count sheetNumber() const;
  Documents::LevelMaker painter();
  void keepThePaint();
  void watchItFall(Ui& ui);

  void drawTargets(Ui& ui);
  void drawEasel(Ui& ui, glm::vec2 size);
  void drawOutcomes(Ui& ui);
  void drawTools(Ui& ui);
  void drawFiles(Ui& ui);

  Workspace& workspace_;
  /// None for the open world.
  std::optional<std::size_t> machine_;
  std::size_t lastMachine_ = 0;
  /// The machines share one sheet. Each piece of the player's work has its own.
  MarkSheet machinesSheet_;
  std::map<Count, MarkSheet> worldsSheets_;
  std::map<Count, Kept> kept_;

  std::optional<Target> studied_;
  Job<std::shared_ptr<const EaselSubject>> studying_;
  /// Null while it is being worked out, and if there is a `fault_`.
  std::shared_ptr<const EaselSubject> subject_;
  std::string fault_;
  Job<std::shared_ptr<const Canvas>> shrinking_;

  Easel easel_;
  MarkTools tools_;
  /// Shown in place of all else, where there is no browser to ask.
  bool choosingAFile_ = false;
  FilePicker files_{FilePicker::Shows::Pictures};
};

}  // namespace scree
