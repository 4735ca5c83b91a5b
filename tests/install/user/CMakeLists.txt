cmake_minimum_required(VERSION 3.18)
project(user C CXX)

# An older version on purpose: a later release must still satisfy it.
find_package(validoku 0.1 REQUIRED)

foreach(library validoku validoku_static core core_static)
    foreach(language c cpp)
        add_executable(${library}_${language} user.${language})
        target_link_libraries(${library}_${language} PRIVATE validoku::${library})
        if(library MATCHES validoku)
            target_compile_definitions(${library}_${language} PRIVATE USE_READER USE_SOLVER)
        endif()
    endforeach()
endforeach()
