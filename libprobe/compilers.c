#include "prelude.h"

#include "compilers.h"
#include "hash.h"
#include "names.h"

#include <string.h>

static const char release_digits[] = "0123456789";

/* Takes the first `parts` numbers of a version such as 19.1.7. */
static struct libprobe_note note_of(enum libprobe_family family, const char *text,
                                    const char *version, int parts)
{
    struct libprobe_note note = {.family = family, .hash = libprobe_short_hash(text)};
    size_t length = strspn(version, release_digits);
    if (parts == 2 && version[length] == '.') {
        length += 1 + strspn(version + length + 1, release_digits);
    }
    memcpy(note.release, version, length < sizeof note.release ? length : 0);
    note.is_variant = !*note.release;
    return note;
}

/* `VENDOR clang version 19.1.7 (REPOSITORY)`, where a distribution's build is still LLVM's. */
static struct libprobe_note llvm_note(enum libprobe_family family, const char *text,
                                      const char *name)
{
    static const char *const distributions[] = {"Debian ", "Ubuntu ", "Alpine ", "Homebrew "};
    static const char *const forks[] = {"roc-",       "ROCm",    "AOCC", "AOMP",
                                        "intel/llvm", "classic", NULL};
    const char *version = strstr(name, "version ") + strlen("version ");
    struct libprobe_note note = note_of(family, text, version, 1);
    bool is_upstream = name == text;
    for (size_t at = 0; at < LIBPROBE_COUNT(distributions); at++) {
        is_upstream |= libprobe_starts_with(text, distributions[at]) &&
                       name == text + strlen(distributions[at]);
    }
    /* Since LLVM 18, the main branch is N.0.0 and releases start at N.1.0. */
    const bool is_snapshot = strstr(version, ".0.0git") ||
                             (strlen(note.release) == 2 && strcmp(note.release, "18") >= 0 &&
                              libprobe_starts_with(version + 2, ".0."));
    note.is_variant |= !is_upstream || is_snapshot || libprobe_contains_any(text, forks);
    return note;
}

/* `... (PACKAGE) 12.2.0`. The main branch is N.0.x. */
static struct libprobe_note gnu_note(const char *text)
{
    for (const char *end = text; (end = strstr(end, ") ")); end++) {
        struct libprobe_note note = note_of(LIBPROBE_GNU, text, end + 2, 1);
        if (*note.release) {
            note.is_variant = libprobe_starts_with(end + 2 + strlen(note.release), ".0.");
            note.is_old_gcc = strstr(text, ") 4.") && !strstr(text, ") 4.9");
            note.is_of_red_hat = strstr(text, "(Red Hat ") != NULL;
            note.is_of_conda = strstr(text, "conda") != NULL;
            return note;
        }
    }
    return note_of(LIBPROBE_OTHER_COMPILER, text, "", 0);
}

struct libprobe_note libprobe_read_note(const char *text)
{
    /* Intel's releases within a year are built on different releases of LLVM. */
    static const char *const intel[] = {"Intel(R) oneAPI DPC++/C++ Compiler ", "ifx (IFX) ",
                                        "ifx (IFORT) "};
    static const char *const others[] = {"Compiler", "compiler", "Fortran", NULL};
    if (libprobe_starts_with(text, "GCC: ")) {
        return gnu_note(text);
    }
    for (size_t at = 0; at < LIBPROBE_COUNT(intel); at++) {
        if (libprobe_starts_with(text, intel[at])) {
            return note_of(LIBPROBE_INTEL, text, text + strlen(intel[at]), 2);
        }
    }
    const char *name = strstr(text, "clang version ");
    if (name) {
        return llvm_note(LIBPROBE_CLANG, text, name);
    }
    name = strstr(text, "flang version ");
    name = name ? name : strstr(text, "flang-new version ");
    if (name) {
        return llvm_note(LIBPROBE_FLANG, text, name);
    }
    const bool is_compiler = libprobe_contains_any(text, others);
    return note_of(is_compiler ? LIBPROBE_OTHER_COMPILER : LIBPROBE_NO_COMPILER, text, "", 0);
}

/* GCC's line starts with whatever name it was called by, such as cc or x86_64-linux-gnu-g++-12. */
struct libprobe_note libprobe_read_version(const char *line)
{
    const struct libprobe_note note = libprobe_read_note(line);
    if (!*line || (note.family != LIBPROBE_NO_COMPILER && note.family != LIBPROBE_OTHER_COMPILER)) {
        return note;
    }
    const char *package = libprobe_starts_with(line, "GNU Fortran (") ? " (" : strchr(line, ' ');
    const bool is_gnu = package && package[1] == '(' && !libprobe_starts_with(package, " (ICC)") &&
                        !libprobe_starts_with(package, " (IFORT)") &&
                        !libprobe_starts_with(package, " (FCC)") &&
                        !libprobe_starts_with(package, " (FRT)");
    return is_gnu ? gnu_note(line) : note_of(LIBPROBE_OTHER_COMPILER, line, "", 0);
}

const char *libprobe_note_command(const struct libprobe_note *note, bool is_fortran)
{
    static const char *const commands[][2] = {
        [LIBPROBE_NO_COMPILER] = {"other", "other-fortran"},
        [LIBPROBE_CLANG] = {"clang", "flang"},
        [LIBPROBE_FLANG] = {"clang", "flang"},
        [LIBPROBE_GNU] = {"gcc", "gfortran"},
        [LIBPROBE_INTEL] = {"icx", "ifx"},
        [LIBPROBE_OTHER_COMPILER] = {"other", "other-fortran"},
    };
    return commands[note->family][is_fortran];
}

void libprobe_note_name(const struct libprobe_note *note, bool is_fortran,
                        char name[LIBPROBE_COMPILER_NAME_SIZE])
{
    char hash[sizeof "-12345678"] = "";
    /* A Fortran compiler that calls itself clang is a driver for some other front end. */
    if (note->is_variant || (is_fortran && note->family == LIBPROBE_CLANG)) {
        snprintf(hash, sizeof hash, "-%08x", note->hash);
    }
    *name = '\0';
    if (note->family != LIBPROBE_NO_COMPILER) {
        libprobe_join(name, LIBPROBE_COMPILER_NAME_SIZE, libprobe_note_command(note, is_fortran),
                      *note->release ? "-" : "", note->release, hash, NULL);
    }
}
