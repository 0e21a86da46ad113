/* Paths, and files that appear whole or not at all. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "text.h"

bool is_file(const char *path);
bool is_folder(const char *path);
const char *base_name(const char *path);
const char *folder_name(const char *path);

/* Absolute and without links; NULL if there is no such file. */
const char *real_path(const char *path);

#define DEFAULT_SEARCH_PATH "/usr/bin:/bin"

/* Looks on PATH unless the name has a slash; NULL if there is no such program. */
const char *find_program(const char *name);
const char *own_program(void);

/* At least one word. As words_split, but a program's path with blanks needs no quotes. */
struct words split_command(const char *command, const char *what);

/* The names in a folder, sorted, without . and .. */
struct words list_folder(const char *path);

void make_link(const char *target, const char *path);

/* Never follows links. */
void remove_tree(const char *path);

/* Fails for a file that is unreadable or over the limit. Adds a NUL. `size` may be NULL. */
char *read_text(const char *path, size_t limit, size_t *size);

/* For files in a folder of our own. Both fail on any error, such as a full disk. */
FILE *create_file(const char *path);
void close_file(FILE *file, const char *path);

/* A user's output. What is written to `file` reaches the path, atomically, at output_commit. A
 * NULL path, or "-", is standard output. */
struct output {
    FILE *file;
    const char *path;
    char *text;
    size_t size;
};

/* Fails at once for a path that cannot be written, so that no measurement is wasted. */
void output_open(struct output *output, const char *path);
void output_commit(struct output *output);

/* In place of output_commit: writes nothing, and returns the text. */
const char *output_text(struct output *output);

#endif
