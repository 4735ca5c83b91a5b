/* JavaScript should know the layout of no struct, so this folder has a call for each that it needs. */
#ifndef VALIDOKU_BRIDGE_H
#define VALIDOKU_BRIDGE_H

#include <validoku_checker.h>

#define EXPORTED(name) __attribute__((export_name(#name))) name

/* There is one thread, so one of each will do. */
extern validoku_error last_error;
extern uint8_t scratch[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE];

#endif
