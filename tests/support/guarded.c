#include "guarded.h"

#include "testing.h"

#include <sys/mman.h>
#include <unistd.h>

guarded guarded_new(size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), room = (size / page + 1) * page;
    uint8_t *all = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(all != MAP_FAILED); /* NOLINT(performance-no-int-to-ptr): the system's macro */
    assert_int_equal(mprotect(all + page, room, PROT_READ | PROT_WRITE), 0);
    return (guarded){all + page, all + page + room};
}

void guarded_free(guarded memory) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    assert_int_equal(munmap(memory.start - page, (size_t)(memory.end - memory.start) + 2 * page), 0);
}
