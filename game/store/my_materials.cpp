#include "game/store/my_materials.hpp"

#include "engine/formats/material_file.hpp"
#include "game/store/stored_file.hpp"

namespace scree {
namespace {

constexpr const char* materialsFile = "materials.toml";

StoredFile::Parser readingMaterialsInto(std::shared_ptr<const MaterialTable>& table) {
  return [&table](std::string_view text, const std::string& name) {
    table = parseMaterialFile(text, name);
  };
}

}  // namespace

MyMaterials::MyMaterials(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes)
    : file_(folder / materialsFile), writes_(writes) {
  StoredFile(file_).read(notices, readingMaterialsInto(table_));
}

void MyMaterials::keep(const MaterialTable& table) {
  for (const Material& row : table_->rows()) names_.insert(row.name);
  table_ = table.shared();
  writes_.submit(materialsFile, [path = file_, mine = table_, names = names_](Notices& told) {
    std::shared_ptr<const MaterialTable> stored = builtInMaterials().shared();
    told.reportFailureOf([&] {
      StoredFile(path).update(told, readingMaterialsInto(stored), [&] {
        detail::MaterialSet others;
        for (const Material& row : stored->rows())
          others[static_cast<std::size_t>(row.cell)] = !names.contains(row.name);
        return formatMaterialFile(*imported(*mine, *stored, others).table);
      });
    });
  });
}

}  // namespace scree
