# The command, and the manual and completions that it prints. It holds its own copy of the library, so that
# it runs from anywhere.

# All but main, so that the Python module can hold the command too.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER command_sources EXCLUDE REGEX "/main\\.c$")
add_library(validoku_command_objects OBJECT ${command_sources} ${validoku_process_source})
if(WIN32)
    target_link_libraries(validoku_command_objects PUBLIC shlwapi)
endif()

# The archive keeps its internal names to itself, so the files of src/os that both need are compiled again.
add_executable(validoku src/cli/main.c ${validoku_os_sources})
target_link_libraries(validoku PRIVATE validoku_command_objects validoku::validoku_static)
install(TARGETS validoku)

# Loading the shared C++ library, which only CaDiCaL needs, would cost more than checking a small file.
if(stdc++ IN_LIST validoku_dependencies AND NOT VALIDOKU_SANITIZE)
    check_linker_flag(C "-static-libgcc;-l:libstdc++.a;LINKER:--as-needed,--gc-sections" VALIDOKU_HAVE_STATIC_CXX)
    if(VALIDOKU_HAVE_STATIC_CXX)
        target_link_libraries(validoku PRIVATE -l:libstdc++.a)
        target_link_options(validoku PRIVATE -static-libgcc LINKER:--as-needed,--gc-sections)
    endif()
endif()

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
endif()

# Installs what `validoku generate WHAT` prints, after any further words, such as `| scdoc`.
function(validoku_generate what file destination)
    add_custom_command(OUTPUT share/${file}
        COMMAND validoku generate ${what} ${ARGN} > share/${file}
        DEPENDS validoku VERBATIM)
    add_custom_target(validoku_${what} ALL DEPENDS share/${file})
    install(FILES ${PROJECT_BINARY_DIR}/share/${file} DESTINATION ${destination})
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
validoku_generate(bash validoku.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
validoku_generate(zsh _validoku ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
validoku_generate(fish validoku.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

find_program(VALIDOKU_SCDOC scdoc)
if(VALIDOKU_SCDOC)
    validoku_generate(man validoku.1 ${CMAKE_INSTALL_MANDIR}/man1 | ${VALIDOKU_SCDOC})
else()
    install(CODE [[message("The manual page is left out: it needs scdoc.")]])
endif()
