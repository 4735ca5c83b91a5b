/* What only the command needs of an operating system. The library holds none of it. */
#ifndef VK_OS_PROCESS_H
#define VK_OS_PROCESS_H

#include "os/os.h"

/* Those of main, which on Windows are fetched anew as UTF-8. NULL if memory is short. */
char **vk_arguments(int *count, char **arguments);

/* ---- Standard streams and the terminal ---- */

enum { VK_STDIN, VK_STDOUT, VK_STDERR };

/* A closed pipe or a limit on file size is then a failed write like any other. */
void vk_survive_failed_writes(void);
/* As vk_read_file and vk_write_file, but a terminal takes and gives UTF-8 where the system can see to that.
 */
ptrdiff_t vk_read_terminal(char *bytes, size_t room);
bool vk_write_stream(int descriptor, const char *bytes, size_t length);
/* Whether the descriptor is a regular file, and the same as the path or, with NULL, as standard input. */
bool vk_is_same_file(int descriptor, const char *path);
/* Opens the user's terminal for writing, wherever the streams go. Returns -1 if there is none. */
int vk_open_terminal(void);
bool vk_redirect(int descriptor, int target);

bool vk_is_terminal(int descriptor);
/* Returns whether it is a terminal that now obeys colours and other control codes. */
bool vk_enable_control_codes(int descriptor);
/* Adopts the user's locale, which vk_character_width follows. Returns whether a terminal shows UTF-8. */
bool vk_enable_utf8(void);
unsigned vk_terminal_columns(int descriptor); /* 0 if unknown */
bool vk_is_in_background(void);

/* ---- Folders ---- */

bool vk_path_exists(const char *path);
/* Gives the names of its files and folders, but not of hidden entries, devices, pipes or links to folders.
 * Returns false if it is no folder, or cannot be read. */
bool vk_list_folder(const char *path, void (*take)(void *context, const char *name), void *context);
/* By the system's own rules, under which `*` also matches a slash. */
bool vk_matches_glob(const char *glob, const char *path);

/* ---- Ctrl-C ---- */

/* The first Ctrl-C calls the handler, on a thread of its own, and a later one ends the process. Call it
 * before any other thread starts. */
void vk_catch_interrupt(void (*handler)(void));
/* Ends the process as an uncaught Ctrl-C does, which is how a shell knows to stop its loop too. */
_Noreturn void vk_die_of_interrupt(void);

/* ---- Threads ---- */

typedef struct vk_thread vk_thread;

unsigned vk_processor_count(void); /* that this process may use; at least 1 */
/* Saves address space, where threads will allocate little. */
void vk_share_one_heap(void);
/* NULL if it cannot start. */
vk_thread *vk_start_thread(void (*work)(void *context), void *context);
void vk_join_thread(vk_thread *thread);

#endif
