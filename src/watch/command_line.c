#include "command_line.h"

#include "base/files.h"
#include "engine/libraries.h"
#include "libprobe/library.h"

#include <string.h>

enum {
    LAUNCHER_WORDS = 64,
    SCRIPT_START = 16384,
    MOST_WORDS = 2048
};

/* Empty unless the file is a script. */
static const char *start_of_script(const char *path)
{
    char *text = arena_allocate(&lasting, SCRIPT_START + 1);
    FILE *file = path ? fopen(path, "re") : NULL;
    const size_t size = file ? fread(text, 1, SCRIPT_START, file) : 0;
    if (file != NULL) {
        fclose(file);
    }
    return size > 2 && strncmp(text, "#!", 2) == 0 ? text : "";
}

static void add_new_words(struct words *words, struct words more)
{
    for (size_t i = 0; i < more.count && words->count < MOST_WORDS; i++) {
        words_add_new(words, more.items[i]);
    }
}

struct words words_in_command(struct words command)
{
    static const char separators[] = " \t\n;&|()<>'\"";
    struct words words = {0};
    for (size_t i = 0; i < command.count && i < LAUNCHER_WORDS; i++) {
        const char *word = command.items[i];
        add_new_words(&words, WORDS(word));
        add_new_words(&words, words_of_list(word, separators));
        /* `sh job.sh` needs neither PATH nor the right to execute. */
        const char *script = is_file(word) ? word : find_program(word);
        add_new_words(&words, words_of_list(start_of_script(script), separators));
    }
    return words;
}

struct words binaries_in_command(struct words command)
{
    const struct words words = words_in_command(command);
    struct words binaries = {0};
    for (size_t i = 0; i < words.count; i++) {
        struct libprobe_binary binary;
        const char *path = find_program(words.items[i]);
        if (path != NULL && libprobe_inspect_file(path, &binary, NULL)) {
            add_new_words(&binaries, WORDS(path));
            add_new_words(&binaries, libraries_of(path).found);
        }
    }
    return binaries;
}
