file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(scree-cli ${cli_sources})
target_compile_definitions(scree-cli PRIVATE SCREE_VERSION="${PROJECT_VERSION}")
target_link_libraries(scree-cli PRIVATE scree_view scree_fmt CLI11::CLI11)
if(NOT SCREE_SANITIZE)
  # Loading the C++ library takes longer than answering a contest file.
  target_link_options(scree-cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
