add_library(bench_boards OBJECT boards.c)
target_compile_definitions(bench_boards PUBLIC _GNU_SOURCE)

foreach(program kernels make_boards)
    add_executable(${program} ${program}.c)
    target_link_libraries(${program} PRIVATE bench_boards validoku_core_objects)
endforeach()

add_executable(variants variants.c)
target_compile_definitions(variants PRIVATE _GNU_SOURCE)
target_link_libraries(variants PRIVATE validoku_core_objects validoku_read_objects validoku_solve_objects)
