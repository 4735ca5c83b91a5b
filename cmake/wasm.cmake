# Two modules of the library: validoku.wasm has all of it, and core.wasm has no readers.
# Every visitor of a page downloads one, so they are built for size, but less so the checker and the 9x9 solver.

set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_definitions(VK_ONLY_JSON_REPORTS)
add_compile_options(-Oz -flto -fno-inline-functions)
set(folders src/memory src/rules src/check src/kernels src/solve src/base src/bank src/read src/judge src/report
    src/checker src/os/wasm)
set_source_files_properties(src/kernels/portable.c src/check/broken.c src/solve/classic.c
    PROPERTIES COMPILE_OPTIONS "-Os;-finline-functions")

# It exports the calls that these files of js/src declare.
function(validoku_module module declarations own_sources)
    set(name ${module}.wasm)
    validoku_objects(${module}_objects ${folders})
    target_sources(${module}_objects PRIVATE src/os/encoding.c js/native/checker.c ${own_sources})
    add_executable(${name} $<TARGET_OBJECTS:${module}_objects>)
    foreach(file ${declarations})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS js/src/${file})
        file(STRINGS js/src/${file} lines REGEX "^  ((validoku|vk)_[a-z_]+|malloc|free)\\(")
        string(REGEX MATCHALL "(validoku|vk)_[a-z_]+|malloc|free" calls "${lines}")
        list(TRANSFORM calls PREPEND "LINKER:--export=")
        target_link_options(${name} PRIVATE ${calls})
    endforeach()
    # With the stack first, an overflow is a trap. Under 2 GiB, a pointer is never negative in JavaScript.
    # Without -O0, clang would run wasm-opt with options of its own.
    target_link_options(${name} PRIVATE -O0 -mexec-model=reactor
        LINKER:--strip-debug,-mllvm,-disable-lsr,--stack-first,-z,stack-size=1048576,--max-memory=2147418112)
    add_custom_command(TARGET ${name} POST_BUILD
        COMMAND wasm-opt --flatten --rereloop -Oz --converge --one-caller-inline-max-function-size=30 --zero-filled-memory
            --low-memory-unused --strip-producers --strip-target-features ${name} -o ${name})
endfunction()

validoku_module(validoku "native.ts;reading.ts" js/native/reader.c)
validoku_module(core native.ts "js/native/heap.c;js/native/strings.c")
target_compile_definitions(core_objects PRIVATE VK_IS_CORE)
target_compile_options(core_objects PRIVATE -Wno-unused-function)
