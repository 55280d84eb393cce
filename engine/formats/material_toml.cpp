#include "engine/formats/material_toml.hpp"

#include <fmt/format.h>

#include "engine/formats/colour_text.hpp"
#include "engine/formats/material_file.hpp"

namespace scree {
namespace {

constexpr int materialFileFormat = 1;

constexpr std::array<std::pair<std::string_view, bool Material::*>, 7> traitKeys{
    {{"slippery", &Material::slippery},
     {"swallows", &Material::swallows},
     {"burns", &Material::burns},
     {"explodes", &Material::explodes},
     {"lights", &Material::lights},
     {"wets", &Material::wets},
     {"resists", &Material::resists}}};
constexpr std::array<std::pair<std::string_view, Cell Material::*>, 2> remainsKeys{
    {{"leaves", &Material::leaves}, {"rubble", &Material::rubble}}};

class MaterialReader {
 public:
  explicit MaterialReader(const TomlTable& file) : file_(file) {}

  std::shared_ptr<const MaterialTable> read() {
    try {
      if (const std::optional<TomlTable> all = file_.table("materials")) readRows(*all);
      if (const std::optional<Passage> text = file_.text("reactions")) readReactions(*text);
      return MaterialTable::with(own_);
    } catch (const MaterialError& error) {
      const auto& [material, key, reaction] = error.place();
      if (reaction && *reaction < lines_.size()) reactions_.fail(lines_[*reaction], error.what());
      for (const auto& [name, section] : sections_) {
        if (name == material) section.fail(key, error.what());
      }
      file_.fail(file_.has("reactions") ? "reactions" : "materials", error.what());
    }
  }

 private:
  void readRows(const TomlTable& all) {
    for (const std::string_view key : all.keysAsWritten()) {
      if (const std::optional<TomlTable> section = all.table(key))
        sections_.emplace_back(lowerCase(key), *section);
      if (sections_.size() > maxOwnMaterials) break;
    }
    std::vector<Material> rows;
    rows.reserve(sections_.size());
    for (const auto& [name, section] : sections_) rows.push_back(readRow(name, section));
    // Those that state their numbers get them first.
    const auto isNumbered = [&](const Material& row) {
      return sections_[static_cast<std::size_t>(&row - rows.data())].second.has("number");
    };
    std::ranges::copy_if(rows, std::back_inserter(own_.rows), isNumbered);
    for (Material& row : rows) {
      if (isNumbered(row)) continue;
      row.cell = numberFor(row.name, classOf(row.cell), own_);
      own_.rows.push_back(row);
    }
    own_.rows = std::move(rows);
    for (std::size_t row = 0; row < sections_.size(); ++row) {
      for (const auto& [key, field] : remainsKeys) {
        if (const std::optional<Passage> name = sections_[row].second.text(key))
          own_.rows[row].*field = name->at(name->text, [&] { return cellNamed(name->text); });
      }
    }
  }

  static Material readRow(const std::string& name, const TomlTable& section) {
    for (const std::string_view key : {"reactions", "moves", "grid", "solution"}) {
      if (section.has(key))
        section.fail(key, quoted(key) + " must come before the first section in square brackets");
    }
    section.allowOnly({"class", "letter", "colour", "weight", "slippery", "swallows", "burns",
                       "leaves", "explodes", "lights", "wets", "rubble", "resists", "look",
                       "number"});
    for (const std::string_view key : {"class", "letter", "colour"}) {
      if (!section.has(key) && !(key == "colour" && section.has("look")))
        section.fail(key, fmt::format("the material {} needs a '{}'", scree::quoted(name), key));
    }
    const auto kind =
        static_cast<MaterialClass>(section.choice("class", detail::classNames).value_or(0));
    const std::string_view letter = section.text("letter").value_or(Passage{}).text;
    Material row{
        .cell = cellOf(kind, static_cast<int>(section.integer("number", 0, 31).value_or(0))),
        .name = name,
        .letter = letter.size() == 1 ? letter.front() : '\0',
        .weight = static_cast<int>(section.integer("weight", 1, 100'000).value_or(0))};
    for (const auto& [key, field] : traitKeys) row.*field = section.flag(key).value_or(false);
    row.burns = section.flag("burns").value_or(row.explodes || section.has("leaves"));
    if (const std::optional<Passage> colour = section.text("colour")) {
      const std::string_view digits = trimmed(colour->text);
      // 0 would be no colour.
      row.colour = std::max(1U, colour->at(digits, [&] {
        return detail::parseColour(digits.substr(digits.starts_with('#') ? 1 : 0));
      }));
    }
    std::vector<std::string_view> looks;
    for (const Material& model : builtInMaterials().rows()) looks.push_back(model.name);
    if (const std::optional<std::size_t> look = section.choice("look", std::span(looks).subspan(1)))
      row.look = builtInMaterials().rows()[*look + 1].cell;
    return row;
  }

  Cell cellNamed(std::string_view word) const {
    const std::string name = lowerCase(trimmed(word));
    std::vector<std::string> known;
    for (const std::span<const Material> rows :
         {std::span(own_.rows), std::span(builtInMaterials().rows())}) {
      for (const Material& row : rows) {
        if (row.name == name) return row.cell;
        known.push_back(row.name);
      }
    }
    throw InputError("unknown material " + scree::quoted(name) + "; use " +
                     detail::alternatives(known));
  }

  /// "M", "M/M" where it differs beside a fixed or rigid cell, and either with ":RRGGBB".
  Product readProduct(std::string_view text) const {
    const bool dyed = text.find(':') != std::string_view::npos;
    std::string_view names = takeUntil(text, ':');
    const bool differs = names.find('/') != std::string_view::npos;
    const Cell loose = cellNamed(takeUntil(names, '/'));
    return {loose, differs ? cellNamed(names) : loose,
            dyed ? detail::parseDye(trimmed(text)) : Dye::None};
  }

  static std::optional<MaterialClass> classIn(std::string_view text) {
    if (lowerCase(takeWord(text)) != "any") return std::nullopt;
    const auto name = std::ranges::find(detail::classNames, lowerCase(trimmed(text)));
    if (name == detail::classNames.end())
      throw InputError("after 'any' comes fixed, rigid, grain or liquid");
    return static_cast<MaterialClass>(name - detail::classNames.begin());
  }

  Reaction readReaction(std::string_view line) const {
    std::array<std::string_view, 4> parts;
    for (std::size_t part = 0; const char sign : {'+', '=', '+', '\n'}) {
      parts.at(part) = trimmed(takeUntil(line, sign));
      if (parts.at(part).empty() || parts.at(part).find_first_of("+=") != std::string_view::npos) {
        throw InputError(
            "a reaction has the form 'A + B = C + D', where A becomes C and B becomes D; write "
            "'empty' for one that is gone");
      }
      ++part;
    }
    if (classIn(parts[0])) {
      std::swap(parts[0], parts[1]);
      std::swap(parts[2], parts[3]);
    }
    if (classIn(parts[0])) throw InputError("only one of the two may be 'any'");
    Reaction reaction{cellNamed(parts[0])};
    if (const std::optional<MaterialClass> kind = classIn(parts[1])) {
      reaction.second = *kind;
    } else {
      reaction.second = cellNamed(parts[1]);
    }
    reaction.firstBecomes = readProduct(parts[2]);
    reaction.secondBecomes = readProduct(parts[3]);
    return reaction;
  }

  void readReactions(const Passage& text) {
    reactions_ = text;
    for (std::string_view rest = text.text; !rest.empty() && lines_.size() <= maxOwnReactions;) {
      std::string_view line = takeUntil(rest, '\n');
      line = trimmed(takeUntil(line, '#'));
      if (line.empty()) continue;
      own_.reactions.push_back(text.at(line, [&] { return readReaction(line); }));
      lines_.push_back(line);
    }
  }

  const TomlTable& file_;
  OwnMaterials own_;
  /// Where each row and each reaction is written.
  std::vector<std::pair<std::string, TomlTable>> sections_;
  Passage reactions_;
  std::vector<std::string_view> lines_;
};

}  // namespace

std::shared_ptr<const MaterialTable> readMaterials(const TomlTable& file) {
  return MaterialReader(file).read();
}

std::string formatReactions(std::span<const Reaction> reactions, const MaterialTable& materials) {
  if (reactions.empty()) return "";
  std::string text = "reactions = '''\n";
  for (const Reaction& reaction : reactions) text += formatReaction(reaction, materials) + '\n';
  return text + "'''\n";
}

std::string formatMaterials(std::span<const Material> rows, const MaterialTable& materials) {
  std::string text;
  for (const Material& row : rows) {
    const auto isAscii = [](char each) { return static_cast<unsigned char>(each) < 128; };
    text += fmt::format("\n[materials.{}]\nclass = \"{}\"\nletter = {}\n",
                        std::ranges::all_of(row.name, isAscii) ? row.name : tomlString(row.name),
                        detail::classNames.at(static_cast<std::size_t>(classOf(row.cell))),
                        tomlString({&row.letter, 1}));
    if (row.colour != 0) text += fmt::format("colour = \"{:06x}\"\n", row.colour);
    if (row.look != Cell::Empty || row.colour == 0)
      text += fmt::format("look = \"{}\"\n", builtInMaterials()[lookOf(row)].name);
    if (row.weight != 0) text += fmt::format("weight = {}\n", row.weight);
    for (const auto& [key, field] : traitKeys) {
      if (row.*field) text += fmt::format("{} = true\n", key);
    }
    for (const auto& [key, field] : remainsKeys) {
      if (row.*field != Cell::Empty)
        text += fmt::format("{} = {}\n", key, tomlString(materials[row.*field].name));
    }
    text += fmt::format("number = {}\n", static_cast<int>(row.cell) >> classBits);
  }
  return text;
}

std::shared_ptr<const MaterialTable> parseMaterialFile(std::string_view text,
                                                       std::string_view file) {
  const toml::table root = parseToml(text, file, materialFileFormat);
  const TomlTable table(root, file);
  table.allowOnly({"format", "reactions", "materials"});
  return readMaterials(table);
}

std::string formatMaterialFile(const MaterialTable& materials) {
  const OwnMaterials own = materials.own().value_or(OwnMaterials{});
  return fmt::format("format = {}\n{}{}", materialFileFormat,
                     formatReactions(own.reactions, materials),
                     formatMaterials(own.rows, materials));
}

}  // namespace scree
