/* XML, such as OpenSudoku's. An element is a record, and its attributes and its text are the fields. Expat
 * finds the elements; the values are read where they stand, so that their cells keep their places. */
#include "read/forms/fields.h"

static bool starts_xml(vk_text head) {
    head = vk_trimmed(head);
    if (vk_starts_with(head, "<?xml") || vk_starts_with(head, "<!DOCTYPE") ||
        vk_starts_with(head, "<opensudoku"))
        return true;
    /* Other tags must hold an element, or they may be a model's `<answer>`. */
    uint32_t at = head.start;
    while (at < head.end && head.bytes[at] != '>')
        at++;
    return vk_starts_with(head, "<") && at < head.end && vk_is_letter(head.bytes[head.start + 1]) &&
           vk_starts_with(vk_trimmed(vk_part(head, at + 1, head.end)), "<");
}

#ifdef VK_HAS_EXPAT
#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 256 };

typedef struct document {
    XML_Parser parser;
    vk_field *fields;
    const vk_dialect *usual;
    size_t field_count;
    vk_opening *opening; /* while it learns */
    vk_chunk *chunk;     /* while it reads */
    vk_text text;
    uint64_t base, origin, fed; /* offsets in the input: of the text, of what expat got first, and next */
    uint64_t settled;           /* nothing before it is needed again */
    uint64_t tag, tag_end;      /* of an element that has no child so far; or zeros */
    uint64_t words, words_end;  /* the text since the last tag, without blank space around it; or zeros */
    unsigned depth;
    const char *refusal;
    vk_bytes name;
} document;

static vk_field *field_named(document *d, vk_text name) {
    d->name.count = 0;
    vk_append_decoded(&d->name, name);
    VK_APPEND(&d->name, '\0');
    if (!d->name.count || d->name.items[d->name.count - 1])
        return NULL;
    vk_field *field = d->fields;
    while (field && strcmp(field->name, (const char *)d->name.items) != 0)
        field = field->next;
    if (field || !d->opening || d->field_count == MOST_FIELDS)
        return field;
    field = vk_arena_take(d->opening->memory, sizeof *field);
    if (field) {
        *field = (vk_field){.name = vk_decoded(d->opening->memory, name), .next = d->fields};
        vk_add_duties(&field->duties, d->opening->options, field->name);
        d->fields = field;
        d->field_count++;
    }
    return field;
}

static void take_value(document *d, vk_record *record, vk_text name, vk_text value) {
    vk_field *field = field_named(d, name);
    value.escapes = VK_XML_ESCAPES;
    if (d->opening) {
        if (field)
            vk_add_sample(field, value);
        return;
    }
    vk_field unseen = {0};
    if (!field) {
        const validoku_options *options = d->chunk->options;
        field = &unseen;
        unseen.name = vk_decoded(&d->chunk->found->strings, name);
        vk_add_duties(&unseen.duties, options, unseen.name);
        unseen.dialect = !options->fields.count || unseen.duties.selected ? d->usual : NULL;
    }
    vk_keep(d->chunk, record, field->duties, value);
    vk_read_value(d->chunk, record, field, *field->name ? field->name : NULL, value);
}

static vk_text name_at(vk_text tag, uint32_t at) {
    uint32_t end = at;
    while (end < tag.end && !vk_is_space(tag.bytes[end]) && !vk_is_among(tag.bytes[end], "=/>"))
        end++;
    return vk_part(tag, at, end);
}

/* Expat has checked the tag. Returns how many there are. */
static size_t take_attributes(document *d, vk_record *record, vk_text tag) {
    vk_text rest = tag;
    for (size_t count = 0;; count++) {
        vk_text name = name_at(tag, vk_trimmed(rest).start);
        uint32_t quote = name.end;
        while (quote < tag.end && !vk_is_among(tag.bytes[quote], "\"'"))
            quote++;
        const uint8_t *end =
            quote < tag.end ? memchr(tag.bytes + quote + 1, tag.bytes[quote], tag.end - quote - 1) : NULL;
        if (!end)
            return count;
        rest.start = (uint32_t)(end - tag.bytes) + 1;
        take_value(d, record, name, vk_part(tag, quote + 1, rest.start - 1));
    }
}

/* ---- Events ---- */

static vk_text between(const document *d, uint64_t start, uint64_t end) {
    return vk_part(d->text, (uint32_t)(start - d->base), (uint32_t)(end - d->base));
}

/* Takes what stands before the tag at `next`: an element's start and its text, or text that follows a child.
 */
static void take_pending(document *d, uint64_t next, bool ends_element) {
    vk_text nothing = between(d, next, next), tag = d->tag_end ? between(d, d->tag, d->tag_end) : nothing;
    vk_text name = d->tag_end ? name_at(tag, tag.start + 1) : nothing;
    vk_text words = d->words_end ? between(d, d->words, d->words_end) : nothing;
    vk_record record = d->chunk ? vk_begin_record(d->chunk, tag.start) : (vk_record){0};
    size_t attributes = take_attributes(d, &record, vk_part(tag, name.end, tag.end));
    if (d->words_end || (d->tag_end && ends_element && !attributes))
        take_value(d, &record, name, words);
    if (d->chunk)
        vk_end_record(d->chunk, &record, tag.end, false);
    d->tag_end = d->words_end = 0;
    d->settled = next;
}

static uint64_t event_start(const document *d) {
    return d->origin + (uint64_t)XML_GetCurrentByteIndex(d->parser);
}

static void refuse(document *d, const char *refusal) {
    d->refusal = refusal;
    XML_StopParser(d->parser, XML_FALSE);
}

static void XMLCALL on_start(void *state, const XML_Char *name, const XML_Char **attributes) {
    (void)name, (void)attributes;
    document *d = state;
    take_pending(d, event_start(d), false);
    d->tag = event_start(d);
    d->tag_end = d->tag + (uint64_t)XML_GetCurrentByteCount(d->parser);
    if (++d->depth > VK_DEEPEST_NESTING)
        refuse(d, "the XML is nested deeper than the limit of 256");
}

static void XMLCALL on_end(void *state, const XML_Char *name) {
    (void)name;
    document *d = state;
    take_pending(d, vk_max(event_start(d), d->tag_end), true);
    d->depth--;
}

static void XMLCALL on_text(void *state, const XML_Char *characters, int length) {
    (void)characters, (void)length;
    document *d = state;
    uint64_t start = event_start(d);
    vk_text words = vk_trimmed(between(d, start, start + (uint64_t)XML_GetCurrentByteCount(d->parser)));
    if (words.start == words.end)
        return;
    if (!d->words_end)
        d->words = d->base + words.start;
    d->words_end = d->base + words.end;
}

static void XMLCALL on_doctype(void *state, const XML_Char *name, const XML_Char *system,
                               const XML_Char *public_id, int has_declarations) {
    (void)name, (void)system, (void)public_id;
    if (has_declarations)
        refuse(state, "this XML declares entities or defaults of its own, which validoku does not expand");
}

/* Each byte past ASCII passes for a letter, so expat leaves the encoding to the recogniser. */
static int XMLCALL on_encoding(void *state, const XML_Char *name, XML_Encoding *encoding) {
    (void)state, (void)name;
    enum { IDEOGRAPHS = 0x4E00 };
    for (int byte = 0; byte < 256; byte++)
        encoding->map[byte] = byte < 128 ? byte : IDEOGRAPHS + byte;
    return XML_STATUS_OK;
}

static bool start_parser(document *d, const vk_opening *opening) {
    d->parser = XML_ParserCreate("bytes");
    d->settled = d->fed = d->origin = vk_trimmed(opening->head).start;
    d->tag_end = d->words_end = d->depth = 0;
    d->refusal = NULL;
    if (!d->parser)
        return vk_fail_memory(opening->error);
    XML_SetUserData(d->parser, d);
    XML_SetElementHandler(d->parser, on_start, on_end);
    XML_SetCharacterDataHandler(d->parser, on_text);
    XML_SetUnknownEncodingHandler(d->parser, on_encoding, NULL);
    XML_SetStartDoctypeDeclHandler(d->parser, on_doctype);
    return true;
}

static bool feed(document *d, vk_text text, uint64_t base, bool last) {
    d->text = text;
    d->base = base;
    vk_text fresh = between(d, vk_min(d->fed, base + text.end), base + text.end);
    d->fed = vk_max(d->fed, base + text.end);
    return XML_Parse(d->parser, (const char *)text.bytes + fresh.start, (int)(fresh.end - fresh.start), last);
}

/* ---- The form ---- */

static uint32_t parse_xml(void *state, vk_chunk *chunk) {
    document *d = state;
    d->chunk = chunk;
    if (!feed(d, chunk->text, chunk->base, chunk->last)) {
        VK_REFUSE(chunk->error, "%s%s", d->refusal ? d->refusal : "the XML is broken: ",
                  d->refusal ? "" : XML_ErrorString(XML_GetErrorCode(d->parser)));
        uint64_t at = vk_max(event_start(d), chunk->base + chunk->text.start) - chunk->base;
        chunk->error_at = (uint32_t)vk_min(at, chunk->text.end);
    }
    return d->settled - chunk->base <= chunk->text.end ? (uint32_t)(d->settled - chunk->base)
                                                       : chunk->text.start;
}

static void close_xml(void *state) {
    document *d = state;
    XML_ParserFree(d->parser);
    free(d->name.items);
}

static bool open_xml(vk_opening *opening) {
    if (!opening->forced && !starts_xml(opening->head))
        return false;
    document *d = vk_arena_take(opening->memory, sizeof *d);
    if (!d || !start_parser(d, opening))
        return vk_fail_memory(opening->error);
    opening->state = d;
    d->opening = opening;
    feed(d, opening->head, 0, false);
    d->opening = NULL;
    XML_ParserFree(d->parser);
    for (vk_field *field = d->fields; field; field = field->next)
        vk_study_field(opening, field);
    d->usual = vk_adopt_fields(opening, d->fields);
    opening->advice = "no attribute or element of this XML holds one";
    start_parser(d, opening);
    return true;
}

const vk_form vk_xml_form = {"xml", open_xml, parse_xml, close_xml};
#else
static bool refuse_xml(vk_opening *opening) {
    return (opening->forced || starts_xml(opening->head)) &&
           VK_REFUSE(opening->error,
                     "this is XML, and this build lacks expat; install libexpat1-dev and build again");
}

const vk_form vk_xml_form = {"xml", refuse_xml, NULL, NULL};
#endif
