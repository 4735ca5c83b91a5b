/* XML, such as OpenSudoku's. An element is a record, and its attributes and its text are the fields. Expat
 * finds the elements; the values are read where they stand, so that their cells keep their places. */
#include "read/children/children.h"
#include "read/forms/forms.h"
#include "read/forms/opensudoku.h"

#include <string.h>

static vk_text past(vk_text text, const char *closer) {
    while (text.start < text.end && !vk_starts_with(text, closer))
        text.start++;
    return vk_trimmed(vk_part(text, (uint32_t)vk_min(text.start + strlen(closer), text.end), text.end));
}

/* Whether the text starts with these words, in either case, and no longer name. */
static bool opens_with(vk_text text, const char *words) {
    size_t length = strlen(words);
    return text.end - text.start > length &&
           vk_same_but_for_case((const char *)text.bytes + text.start, words, length) &&
           (words[length - 1] == '-' || vk_is_among(text.bytes[text.start + length], " \t\r\n/>:="));
}

/* A web page, or a part or a template of one, is text: it need not be well formed. */
static bool starts_xml(vk_text head) {
    static const char *const pages[] = {"<!DOCTYPE html", "<html", NULL};
    static const char *const fragments[] = {
        "<head",   "<body",   "<meta",   "<link",    "<title", "<script", "<style",   "<template",
        "<svelte", "<ng-",    "<header", "<footer",  "<nav",   "<main",   "<section", "<article",
        "<aside",  "<div",    "<span",   "<p",       "<pre",   "<h1",     "<h2",      "<h3",
        "<ul",     "<ol",     "<li",     "<form",    "<label", "<button", "<select",  "<dialog",
        "<center", "<a href", "<img",    "<picture", NULL};
    bool is_declared = false;
    head = vk_trimmed(head);
    while (vk_starts_with(head, "<!--") || vk_starts_with(head, "<?xml")) {
        bool is_comment = vk_starts_with(head, "<!--");
        is_declared |= !is_comment;
        head = past(head, is_comment ? "-->" : "?>");
    }
    if (vk_any_word(opens_with, head, pages))
        return false;
    if (is_declared || vk_starts_with(head, "<!DOCTYPE") || vk_starts_with(head, "<opensudoku"))
        return true;
    if (vk_starts_with(head, "<think>") || vk_starts_with(head, "<answer>") ||
        vk_any_word(opens_with, head, fragments))
        return false;
    /* Other tags must hold an element, or they may be a model's too. */
    return vk_starts_with(head, "<") && vk_starts_with(past(head, ">"), "<") &&
           vk_is_letter(head.bytes[head.start + 1]);
}

#ifdef VK_HAS_EXPAT
#include <expat.h>
#include <stdlib.h>

enum { LONGEST_SECTION = 1 << 16 };

/* An element's start and its text, or text that follows a child. The offsets are those in the input. */
typedef struct element {
    uint64_t tag, tag_end;     /* or zeros */
    uint64_t words, words_end; /* without blank space around them; or zeros */
    bool is_closed, is_comment;
    unsigned depth;
} element;

typedef struct document {
    XML_Parser parser;
    const vk_field *root; /* whose members are the fields of all elements */
    vk_sampler *sampler;  /* during detection */
    vk_text text;
    uint64_t base, fed; /* offsets in the input: of the text, and of what expat gets next */
    uint64_t unfed;     /* the bytes before that which it never got */
    element next;
    VK_ARRAY(element) elements; /* of the section so far */
    bool has_board;
    unsigned spread_depth;                        /* of the open element whose children are a board, or 0 */
    unsigned rule_depth;                          /* of an element of the head that states rules, or 0 */
    uint64_t closed_at;                           /* the end of the last end tag */
    uint64_t paths[VK_DEEPEST_NESTING + 2];       /* a hash of the open elements' names, at each depth */
    const vk_field *open[VK_DEEPEST_NESTING + 2]; /* their fields, or NULL */
    unsigned depth;
    const char *refusal;
} document;

/* Detection adds a field that is new, within that of the open element. */
static const vk_field *field_named(document *d, vk_text name) {
    const vk_field *known = d->root->members;
    while (known && !vk_equals(name, known->key))
        known = known->sibling;
    if (known || !d->sampler)
        return known;
    vk_field *field =
        vk_grow_member(d->sampler, d->sampler->root, vk_copy_name(&d->sampler->detector->scan->tree, name));
    if (field && d->open[d->depth])
        field->outer = (vk_field *)d->open[d->depth];
    return field;
}

/* ---- Elements ---- */

static vk_text name_at(vk_text tag, uint32_t at) {
    uint32_t end = at;
    while (end < tag.end && !vk_is_space(tag.bytes[end]) && !vk_is_among(tag.bytes[end], "=/>"))
        end++;
    return vk_part(tag, at, end);
}

/* Steps through what follows the name in a tag, which expat has checked. */
static bool next_attribute(vk_text *rest, vk_text *name, vk_text *value) {
    *name = name_at(*rest, vk_trimmed(*rest).start);
    uint32_t quote = name->end;
    while (quote < rest->end && !vk_is_among(rest->bytes[quote], "\"'"))
        quote++;
    const uint8_t *end =
        quote < rest->end ? memchr(rest->bytes + quote + 1, rest->bytes[quote], rest->end - quote - 1) : NULL;
    if (!end)
        return false;
    rest->start = (uint32_t)(end - rest->bytes) + 1;
    *value = vk_part(*rest, quote + 1, rest->start - 1);
    return true;
}

static vk_text between(const document *d, uint64_t start, uint64_t end) {
    return (vk_text){d->text.bytes, (uint32_t)(start - d->base), (uint32_t)(end - d->base), VK_XML_ESCAPES};
}

/* The parts of an element. What it lacks is empty. */
typedef struct parts {
    vk_text tag, name, attributes, words;
} parts;

static parts parts_of(const document *d, const element *e) {
    uint64_t start = e->tag_end ? e->tag : e->words, end = vk_max(e->tag_end, e->words_end);
    vk_text tag = between(d, start, e->tag_end ? e->tag_end : start);
    vk_text name = e->tag_end ? name_at(tag, tag.start + 1) : tag;
    return (parts){tag, name, vk_part(tag, name.end, tag.end),
                   between(d, e->words_end ? e->words : end, end)};
}

static bool has_own_text(const element *e, parts p) {
    vk_text name, value;
    return e->words_end || (e->is_closed && !next_attribute(&p.attributes, &name, &value));
}

static bool is_child(const document *d, const element *e, const element *parent) {
    return e < d->elements.items + d->elements.count && (e->depth > parent->depth || e->is_comment);
}

/* Adds the element with all that is within it. Returns the element after its last child. */
static const element *add_with_children(const document *d, const element *e, /* NOLINT(misc-no-recursion) */
                                        vk_tree *tree, uint32_t *end) {
    parts p = parts_of(d, e);
    vk_text name, value, rest = p.attributes;
    bool is_leaf = (e->is_closed || !e->tag_end) && !next_attribute(&rest, &name, &value);
    size_t position = vk_add_value(tree, (vk_value){is_leaf ? p.words : p.tag, vk_copy_name(tree, p.name),
                                                    .kind = is_leaf ? VK_TEXT : VK_ELEMENT});
    *end = p.words.end;
    if (is_leaf)
        return e + 1;
    while (next_attribute(&p.attributes, &name, &value))
        vk_add_value(tree, (vk_value){value, .name = vk_copy_name(tree, name)});
    if (e->words_end)
        vk_add_value(tree, (vk_value){p.words, .name = ""});
    const element *next = e + 1;
    while (is_child(d, next, e))
        next = next->is_comment ? next + 1 : add_with_children(d, next, tree, end);
    vk_close_value(tree, position, *end);
    return next;
}

static bool is_trimmed(const vk_dialect *dialect, const uint8_t *words, uint32_t length) {
    (void)dialect;
    return length && *words != ' ' && words[length - 1] != ' ';
}

static void add_field(vk_scan *scan, vk_text name, vk_text value, const vk_label_rule *rule) {
    if (vk_is_undo_list(name))
        vk_claim_text(&scan->section, value.start, value.end);
    else if (vk_is_saved_game(name, value))
        vk_add_saved_game(scan, vk_copy_name(&scan->tree, name), value);
    else
        vk_add_value(&scan->tree, (vk_value){value, vk_copy_name(&scan->tree, name), .rule = rule});
}

/* Its children are records of their own, and come within it too where they may be the parts of a board. */
static void add_record(document *d, vk_scan *scan, const element *e) {
    static const vk_label_rule attribute = {"<&\"'", NULL}, words = {"<>&", is_trimmed};
    vk_tree *tree = &scan->tree;
    parts p = parts_of(d, e);
    size_t record = vk_add_value(tree, (vk_value){p.tag, .kind = VK_OBJECT});
    for (vk_text rest = p.attributes, name, value; next_attribute(&rest, &name, &value);)
        add_field(scan, name, value, &attribute);
    if (has_own_text(e, p))
        add_field(scan, p.name, p.words, &words);
    const vk_field *field = field_named(d, p.name);
    size_t before = tree->values.count;
    uint32_t end;
    /* Only an element that is known to hold boards keeps its section open. */
    if (e->tag_end && !e->is_closed &&
        (scan->is_sample || !field || field->roles.rule_key == VK_STATES_RULES ||
         vk_may_have_children(field, field->name)) &&
        add_with_children(d, e, tree, &end) == d->elements.items + d->elements.count &&
        d->depth >= e->depth && !scan->is_sample)
        tree->values.count = before;
    vk_close_value(tree, record, p.words.end);
}

/* ---- Events ---- */

static void note_board(document *d, vk_text name, vk_text value) {
    const vk_field *field = field_named(d, name);
    d->has_board |= vk_is_saved_game(name, value) || (field && vk_expects_board(field));
}

static void end_element(document *d, bool is_closed) {
    element *e = &d->next;
    e->is_closed = is_closed;
    if (e->tag_end || e->words_end) {
        parts p = parts_of(d, e);
        for (vk_text rest = p.attributes, name, value; next_attribute(&rest, &name, &value);)
            note_board(d, name, value);
        if (has_own_text(e, p))
            note_board(d, p.name, p.words);
        VK_APPEND(&d->elements, *e);
    }
    *e = (element){0};
}

static uint64_t event_start(const document *d) {
    return d->unfed + (uint64_t)XML_GetCurrentByteIndex(d->parser);
}

static uint64_t event_end(const document *d) {
    return event_start(d) + (uint64_t)XML_GetCurrentByteCount(d->parser);
}

static void refuse(document *d, const char *refusal) {
    d->refusal = refusal;
    XML_StopParser(d->parser, XML_FALSE);
}

static void XMLCALL on_start(void *state, const XML_Char *name, const XML_Char **attributes) {
    (void)attributes;
    document *d = state;
    end_element(d, false);
    d->next = (element){.tag = event_start(d), .tag_end = event_end(d), .depth = d->depth + 1};
    const vk_field *field = d->open[d->depth + 1] = field_named(d, parts_of(d, &d->next).name);
    if (!d->spread_depth && field && field->is_spread && field->holds_boards && field->dialect)
        d->spread_depth = d->depth + 1;
    if (d->sampler && !d->rule_depth && field && field->roles.rule_key == VK_STATES_RULES)
        d->rule_depth = d->depth + 1;
    uint64_t hash = d->paths[d->depth] + 1;
    for (; *name; name++)
        hash = (hash ^ (uint8_t)*name) * UINT64_C(0x100000001B3);
    d->paths[++d->depth] = hash;
    if (d->depth > VK_DEEPEST_NESTING)
        refuse(d, "the XML is nested deeper than the limit of 256");
}

static void XMLCALL on_end(void *state, const XML_Char *name) {
    (void)name;
    document *d = state;
    d->closed_at = vk_max(event_end(d), d->next.tag_end);
    end_element(d, true);
    d->has_board |= d->spread_depth == d->depth;
    d->spread_depth = d->spread_depth == d->depth ? 0 : d->spread_depth;
    d->depth--;
}

static void XMLCALL on_text(void *state, const XML_Char *characters, int length) {
    (void)characters, (void)length;
    document *d = state;
    vk_text words = vk_trimmed(between(d, event_start(d), event_end(d)));
    if (words.start == words.end)
        return;
    if (!d->next.words_end)
        d->next.words = d->base + words.start;
    if (!d->next.tag_end)
        d->next.depth = d->depth + 1;
    d->next.words_end = d->base + words.end;
}

static void XMLCALL on_comment(void *state, const XML_Char *comment) {
    (void)comment;
    document *d = state;
    VK_APPEND(&d->elements, (element){event_start(d), event_end(d), .is_comment = true});
}

static void XMLCALL on_doctype(void *state, const XML_Char *name, const XML_Char *system,
                               const XML_Char *public_id, int has_declarations) {
    (void)name, (void)system, (void)public_id;
    if (has_declarations)
        refuse(state, "this XML declares entities or defaults of its own, which validoku does not expand");
}

/* Each byte past ASCII passes for a letter, so expat leaves the encoding to the finder. */
static int XMLCALL on_encoding(void *state, const XML_Char *name, XML_Encoding *encoding) {
    (void)state, (void)name;
    enum { IDEOGRAPHS = 0x4E00 };
    for (int byte = 0; byte < 256; byte++)
        encoding->map[byte] = byte < 128 ? byte : IDEOGRAPHS + byte;
    return XML_STATUS_OK;
}

static bool start_parser(document *d, const vk_detector *detector) {
    uint32_t start = vk_trimmed(detector->head).start;
    *d = (document){XML_ParserCreate("bytes"), d->root, .rule_depth = d->rule_depth, .fed = start,
                    .unfed = start};
    if (!d->parser)
        return vk_fail_memory(detector->error);
    XML_SetUserData(d->parser, d);
    XML_SetElementHandler(d->parser, on_start, on_end);
    XML_SetCharacterDataHandler(d->parser, on_text);
    XML_SetCommentHandler(d->parser, on_comment);
    XML_SetUnknownEncodingHandler(d->parser, on_encoding, NULL);
    XML_SetStartDoctypeDeclHandler(d->parser, on_doctype);
    return true;
}

static bool feed(document *d, uint64_t end, bool is_last) {
    vk_text fresh = between(d, d->fed, end);
    d->fed = end;
    return XML_Parse(d->parser, (const char *)fresh.bytes + fresh.start, (int)(fresh.end - fresh.start),
                     is_last);
}

/* ---- The form ---- */

static bool ends_section(const document *d, uint64_t start) {
    return d->closed_at == d->fed && d->fed > start && !d->spread_depth && !d->sampler &&
           ((d->has_board && d->depth < d->rule_depth - 1) || d->fed - start > LONGEST_SECTION);
}

/* A section ends with the first end tag after a board and any rules beside it, so expat is fed a tag at a
 * time. What a template has read leaves the same elements open, and expat does not miss it. */
static bool next_elements(vk_scan *scan) {
    document *d = scan->plan->state;
    vk_text text = d->text = scan->section.text;
    uint64_t start = scan->base + text.start, end = scan->base + text.end;
    d->base = scan->base;
    d->unfed += start - vk_min(start, d->fed);
    d->fed = vk_max(start, d->fed);
    if (!d->parser || d->fed > end)
        return false;
    bool is_sound = true, is_last = false;
    while (is_sound && !is_last && !ends_section(d, start)) {
        const uint8_t *closer = memchr(text.bytes + (d->fed - d->base), '>', end - d->fed);
        if (!closer && scan->is_sample)
            break;
        if (!closer && !scan->is_last)
            return false;
        is_last = !closer;
        is_sound = feed(d, closer ? d->base + (uint64_t)(closer + 1 - text.bytes) : end, is_last);
    }
    scan->section.text = (vk_text){text.bytes, text.start, (uint32_t)(d->fed - d->base), VK_XML_ESCAPES};
    for (const element *e = d->elements.items; e && e < d->elements.items + d->elements.count; e++)
        if (e->is_comment)
            vk_claim_text(&scan->section, (uint32_t)(e->tag - d->base), (uint32_t)(e->tag_end - d->base));
        else
            add_record(d, scan, e);
    d->elements.count = 0;
    d->has_board = false;
    if (!is_sound) {
        VK_REFUSE(&scan->error, "%s%s", d->refusal ? d->refusal : "the XML is broken: ",
                  d->refusal ? "" : XML_ErrorString(XML_GetErrorCode(d->parser)));
        scan->error_at = (uint32_t)(vk_min(vk_max(event_start(d), start), end) - d->base);
        vk_claim_text(&scan->section, text.start, text.end);
    }
    if (is_last || scan->is_sample) {
        XML_ParserFree(d->parser);
        d->parser = NULL;
    }
    return true;
}

/* No template may start within a section that expat has begun. */
static uint64_t context_of(const void *state) {
    const document *d = state;
    return d->closed_at == d->fed && !d->elements.count ? d->paths[d->depth] : ~d->fed;
}

static void close_xml(void *state) {
    document *d = state;
    XML_ParserFree(d->parser);
    free(d->elements.items);
}

static bool detect_xml(vk_detector *detector) {
    if (!detector->forced && !starts_xml(detector->head))
        return false;
    vk_plan *plan = detector->plan;
    document *d = plan->state = vk_arena_take(detector->memory, sizeof *d);
    vk_sampler sampler = {.detector = detector};
    if (!d || !vk_begin_sampling(&sampler) || !start_parser(d, detector))
        return vk_fail_memory(detector->error);
    plan->root = d->root = sampler.root;
    d->sampler = &sampler;
    vk_sample_records(&sampler, &vk_xml_form, detector->head);
    close_xml(d);
    for (vk_field *field = sampler.fields; field; field = field->next)
        vk_detect_field(detector, field);
    vk_settle_children(detector, sampler.fields);
    vk_plan_fields(detector, sampler.fields);
    plan->has_partial_records = true;
    plan->advice = "no attribute or element of this XML holds one";
    start_parser(d, detector);
    return true;
}

const vk_form vk_xml_form = {"xml", detect_xml, next_elements, context_of, close_xml};
#else
static bool refuse_xml(vk_detector *detector) {
    return (detector->forced || starts_xml(detector->head)) &&
           VK_REFUSE(detector->error,
                     "this is XML, which cannot be read here; use the validoku command" VK_FOR_BUILDERS(
                         " as built with libexpat1-dev, since this build lacks expat"));
}

const vk_form vk_xml_form = {"xml", .detect = refuse_xml};
#endif
