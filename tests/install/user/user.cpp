/* The same program as C++, which links only if the headers declare C linkage. */
#include "user.c" /* NOLINT(bugprone-suspicious-include) */
