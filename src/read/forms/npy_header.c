#include "read/forms/npy.h"
#include "read/input/json_syntax.h"

#include <stdio.h>
#include <string.h>

enum { MOST_STATED_AXES = 64 }; /* as in NumPy */

static bool read_type(vk_text name, vk_number_type *type, validoku_error *error) {
    if (vk_json_opener(name))
        return VK_REFUSE(error, "this NumPy array has named fields; save the field of boards on its own");
    if (name.end - name.start < 2)
        return false;
    const uint8_t *code = name.bytes + name.start;
    if (code[1] == 'O')
        return VK_REFUSE(error, "this NumPy array is a pickle of Python objects; convert it with "
                                "numpy.array(boards, dtype='uint8') and save that");
    if (code[1] == 'U' || code[1] == 'S')
        return VK_REFUSE(error, "this NumPy array holds strings; save them as text, with "
                                "numpy.savetxt(FILE, boards, fmt='%%s')");
    *type = (vk_number_type){(char)code[1], (uint8_t)(name.end - name.start == 3 ? code[2] - '0' : 0),
                             code[0] == '>'};
    return (vk_is_among(code[1], "iufb") &&
            vk_is_among('0' + (uint32_t)type->bytes, code[1] == 'f' ? "248" : "1248")) ||
           VK_REFUSE(error, "this NumPy array has the type %.*s, which is neither an integer nor a float",
                     (int)vk_min(name.end - name.start, 16), code);
}

static bool read_shape(vk_text tuple, vk_npy_header *header) {
    vk_text numbers[MOST_STATED_AXES];
    size_t count = vk_json_scalars(tuple, '(', numbers, MOST_STATED_AXES);
    if (count == SIZE_MAX)
        return false;
    header->axes = 0;
    header->total = 1;
    for (vk_text *number = numbers; number < numbers + count; number++) {
        number->end -= number->bytes[number->end - 1] == 'L'; /* Python 2 */
        uint64_t length = vk_json_number(*number);
        if (length == UINT64_MAX || header->axes == VK_MOST_AXES)
            return false;
        if (length != 1)
            header->shape[header->axes++] = length;
        if (__builtin_mul_overflow(header->total, length, &header->total) || header->total >> 56)
            header->total = UINT64_C(1) << 56;
    }
    if (header->axes == 2 && header->shape[0] == header->shape[1] && vk_json_number(numbers[0]) == 1) {
        header->shape[header->axes++] = header->shape[0];
        header->shape[0] = 1;
    }
    snprintf(header->shape_text, sizeof header->shape_text, "%.*s", (int)(tuple.end - tuple.start),
             tuple.bytes + tuple.start);
    return true;
}

static bool read_dictionary(vk_text text, vk_npy_header *header, validoku_error *error) {
    vk_json_items items = vk_items_of(vk_trimmed(text), '{');
    while (vk_next_item(&items)) {
        if ((vk_equals(items.key, "descr") && !read_type(items.value, &header->type, error)) ||
            (vk_equals(items.key, "shape") && !read_shape(items.value, header)))
            return false;
        header->fortran_order |= vk_equals(items.key, "fortran_order") && vk_equals(items.value, "True");
    }
    return !items.json.problem && header->type.bytes && header->shape_text[0];
}

bool vk_read_npy_header(vk_text head, vk_npy_header *header, validoku_error *error) {
    enum { VERSION_AT = 6, LENGTH_AT = 8 };
    *header = (vk_npy_header){0};
    if (head.end < LENGTH_AT + 4)
        return VK_REFUSE(error, "the NumPy file is cut short in its header");
    vk_number_type length_type = {'u', head.bytes[VERSION_AT] == 1 ? 2 : 4, false};
    uint32_t start = LENGTH_AT + length_type.bytes;
    double length = vk_load_number(head.bytes + LENGTH_AT, length_type);
    if (length > head.end - start)
        return VK_REFUSE(error, "the NumPy file is cut short in its header");
    header->length = start + (uint32_t)length;
    return read_dictionary(vk_part(head, start, header->length), header, error) ||
           (!error->kind && VK_REFUSE(error, "the header of this NumPy file is corrupt"));
}
