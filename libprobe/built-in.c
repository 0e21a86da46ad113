#include "prelude.h"

#include "built-in.h"
#include "names.h"

#include <string.h>

const struct libprobe_built_in libprobe_built_ins[] = {
#define LIBPROBE_PROBE(id, group, class_name, revision, depends_on_compiler, workaround) \
    {#id, group, workaround, revision, depends_on_compiler},
#include "catalogue.def"
#undef LIBPROBE_PROBE
};

const size_t libprobe_built_in_count = LIBPROBE_COUNT(libprobe_built_ins);

/* Looks among the probes from `*next` on, and moves that past the one it finds. */
static bool is_line_of_built_in(const char *line, size_t *next)
{
    static const char keyword[] = "probe ";
    if (!libprobe_starts_with(line, keyword))
        return false;
    const char *word = line + strlen(keyword);
    for (size_t at = *next; at < libprobe_built_in_count; at++) {
        const char *id = libprobe_built_ins[at].id;
        if (libprobe_starts_with(word, id) && word[strlen(id)] == ' ') {
            *next = at + 1;
            return true;
        }
    }
    return false;
}

const char *libprobe_skip_built_ins(const char *line, size_t *next)
{
    for (const char *end; is_line_of_built_in(line, next) && (end = strchr(line, '\n'));)
        line = end + 1;
    return line;
}
