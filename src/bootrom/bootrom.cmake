set(script "${CMAKE_CURRENT_LIST_DIR}/bootrom.ld")
file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.[cS]")
add_executable(bootrom ${sources})
trigon_strict(bootrom)
target_link_libraries(bootrom PRIVATE trigon_format)
target_link_options(bootrom PRIVATE "-T${script}")
set_target_properties(bootrom PROPERTIES SUFFIX .elf LINK_DEPENDS "${script}")
add_custom_command(TARGET bootrom POST_BUILD BYPRODUCTS bootrom.bin
                   COMMAND "${CMAKE_OBJCOPY}" -O binary bootrom.elf bootrom.bin)
