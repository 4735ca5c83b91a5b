/* cmocka, after the headers that it needs. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Starts a test that has no use for cmocka's state. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

#endif
