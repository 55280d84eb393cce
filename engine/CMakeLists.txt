file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(scree_engine STATIC ${sources} $<TARGET_OBJECTS:scree_toml>)
add_library(scree::engine ALIAS scree_engine)
set_target_properties(scree_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
target_compile_features(scree_engine PUBLIC cxx_std_20)
target_compile_options(scree_engine PRIVATE -fno-semantic-interposition)
target_include_directories(scree_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(scree_engine PRIVATE
  $<BUILD_INTERFACE:scree_fmt> $<BUILD_INTERFACE:scree_toml> ZLIB::ZLIB b64::b64)

# The package behind find_package(scree). The headers that need toml++ are not part of it.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scree)
install(TARGETS scree_engine EXPORT screeTargets INCLUDES DESTINATION include/scree)
install(DIRECTORY ./ DESTINATION include/scree/engine
  FILES_MATCHING PATTERN *.hpp PATTERN *toml* EXCLUDE)
install(EXPORT screeTargets NAMESPACE scree:: DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(screeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES screeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/screeConfigVersion.cmake
  ../third_party/Findb64.cmake DESTINATION ${package_folder})
