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
  submitted_ = table_;
  inTheFile_ = std::make_shared<std::shared_ptr<const MaterialTable>>(table_);
}

void MyMaterials::keep(const MaterialTable& table) {
  table_ = table.shared();
  store(table_);
}

void MyMaterials::keepForNextTime(const std::shared_ptr<const MaterialTable>& table) {
  store(table ? table : table_);
}

void MyMaterials::store(const std::shared_ptr<const MaterialTable>& table) {
  if (std::exchange(submitted_, table) == table) return;
  writes_.submit(materialsFile, [path = file_, table, earlier = inTheFile_](Notices& told) {
    std::shared_ptr<const MaterialTable> stored = builtInMaterials().shared();
    told.reportFailureOf([&] {
      const bool written = StoredFile(path).update(told, readingMaterialsInto(stored), [&] {
        detail::MaterialSet others;
        for (const Material& row : stored->rows())
          others[static_cast<std::size_t>(row.cell)] = (*earlier)->named(row.name) == nullptr;
        return formatMaterialFile(*imported(*table, *stored, others).table);
      });
      if (written) *earlier = table;
    });
  });
}

}  // namespace scree
