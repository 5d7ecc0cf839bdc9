# Finds Lua's source: in the folder that the user names, else in the distribution's source package,
# else in the upstream archive. What is fetched stays in the build folder.

set(LUA_ARCHIVE_URL "https://www.lua.org/ftp/lua-5.4.8.tar.gz")
set(LUA_ARCHIVE_SHA256 "4f18ddae154e793e46eeab727c59ef1c0c0c2b744e7b94219710d76f530629ae")

# Copies the sources lists under `system` into `parts`, asking for sources instead of binaries.
function(lua_write_source_lists system parts)
  file(GLOB lists "${system}/sources.list" "${system}/sources.list.d/*.list"
                  "${system}/sources.list.d/*.sources")
  file(MAKE_DIRECTORY "${parts}")
  foreach(path IN LISTS lists)
    file(READ "${path}" text)
    string(REGEX REPLACE "\n[ \t]*deb[ \t]" "\ndeb-src " text "\n${text}")
    string(REGEX REPLACE "\n[Tt]ypes:[^\n]*" "\nTypes: deb-src" text "${text}")
    get_filename_component(name "${path}" NAME)
    file(APPEND "${parts}/${name}" "${text}")
  endforeach()
endfunction()

# Apt keeps all its state in `folder` and runs no hooks, so this needs no root and leaves the system
# as it was.
function(lua_fetch_with_apt folder)
  find_program(APT_GET apt-get)
  if(NOT APT_GET)
    return()
  endif()
  message(STATUS "Fetching Lua's source with apt")
  set(state "${folder}/apt")
  file(MAKE_DIRECTORY "${state}/lists/partial" "${state}/cache")
  lua_write_source_lists(/etc/apt "${state}/parts")
  file(WRITE "${state}/apt.conf" "
    Dir::Etc::SourceList \"${state}/none.list\";
    Dir::Etc::SourceParts \"${state}/parts\";
    Dir::State::Lists \"${state}/lists\";
    Dir::Cache \"${state}/cache\";
    #clear APT::Update::Pre-Invoke;
    #clear APT::Update::Post-Invoke;
    #clear APT::Update::Post-Invoke-Success;\n")
  # The update fails if any repository offers no sources, which matters only if Lua's is one.
  set(apt "${APT_GET}" -qq -c "${state}/apt.conf")
  execute_process(COMMAND ${apt} update OUTPUT_QUIET ERROR_VARIABLE update_errors)
  execute_process(COMMAND ${apt} source lua5.4 WORKING_DIRECTORY "${folder}"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
  file(REMOVE_RECURSE "${state}")
  if(failed)
    message(STATUS "Apt could not fetch it:\n${update_errors}${errors}")
    file(REMOVE_RECURSE "${folder}")
  endif()
endfunction()

function(lua_fetch_archive folder)
  message(STATUS "Fetching ${LUA_ARCHIVE_URL}")
  set(archive "${folder}/lua.tar.gz")
  file(DOWNLOAD "${LUA_ARCHIVE_URL}" "${archive}" STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 60)
  file(SHA256 "${archive}" hash)
  if(NOT hash STREQUAL LUA_ARCHIVE_SHA256)
    list(GET status 1 reason)
    message(FATAL_ERROR "${LUA_ARCHIVE_URL} did not arrive intact (${reason}); unpack Lua 5.4 "
                        "yourself and name its folder with -DTRIGON_LUA_SOURCE=FOLDER")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}")
endfunction()

# Turns `variable`, which may be empty, into the folder that holds lua.h.
function(lua_find_source variable)
  set(named "${${variable}}")
  set(fetched "${CMAKE_BINARY_DIR}/lua-source")
  if(named)
    file(GLOB header "${named}/lua.h" "${named}/src/lua.h")
  else()
    if(NOT EXISTS "${fetched}/complete")
      file(REMOVE_RECURSE "${fetched}")
      lua_fetch_with_apt("${fetched}")
      if(NOT EXISTS "${fetched}")
        lua_fetch_archive("${fetched}")
      endif()
      file(TOUCH "${fetched}/complete")
    endif()
    file(GLOB header "${fetched}/*/src/lua.h")
  endif()
  if(NOT header)
    message(FATAL_ERROR "${named}: there is no lua.h here or in src/; set ${variable} to the "
                        "folder of Lua 5.4's source, or leave it empty to have that fetched")
  endif()
  list(GET header 0 header)
  get_filename_component(folder "${header}" DIRECTORY)
  set(${variable} "${folder}" PARENT_SCOPE)
endfunction()
