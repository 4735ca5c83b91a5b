/* The containers that validoku reads. */
#ifndef VK_READ_FORMS_H
#define VK_READ_FORMS_H

#include "read/walk/walk.h"

/* Advice for whoever built the library. Visitors of a web page have no use for it. */
#ifdef __wasm__
#define VK_FOR_BUILDERS(advice) ""
#else
#define VK_FOR_BUILDERS(advice) advice
#endif

extern const vk_form vk_npy_form, vk_xml_form, vk_ipuz_form, vk_json_form, vk_table_form, vk_text_form;

/* Returns false, with the error set, if the input is refused. The plan's form is to be closed if it is set.
 */
bool vk_detect_form(vk_detector *detector);

#endif
