#include "prelude.h"

#include "names.h"
#include "override.h"
#include "results.h"

#include <string.h>

/* A file of variables, as for a container, may hand its quotes on. */
static const char override_blanks[] = " \t\r\"'";

static char *without_blanks(char *text)
{
    text += strspn(text, override_blanks);
    size_t length = strlen(text);
    while (length > 0 && strchr(override_blanks, text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

/* A blank after a verdict also ends the entry, if a further `id=` follows. */
static char *take_entry(char **list)
{
    char *rest = *list ? *list + strcspn(*list, "=,;\n") : NULL;
    if (rest && *rest == '=') {
        rest += 1 + strspn(rest + 1, override_blanks);
        rest += strcspn(rest, " \t,;\n");
        if ((*rest == ' ' || *rest == '\t') && rest[strcspn(rest, "=,;\n")] == '=') {
            *rest = ',';
        }
    }
    return strsep(list, ",;\n");
}

bool libprobe_next_override(char **list, struct libprobe_override *override)
{
    for (char *verdict; (verdict = take_entry(list));) {
        override->id = without_blanks(strsep(&verdict, "="));
        override->is_valid =
            libprobe_parse_verdict(verdict ? without_blanks(verdict) : "", &override->verdict);
        if (libprobe_is_identifier(override->id)) {
            return true;
        }
    }
    return false;
}
