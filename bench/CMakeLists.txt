add_library(bench_boards OBJECT boards.c)
target_compile_definitions(bench_boards PUBLIC _GNU_SOURCE)

foreach(program kernels make_boards)
    add_executable(${program} ${program}.c)
    target_link_libraries(${program} PRIVATE bench_boards validoku_core_objects)
endforeach()

foreach(program calls variants)
    add_executable(${program} ${program}.c)
    target_link_libraries(${program} PRIVATE bench_boards validoku_core_objects validoku_read_objects
        validoku_solve_objects)
endforeach()
