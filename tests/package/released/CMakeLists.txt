# The programs of earlier releases, against an installed engine. Each gets the upgrade steps of
# CHANGELOG.md that apply to it, and no other change.
cmake_minimum_required(VERSION 3.25)
project(released CXX)
find_package(scree 1 REQUIRED)

# add_upgraded(RELEASE [OLD NEW]...)
function(add_upgraded release)
  file(READ ../../${release}/program.cpp text)
  while(ARGN)
    list(POP_FRONT ARGN old new)
    string(REPLACE "${old}" "${new}" text "${text}")
  endwhile()
  file(WRITE ${PROJECT_BINARY_DIR}/${release}.cpp "${text}")
  add_executable(${release} ${PROJECT_BINARY_DIR}/${release}.cpp)
  target_link_libraries(${release} PRIVATE scree::engine)
endfunction()

add_upgraded(release-1
  "std::variant<Stick, Pour, Paint>" "std::variant<Stick, Pour, TapRun, Paint, Catch, NewRules>"
  rockPoured grainPoured  rockSlid grainSlid  "Tint /*tint*/" CellContents)
add_upgraded(release-2
  matter::a Cell::A  matter::d Cell::D  matter::g Cell::G  matter::l Cell::L
  matter::o Cell::O  matter::p Cell::P  matter::w Cell::W
  "Cause::Shattered}" "Cause::Shattered, Cause::Moved}")
