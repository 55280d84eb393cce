# The game finds its levels at ../share/scree/levels from its own folder, both here and installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/scree)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/levels ${PROJECT_BINARY_DIR}/share/scree/levels SYMBOLIC)

install(TARGETS scree-cli DESTINATION bin)
install(DIRECTORY levels DESTINATION share/scree)
install(FILES ../third_party/NOTICES.md DESTINATION share/doc/scree)
install(FILES ../README.md DESTINATION share/doc/scree OPTIONAL)
install(DIRECTORY ../docs DESTINATION share/doc/scree)
if(SCREE_GAME)
  install(TARGETS scree DESTINATION bin)
  install(FILES scree.desktop DESTINATION share/applications)
  install(FILES scree.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The Scree developers")
  set(CPACK_PACKAGE_FILE_NAME scree-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Throw sticks at minerals, pour rocks, and skip to the exact final state.
Includes scree-cli, and the engine as a CMake package.")
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # A font for Korean titles, and what a program needs to link the engine.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-nanum, libb64-dev, zlib1g-dev")
  include(CPack)
endif()
