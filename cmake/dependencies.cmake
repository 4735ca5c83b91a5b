# What libvalidoku links to beyond libc. A dependency is named here as a target for CMake and as flags for
# pkg-config, and in validoku-config.cmake.in for those who link to the static library.

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

set(validoku_dependencies Threads::Threads)
set(validoku_dependency_flags -pthread)
