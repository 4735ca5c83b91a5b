/* Chooses the form by content, as extensions lie, and refuses by name what validoku does not read. */
#include "read/forms/forms.h"

#include <string.h>

/* The most particular first. Text takes whatever is left. */
static const vk_form *const forms[] = {&vk_npy_form,  &vk_xml_form,   &vk_ipuz_form,
                                       &vk_json_form, &vk_table_form, &vk_text_form};

static const char unread_zstd[] = "this zstd archive cannot be read here; unpack it first" VK_FOR_BUILDERS(
    " with zstd -dc. It is nested too deep, or this build lacks libzstd, which libzstd-dev has");

static const char spreadsheet[] =
    "this is a spreadsheet (xlsx, xls or ods), which the Python package's command reads: "
    "pip install 'validoku[excel]'; or save it as CSV, with the boards formatted as text";

typedef struct foreign_form {
    uint32_t offset;
    const char *start, *refusal;
} foreign_form;

static const foreign_form pictures[] = {
    {0, "%PDF-", "this is a PDF document; copy the boards into a text file"},
    {0, "\x89PNG", "this is a PNG image; validoku reads boards as text"},
    {0, "\xFF\xD8\xFF", "this is a JPEG image; validoku reads boards as text"},
    {0},
};

/* People keep boards in these. */
static const foreign_form containers[] = {
    {0, "version https://git-lfs",
     "this is a Git LFS pointer, and not the file that it stands for; fetch that with 'git lfs pull'"},
    {0, "PAR1",
     "this is a Parquet file, which the Python package's command reads: pip install 'validoku[parquet]'; or "
     "save it as CSV"},
    {0, "ARROW1",
     "this is an Arrow file, which the Python package's command reads: pip install 'validoku[parquet]'; or "
     "save it as CSV"},
    {0, "\xD0\xCF\x11\xE0", spreadsheet},
    {0, "SQLite format 3", "this is an SQLite database; export a table with 'sqlite3 -csv -header'"},
    {0, "\x89HDF", "this is an HDF5 file; save the array with numpy.save"},
    {1, "7zXZ", "this is an xz archive; unpack it into a pipe: xz -dc FILE | validoku check"},
    {4, "1AY&SY", "this is a bzip2 archive; unpack it into a pipe: bzip2 -dc FILE | validoku check"},
    {0, "7z\xBC\xAF", "this is a 7z archive; unpack it first"},
    {257, "ustar", "this is a tar archive; unpack it first, or pipe one file of it: tar -xOf FILE NAME"},
    {0, "\x1F\x8B",
     "this gzip archive cannot be read here; unpack it first" VK_FOR_BUILDERS(
         " with gzip -dc. It is nested too deep, or this build lacks zlib, which zlib1g-dev has")},
    {0, "\x28\xB5\x2F\xFD", unread_zstd},
    {1, "\x2A\x4D\x18", unread_zstd},
    {0, "\xFF\xFE", "this is UTF-32 text; save it as UTF-8"},
    {0},
};

static const char *refusal_among(const foreign_form *form, vk_text head) {
    for (; form->start; form++) {
        uint32_t start = head.start + form->offset;
        if (start < head.end && vk_starts_with(vk_part(head, start, head.end), form->start))
            break;
    }
    return form->refusal;
}

/* Only names are searched, as packed bytes hold any short word by chance. */
static bool has_member(vk_text zip, bool (*test)(vk_text, const char *), const char *word) {
    enum { LENGTH_AT = 26, NAME_AT = 30 };
    for (uint32_t at = zip.start; at + NAME_AT < zip.end; at++) {
        const uint8_t *header = zip.bytes + at;
        if (memcmp(header, "PK\x03\x04", 4) != 0)
            continue;
        size_t end = at + NAME_AT + (size_t)(header[LENGTH_AT] | header[LENGTH_AT + 1] << 8);
        if (test(vk_part(zip, at + NAME_AT, (uint32_t)vk_min(end, zip.end)), word))
            return true;
    }
    return false;
}

static bool is_workbook(vk_text zip) {
    return has_member(zip, vk_starts_with, "xl/") || vk_contains(zip, "opendocument.spreadsheet") ||
           (has_member(zip, vk_equals, "[Content_Types].xml") && !has_member(zip, vk_starts_with, "word/") &&
            !has_member(zip, vk_starts_with, "ppt/"));
}

static bool refuse_zip(vk_text zip, validoku_error *error) {
    if (is_workbook(zip))
        return VK_REFUSE(error, "%s", spreadsheet);
    if (has_member(zip, vk_contains, "data.pkl"))
        return VK_REFUSE(error,
                         "this is a zip archive with a PyTorch pickle; save the tensor with numpy.save");
    if (has_member(zip, vk_contains, ".npy"))
        return VK_REFUSE(error,
                         "this is a zip archive of NumPy arrays (npz), which the Python package's command "
                         "reads: pip install validoku; or pipe one of them: unzip -p FILE NAME.npy");
    return VK_NO_BOARDS(error,
                        "this is a zip archive; unpack it first, or pipe one file of it: unzip -p FILE NAME");
}

static bool check_is_text(vk_text head, validoku_error *error) {
    size_t controls = 0, zeros = 0, length = head.end - head.start;
    for (uint32_t at = head.start; at < head.end; at++) {
        controls += head.bytes[at] < '\t' || (head.bytes[at] > '\r' && head.bytes[at] < 0x1A);
        zeros += !head.bytes[at];
    }
    if (controls <= 2 || controls * 25 <= length)
        return true;
    /* A crash leaves zeros in a bank. */
    if (zeros == controls && zeros < length)
        return VK_REFUSE(error, "this is binary data, or text that is damaged by zero bytes");
    return VK_NO_BOARDS(error, "this is binary data, in no form that validoku reads");
}

/* Returns false, with the error set, for a form that validoku does not read. */
static bool check_is_readable(vk_text head, validoku_error *error) {
    const char *picture = refusal_among(pictures, head), *container = refusal_among(containers, head);
    if (picture)
        return VK_NO_BOARDS(error, "%s", picture);
    if (container)
        return VK_REFUSE(error, "%s", container);
    if (vk_starts_with(head, "PK\x03\x04") || vk_starts_with(head, "PK\x05\x06"))
        return refuse_zip(head, error);
    if (head.end - head.start > 2 && head.bytes[head.start] == 0x80 &&
        vk_is_among(head.bytes[head.start + 1], "\2\3\4\5"))
        return VK_REFUSE(error,
                         "this is a Python pickle, which can run code when it is loaded; if you trust it, "
                         "load it and save the boards with numpy.save or as CSV");
    return vk_starts_with(head, "\x93NUMPY") || check_is_text(head, error);
}

bool vk_detect_form(vk_detector *detector) {
    const char *wanted = detector->options->input_format;
    if (!check_is_readable(detector->head, detector->error))
        return false;
    for (size_t i = 0; i < VK_COUNT_OF(forms); i++) {
        /* Lines of text are a table to those who name its columns. */
        bool has_columns = forms[i] == &vk_table_form && vk_names_fields(detector->options);
        detector->forced = wanted && strcmp(wanted, forms[i]->name) == 0;
        if (wanted && !detector->forced && !(has_columns && strcmp(wanted, "text") == 0))
            continue;
        if (forms[i]->detect(detector) && !detector->plan->form)
            detector->plan->form = forms[i];
        if (detector->plan->form || detector->error->kind)
            return !detector->error->kind;
    }
    return VK_REFUSE(detector->error, "no boards found with " VK_OPTION("input-format %s"), wanted);
}
