# validoku.wasm: the library, with the exports that js/src/native.ts declares.
# Every visitor of a page downloads it, so it is built for size, but less so the checker and the 9x9 solver.

set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
validoku_objects(validoku_objects src/memory src/rules src/check src/kernels src/solve src/base src/bank src/read src/judge
    src/report src/os/wasm js/native)
target_sources(validoku_objects PRIVATE src/os/encoding.c)
target_compile_definitions(validoku_objects PRIVATE VK_ONLY_JSON_REPORTS)
target_compile_options(validoku_objects PRIVATE -Oz -flto -fno-inline-functions)
set_source_files_properties(src/kernels/portable.c src/solve/classic.c
    PROPERTIES COMPILE_OPTIONS "-Os;-finline-functions")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS js/src/native.ts)
file(STRINGS js/src/native.ts calls REGEX "^  (validoku_[a-z_]+|malloc|free)\\(")
string(REGEX MATCHALL "validoku_[a-z_]+|malloc|free" calls "${calls}")
list(TRANSFORM calls PREPEND "LINKER:--export=")

add_executable(validoku.wasm $<TARGET_OBJECTS:validoku_objects>)
# With the stack first, an overflow is a trap. Under 2 GiB, a pointer is never negative in JavaScript.
# Without -O0, clang would run wasm-opt with options of its own.
target_link_options(validoku.wasm PRIVATE -O0 -mexec-model=reactor ${calls}
    LINKER:--strip-debug,-mllvm,-disable-lsr,--stack-first,-z,stack-size=1048576,--max-memory=2147418112)
add_custom_command(TARGET validoku.wasm POST_BUILD
    COMMAND wasm-opt --flatten --rereloop -Oz -Oz --one-caller-inline-max-function-size=30 --zero-filled-memory
        --low-memory-unused --strip-producers --strip-target-features validoku.wasm -o validoku.wasm)
