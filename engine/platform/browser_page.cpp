// page.hpp, as calls to the script in game/web/page.js.
#include <emscripten.h>
#include <emscripten/bind.h>
#include <emscripten/val.h>
#include <sys/file.h>

#include <cerrno>

#include "engine/platform/page.hpp"

namespace scree::platform {
namespace {

using emscripten::val;

Page::Answers theAnswers;

val script() { return val::module_property("page"); }

class ScriptedPage : public Page {
  void answerWith(Answers answers) override {
    theAnswers = std::move(answers);
    script().call<void>("beginTelling");
  }

  std::string linkedCode() override { return script().call<std::string>("linkedCode"); }
  std::string address() override { return script().call<std::string>("address"); }
  std::string recall() override { return script().call<std::string>("recall"); }
  void remember(const std::string& word) override { script().call<void>("remember", word); }
  bool hasGraphicsCard() override { return script().call<bool>("hasGraphicsCard"); }
  bool isUsedByTouch() override { return script().call<bool>("isUsedByTouch"); }

  void pickFile() override { script().call<void>("pickFile"); }
  void paste() override { script().call<void>("paste"); }
  void copy(const std::string& text, const std::string& news) override {
    script().call<void>("copy", text, news);
  }
  void setFullScreen(bool fullScreen) override { script().call<void>("setFullScreen", fullScreen); }
  void setTyping(bool typing) override { script().call<void>("setTyping", typing); }
  void keepInView(float points) override { script().call<void>("keepInView", points); }

  void download(const std::filesystem::path& file) override {
    script().call<void>("download", file.string());
  }
  Letter drawLetter(char32_t letter, int height) override {
    const val drawn = script().call<val>("drawLetter", static_cast<int>(letter), height);
    return {drawn["width"].as<int>(), drawn["coverage"].as<std::string>()};
  }
  void announce(const std::string& text) override { script().call<void>("announce", text); }
  void reveal() override { script().call<void>("reveal"); }
  void fail(const char* cause) override { script().call<void>("fail", val::u8string(cause)); }
};

void hear(int kind, std::string bytes) {
  theAnswers.hear({static_cast<Page::Event::Kind>(kind), std::move(bytes)});
}
std::string describe() { return theAnswers.describe(); }
std::string print() { return theAnswers.print(); }

}  // namespace

Page* page() {
  static ScriptedPage scripted;
  return &scripted;
}

// NOLINTNEXTLINE(readability-identifier-naming)
EMSCRIPTEN_BINDINGS(page) {
  emscripten::function("hear", &hear);
  emscripten::function("describe", &describe);
  emscripten::function("printCells", &print);
}

/// A plain export, since it switches between fibres.
extern "C" EMSCRIPTEN_KEEPALIVE void keepWork() {
  if (theAnswers.keepWork) theAnswers.keepWork();
}

}  // namespace scree::platform

/// Emscripten's own flock() grants every lock. This one knows of other fibres, and of other tabs.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int flock(int descriptor, int /*operation*/) {
  if (scree::platform::script().call<bool>("lock", descriptor)) return 0;
  errno = EWOULDBLOCK;
  return -1;
}
