if(WIN32)
  set(system platform/windows.cpp platform/windows_paths.cpp)
  set(host platform/threads.cpp platform/windows_host.cpp)
  set(host_libraries windowscodecs)
elseif(EMSCRIPTEN)
  set(system platform/posix.cpp)
  set(host platform/browser.cpp platform/browser_page.cpp)
else()
  set(system platform/posix.cpp)
  set(host platform/threads.cpp platform/linux.cpp platform/x11_clipboard.cpp)
  set(host_libraries Threads::Threads Fontconfig::Fontconfig X11::X11)
endif()
# The systems' headers define macros with everyday names.
set_source_files_properties(${system} ${host} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(scree_engine STATIC ${system} $<TARGET_OBJECTS:scree_toml>)
scree_add_unit(scree_engine world weight rules flow skip)
scree_add_unit(scree_engine formats session puzzle daily)
add_library(scree::engine ALIAS scree_engine)
set_target_properties(scree_engine PROPERTIES EXPORT_NAME engine)
# A fused multiply-add rounds differently, and a tumble must end alike on every processor.
target_compile_options(scree_engine PRIVATE -ffp-contract=off -fno-math-errno)
target_compile_features(scree_engine PUBLIC cxx_std_20)
target_include_directories(scree_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(scree_engine PRIVATE
  $<BUILD_INTERFACE:scree_fmt> $<BUILD_INTERFACE:scree_toml> ZLIB::ZLIB b64::b64)

if(WIN32)
  target_link_options(scree_engine INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()

# The rest of the platform, which only the game needs.
if(SCREE_GAME)
  add_library(scree_host STATIC ${host})
  target_link_libraries(scree_host PUBLIC scree::engine PRIVATE ${host_libraries})
endif()
if(WIN32 OR EMSCRIPTEN)
  return()
endif()

set_target_properties(scree_engine scree_toml PROPERTIES POSITION_INDEPENDENT_CODE ON)
# A short loop that straddles a cache line can take half as long again.
target_compile_options(scree_engine PRIVATE -fno-semantic-interposition -falign-loops=32)

# The package behind find_package(scree): scree.hpp, and what it includes.
set(headers scree.hpp
  formats/contest.hpp formats/files.hpp formats/grid_text.hpp
  formats/level_file.hpp formats/load.hpp formats/move_text.hpp formats/share_code.hpp
  formats/text.hpp
  puzzle/ink.hpp puzzle/referee.hpp puzzle/solver.hpp
  rules/rules.hpp
  session/foresight.hpp session/gesture.hpp session/journeys.hpp session/level_parts.hpp
  session/session.hpp session/snapshots.hpp session/tiles.hpp session/timeline.hpp
  skip/avalanche.hpp skip/bit_row.hpp skip/checkpoints.hpp skip/clusters.hpp
  skip/fall_plan.hpp skip/no_end.hpp skip/open_air.hpp skip/simulation.hpp skip/step.hpp
  skip/surface.hpp skip/trodden.hpp skip/veins.hpp
  world/byte_vector.hpp world/cell.hpp world/cell_set.hpp
  world/coordinates.hpp world/counterparts.hpp world/disturbance.hpp world/drawing.hpp world/dye_list.hpp
  world/effort.hpp world/error.hpp
  world/grid.hpp world/level.hpp world/material.hpp world/material_checks.hpp
  world/motion.hpp world/move.hpp world/own_materials.hpp
  world/puzzle.hpp world/random.hpp world/scan.hpp world/shape.hpp world/shared.hpp
  world/stick.hpp world/stock.hpp world/terrain.hpp world/tumble_record.hpp world/vec.hpp
  world/zeroed_buffer.hpp)
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION include/scree/engine/${folder})
endforeach()
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scree)
install(TARGETS scree_engine EXPORT screeTargets INCLUDES DESTINATION include/scree)
install(EXPORT screeTargets NAMESPACE scree:: DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
# Most programs need no upgrade step, so one that asks for an earlier release gets this.
write_basic_package_version_file(screeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES screeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/screeConfigVersion.cmake
  ../third_party/Findb64.cmake DESTINATION ${package_folder})
