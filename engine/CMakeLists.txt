file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(scree_engine STATIC ${sources} $<TARGET_OBJECTS:scree_toml>)
add_library(scree::engine ALIAS scree_engine)
set_target_properties(scree_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
target_compile_features(scree_engine PUBLIC cxx_std_20)
target_compile_options(scree_engine PRIVATE -fno-semantic-interposition)
target_include_directories(scree_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(scree_engine PRIVATE
  $<BUILD_INTERFACE:scree_fmt> $<BUILD_INTERFACE:scree_toml> ZLIB::ZLIB b64::b64)
