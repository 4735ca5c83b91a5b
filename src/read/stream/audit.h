/* The audit looks at the text that a container has not claimed. It knows no form, so a shape that validoku
 * cannot read fails here, and needs no code of its own to do so. */
#ifndef VK_READ_AUDIT_H
#define VK_READ_AUDIT_H

#include "read/find/section.h"

/* Adds a malformed board for each run of cells in that text. */
void vk_audit(vk_section *section, const vk_dialect *dialect);

#endif
