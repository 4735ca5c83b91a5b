/* Memory between two pages that fault, which catches a stray access without a sanitizer too. */
#ifndef TESTS_GUARDED_H
#define TESTS_GUARDED_H

#include <stddef.h>
#include <stdint.h>

typedef struct guarded {
    uint8_t *start, *end; /* the bytes before `start`, and from `end` on, fault */
} guarded;

/* At least `size` bytes of zeros. */
guarded guarded_new(size_t size);
void guarded_free(guarded memory);

#endif
