# Builds the console programs with the cross compiler, and lays them and the templates out in
# share/trigon as they are once installed.
include(ExternalProject)

set(TRIGON_CONSOLE_FOLDER "${CMAKE_BINARY_DIR}/console")
set(TRIGON_SHARE "${CMAKE_BINARY_DIR}/share/trigon")
file(MAKE_DIRECTORY "${TRIGON_SHARE}")
foreach(folder IN ITEMS templates examples)
  file(CREATE_LINK "${TRIGON_ROOT}/${folder}" "${TRIGON_SHARE}/${folder}" SYMBOLIC)
endforeach()
ExternalProject_Add(console
  SOURCE_DIR "${TRIGON_ROOT}/cmake/console"
  BINARY_DIR "${TRIGON_CONSOLE_FOLDER}"
  CMAKE_ARGS "-DCMAKE_TOOLCHAIN_FILE=${TRIGON_ROOT}/cmake/console/toolchain.cmake"
             "-DTRIGON_LUA_SOURCE=${TRIGON_LUA_SOURCE}" "-DTRIGON_TESTS=${TRIGON_TESTS}"
             --no-warn-unused-cli
  BUILD_ALWAYS ON
  INSTALL_COMMAND "${CMAKE_COMMAND}" -E copy_if_different POLYGON.EXE bootrom.bin "${TRIGON_SHARE}")
