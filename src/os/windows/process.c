#include "os/process.h"

#include "os/windows/system.h"

#include <fcntl.h>
#include <process.h>
#include <shellapi.h>
#include <shlwapi.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 1 << 15, CONSOLE_UNITS = 4096, CONTROL_D = 4, CONTROL_Z = 26 };

char **vk_arguments(int *count, char **arguments) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    arguments = wide ? calloc((size_t)*count + 1, sizeof *arguments) : NULL;
    for (int i = 0; arguments && i < *count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        arguments[i] = malloc((size_t)size);
        if (!arguments[i])
            return NULL; // NOLINT(clang-analyzer-unix.Malloc): the process ends
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL);
    }
    LocalFree(wide);
    return arguments;
}

/* ---- Standard streams and the terminal ---- */

void vk_survive_failed_writes(void) {
}

/* A console is read and written in UTF-16. Changing its code page instead would outlast the process. */
ptrdiff_t vk_read_terminal(char *bytes, size_t room) {
    wchar_t units[CONSOLE_UNITS];
    DWORD count, most = room / 3 < CONSOLE_UNITS ? (DWORD)(room / 3) : CONSOLE_UNITS;
    CONSOLE_READCONSOLE_CONTROL ends = {.nLength = sizeof ends,
                                        .dwCtrlWakeupMask = 1U << CONTROL_D | 1U << CONTROL_Z};
    do { /* Ctrl-C ends a read with nothing, and its handler is yet to end the process */
        SetLastError(0);
        if (!ReadConsoleW(vk_handle_of(VK_STDIN), units, most, &count, &ends))
            return vk_set_errno();
    } while (!count && GetLastError() == ERROR_OPERATION_ABORTED);
    int length = 0;
    while (length < (int)count && units[length] != CONTROL_D && units[length] != CONTROL_Z)
        length++;
    return WideCharToMultiByte(CP_UTF8, 0, units, length, bytes, (int)room, NULL, NULL);
}

bool vk_write_stream(int descriptor, const char *bytes, size_t length) {
    if (!vk_is_terminal(descriptor))
        return vk_write_file(descriptor, bytes, length);
    while (length) {
        size_t part = length < CONSOLE_UNITS ? length : CONSOLE_UNITS;
        while (part < length && part > CONSOLE_UNITS - 3 && (bytes[part] & 0xC0) == 0x80)
            part--; /* to the start of a character */
        wchar_t units[CONSOLE_UNITS];
        DWORD count = (DWORD)MultiByteToWideChar(CP_UTF8, 0, bytes, (int)part, units, CONSOLE_UNITS);
        if (!WriteConsoleW(vk_handle_of(descriptor), units, count, &count, NULL)) {
            vk_set_errno();
            return false;
        }
        bytes += part;
        length -= part;
    }
    return true;
}

static bool identify(int descriptor, FILE_ID_INFO *about) {
    HANDLE file = vk_handle_of(descriptor);
    return GetFileType(file) == FILE_TYPE_DISK &&
           GetFileInformationByHandleEx(file, FileIdInfo, about, sizeof *about);
}

bool vk_is_same_file(int descriptor, const char *path) {
    FILE_ID_INFO one, other;
    if (!identify(descriptor, &one))
        return false;
    int input = path ? vk_open_file(path) : VK_STDIN;
    bool is_same = input >= 0 && identify(input, &other) && memcmp(&one, &other, sizeof one) == 0;
    if (path && input >= 0)
        vk_close_file(input);
    return is_same;
}

int vk_open_terminal(void) {
    return _open("CONOUT$", _O_RDWR);
}

bool vk_redirect(int descriptor, int target) {
    return _dup2(target, descriptor) == 0;
}

/* _isatty would be true of NUL too. */
bool vk_is_terminal(int descriptor) {
    DWORD mode;
    return GetConsoleMode(vk_handle_of(descriptor), &mode);
}

bool vk_enable_control_codes(int descriptor) {
    HANDLE console = vk_handle_of(descriptor);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool vk_enable_utf8(void) {
    return true;
}

unsigned vk_terminal_columns(int descriptor) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(vk_handle_of(descriptor), &screen))
        return 0;
    return (unsigned)(screen.srWindow.Right - screen.srWindow.Left + 1);
}

bool vk_is_in_background(void) {
    return false;
}

/* ---- Threads ---- */

struct vk_thread {
    HANDLE handle;
    void (*work)(void *context);
    void *context;
};

unsigned vk_processor_count(void) {
    DWORD_PTR allowed, all;
    bool is_known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed;
    return is_known ? (unsigned)__builtin_popcountll(allowed) : 1;
}

void vk_share_one_heap(void) {
}

static unsigned WINAPI run_thread(void *self) {
    vk_thread *thread = self;
    thread->work(thread->context);
    return 0;
}

vk_thread *vk_start_thread(void (*work)(void *context), void *context) {
    vk_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (vk_thread){.work = work, .context = context};
    thread->handle =
        (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL); // NOLINT(performance-no-int-to-ptr)
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

void vk_join_thread(vk_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

/* ---- Folders ---- */

static bool widen(const char *path, const wchar_t *ending, wchar_t wide[LONGEST_PATH]) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH - 2) && wcscat(wide, ending);
}

bool vk_path_exists(const char *path) {
    static wchar_t wide[LONGEST_PATH];
    return widen(path, L"", wide) && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES;
}

/* Other reparse points, such as OneDrive's folders, hold files of their own. */
static bool is_link_to_folder(const WIN32_FIND_DATAW *entry) {
    enum { MARKS = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT };
    return (entry->dwFileAttributes & MARKS) == MARKS &&
           (entry->dwReserved0 == IO_REPARSE_TAG_SYMLINK || entry->dwReserved0 == IO_REPARSE_TAG_MOUNT_POINT);
}

bool vk_list_folder(const char *path, void (*take)(void *context, const char *name), void *context) {
    static wchar_t pattern[LONGEST_PATH];
    WIN32_FIND_DATAW entry;
    HANDLE search =
        *path && widen(path, L"\\*", pattern) ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return false;
    do {
        char name[4 * MAX_PATH];
        if (*entry.cFileName != L'.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) &&
            !is_link_to_folder(&entry) &&
            WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL))
            take(context, name);
    } while (FindNextFileW(search, &entry));
    bool is_whole = GetLastError() == ERROR_NO_MORE_FILES;
    return FindClose(search) && is_whole;
}

bool vk_matches_glob(const char *glob, const char *path) {
    static wchar_t wide_glob[LONGEST_PATH], wide_path[LONGEST_PATH];
    if (!*glob || !widen(glob, L"", wide_glob) || !widen(path, L"", wide_path))
        return false;
    for (wchar_t *at = wide_glob; (at = wcschr(at, L'\\'));)
        *at = L'/';
    return PathMatchSpecW(wide_path, wide_glob);
}

/* ---- Ctrl-C ---- */

static void (*interrupt_handler)(void);
static HANDLE handler_thread;

/* The system calls it on a new thread, and ends the process if it declines. */
static BOOL WINAPI take_event(DWORD event) {
    static atomic_bool has_come;
    if (event != CTRL_C_EVENT || atomic_exchange(&has_come, true))
        return FALSE;
    handler_thread = OpenThread(SYNCHRONIZE | THREAD_QUERY_LIMITED_INFORMATION, FALSE, GetCurrentThreadId());
    interrupt_handler();
    return TRUE;
}

void vk_catch_interrupt(void (*handler)(void)) {
    interrupt_handler = handler;
    SetConsoleCtrlHandler(take_event, TRUE);
}

void vk_die_of_interrupt(void) {
    enum { PATIENCE_MS = 1000 };
    /* Under Wine, an exit that meets the end of that thread can crash, and so lose this code. */
    if (handler_thread && GetThreadId(handler_thread) != GetCurrentThreadId())
        WaitForSingleObject(handler_thread, PATIENCE_MS);
    ExitProcess(CONTROL_C_EXIT);
}
