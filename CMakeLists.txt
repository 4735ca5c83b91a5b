cmake_minimum_required(VERSION 3.18...3.25)

file(STRINGS include/validoku/core.h version_line REGEX "^#define VALIDOKU_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(validoku VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" validoku_is_top_level)

option(VALIDOKU_INSTALL "Build and install everything, also as a subproject" ${validoku_is_top_level})
option(VALIDOKU_TESTS "Build the tests, which need cmocka and pytest" OFF)
option(VALIDOKU_PYTHON "Build the Python package, which needs the headers of Python 3.11 or later" OFF)
option(VALIDOKU_BENCH "Build the benchmark programs" OFF)
option(VALIDOKU_FUZZ "Build the fuzzers, which need clang" OFF)
option(VALIDOKU_CORE_ONLY "Leave out the readers, the solvers and the command" OFF)
option(VALIDOKU_WERROR "Treat warnings as errors" OFF)
set(VALIDOKU_WITHOUT "" CACHE STRING "Optional libraries to leave out, such as ZSTD;EXPAT")
set(VALIDOKU_STATIC "" CACHE STRING "Optional libraries to link from their archives, such as ZLIB;EXPAT")
set(VALIDOKU_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# The parent project then builds only the targets that it links, and skips the install rules of this folder.
if(NOT VALIDOKU_INSTALL)
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/library.cmake)

if(VALIDOKU_WASM)
    include(cmake/wasm.cmake)
    return()
endif()

# The core needs only libc, so it links to nothing.
validoku_objects(validoku_core_objects src/memory src/rules src/check src/kernels)
validoku_library(core FILE validoku-core OBJECTS validoku_core_objects
    DESCRIPTION "Checks Sudoku boards in memory")
install(FILES include/validoku.h TYPE INCLUDE)
install(DIRECTORY include/validoku TYPE INCLUDE)

if(NOT VALIDOKU_CORE_ONLY)
    include(cmake/os.cmake)
    include(cmake/dependencies.cmake)
    validoku_objects(validoku_read_objects src/base src/bank src/read src/judge src/report src/checker)
    target_sources(validoku_read_objects PRIVATE ${validoku_os_sources})
    validoku_objects(validoku_solve_objects src/solve)
    if(VK_HAS_CADICAL IN_LIST validoku_features)
        target_sources(validoku_solve_objects PRIVATE src/solve/cadical.cpp)
    endif()
    foreach(part read solve)
        target_compile_definitions(validoku_${part}_objects PUBLIC ${validoku_features})
        target_link_libraries(validoku_${part}_objects PUBLIC ${validoku_absorbed} ${validoku_dependencies})
    endforeach()
    validoku_library(validoku FILE validoku
        OBJECTS validoku_core_objects validoku_read_objects validoku_solve_objects ABSORB ${validoku_absorbed}
        LINK ${validoku_dependencies} LINK_FLAGS ${validoku_dependency_flags}
        DESCRIPTION "Reads, checks and solves Sudoku boards")
    include(cmake/program.cmake)
    if(VALIDOKU_PYTHON)
        include(cmake/python.cmake)
    endif()
endif()

include(cmake/package.cmake)

if(VALIDOKU_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(VALIDOKU_FUZZ OR (VALIDOKU_TESTS AND NOT VALIDOKU_CORE_ONLY))
    add_subdirectory(tests/fuzz)
endif()
if(VALIDOKU_BENCH)
    add_subdirectory(bench)
endif()
