# What `cmake --install` and the .deb hold. The programs find share/ from bin/, so the tree can be
# moved, and these folders have fixed names.
add_custom_command(OUTPUT trigon.1
  COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=$<TARGET_FILE:trigon>" "-DVERSION=${PROJECT_VERSION}"
          "-DTEMPLATE=${TRIGON_ROOT}/packaging/trigon.1.in" -DOUTPUT=trigon.1
          -P "${TRIGON_ROOT}/cmake/man_page.cmake"
  DEPENDS trigon packaging/trigon.1.in cmake/man_page.cmake
  VERBATIM)
add_custom_target(man_page ALL DEPENDS trigon.1)

install(TARGETS trigon trigon-editor DESTINATION bin)
install(FILES "${TRIGON_SHARE}/POLYGON.EXE" "${TRIGON_SHARE}/bootrom.bin" DESTINATION share/trigon)
install(DIRECTORY templates examples DESTINATION share/trigon REGEX "/(Build|Library|Saves)$" EXCLUDE)
install(FILES packaging/trigon.desktop DESTINATION share/applications)
install(FILES src/editor/data/icons/scalable/actions/trigon.svg
        DESTINATION share/icons/hicolor/scalable/apps)
install(FILES "${CMAKE_BINARY_DIR}/trigon.1" DESTINATION share/man/man1)
install(FILES packaging/trigon.bash DESTINATION share/bash-completion/completions RENAME trigon)
install(FILES README.md DESTINATION share/doc/trigon)
install(FILES LICENSE DESTINATION share/doc/trigon RENAME copyright)
install(DIRECTORY docs DESTINATION share/doc/trigon)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Trigon contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Game engine and editor for the original PlayStation")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Turns a folder of models, pictures, sounds and Lua into a disc that boots.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while running, and so is not among the linked libraries.
# Debian 13 has no core to depend on; there, `trigon doctor` says how to get one.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libretro-beetle-psx | base-files (>= 13), adwaita-icon-theme, librsvg2-common")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libretro-beetle-psx)
include(CPack)
