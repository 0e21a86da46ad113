#include "libraries.h"

#include "base/files.h"
#include "libprobe/image.h"
#include "libprobe/lines.h"

#include <elf.h>
#include <endian.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LISTING_SIZE_LIMIT = 16 * 1024 * 1024
};

/* glibc's --list stops at the first missing library; other loaders know no other way. */
#ifdef __GLIBC__
#define LISTING_COMMAND "LD_TRACE_LOADED_OBJECTS=1 %s %s"
#else
#define LISTING_COMMAND "%s --list %s"
#endif

struct libprobe_binary binary_at(const char *path)
{
    struct libprobe_binary binary;
    return libprobe_inspect_file(path, &binary, NULL) ? binary : (struct libprobe_binary){0};
}

/* Both classes of ELF agree on the header up to e_machine. */
const char *architecture_of(const char *path)
{
    Elf32_Ehdr header;
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return NULL;
    }
    const bool is_whole = fread(&header, sizeof header, 1, file) == 1;
    fclose(file);
    if (!is_whole || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        return NULL;
    }
    const bool is_big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
    return FORMAT("%d, %d bits",
                  is_big_endian ? be16toh(header.e_machine) : le16toh(header.e_machine),
                  header.e_ident[EI_CLASS] == ELFCLASS32 ? 32 : 64);
}

bool architectures_differ(const char *one, const char *other)
{
    const char *first = architecture_of(one);
    const char *second = architecture_of(other);
    return first != NULL && second != NULL && !same_text(first, second);
}

/* A line is `NAME => PATH (ADDRESS)`, `PATH (ADDRESS)` or `NAME => not found`. */
struct loaded_libraries libraries_in_listing(const char *listing)
{
    const struct words lines = words_of_list(listing, "\n");
    struct loaded_libraries libraries = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *arrow = strstr(line, " => ");
        const char *start = arrow ? arrow + strlen(" => ") : line;
        const char *address = strrchr(start, '(');
        const char *path =
            address && address > start ? FORMAT("%.*s", (int)(address - 1 - start), start) : "";
        if (arrow && same_text(start, "not found")) {
            words_add(&libraries.missing, FORMAT("%.*s", (int)(arrow - line), line));
        } else if (is_file(path)) { /* which the kernel's vDSO is not */
            words_add(&libraries.found, path);
        }
    }
    return libraries;
}

/* No job, which would need a temporary folder and keep only the start of a long list. */
static struct loaded_libraries listed_by(const char *loader, const char *path)
{
    struct libprobe_error error;
    char *listing = NULL;
    size_t size;
    const char *command =
        FORMAT("unset LD_WARN LD_VERBOSE LD_DEBUG LD_AUDIT; " LISTING_COMMAND " 2>&1",
               shell_quoted(loader), shell_quoted(path));
    FILE *pipe = popen(command, "re"); /* NOLINT(cert-env33-c): both words are quoted */
    if (pipe == NULL) {
        return (struct loaded_libraries){.problem = FORMAT("no shell starts: %s", strerror(errno))};
    }
    const bool is_read =
        libprobe_read_descriptor(fileno(pipe), LISTING_SIZE_LIMIT, &listing, &size, &error);
    struct loaded_libraries libraries = libraries_in_listing(is_read ? listing : "");
    if (pclose(pipe) > 0 || !is_read) {
        libraries.problem =
            FORMAT("the loader fails: %s", is_read ? first_line(listing) : error.text);
    }
    free(listing);
    return libraries;
}

/* Asks our own loader, since the one that a file names could be any program. */
static struct loaded_libraries libraries_of_image(const struct libprobe_image *image,
                                                  const char *path)
{
    struct libprobe_image own;
    if (!libprobe_image_open(&own, own_program(), NULL)) {
        return (struct loaded_libraries){.problem = FORMAT("%s is unreadable", own_program())};
    }
    const char *loader = FORMAT("%s", libprobe_image_interpreter(&own));
    const char *problem = NULL;
    if (architectures_differ(own_program(), path)) {
        problem = "it is for another architecture";
    } else if (!*loader) {
        problem = "this ompt-probe is linked statically";
    } else if (libprobe_image_entry(image, DT_AUDIT) || libprobe_image_entry(image, DT_DEPAUDIT)) {
        problem = "that would run its audit library";
    }
    libprobe_image_close(&own);
    return problem ? (struct loaded_libraries){.problem = problem} : listed_by(loader, path);
}

struct loaded_libraries libraries_of(const char *path)
{
    struct loaded_libraries libraries = {0};
    struct libprobe_image image;
    struct libprobe_error error;
    if (!libprobe_image_open(&image, path, &error)) {
        return (struct loaded_libraries){.problem = FORMAT("it is %s", error.text)};
    }
    /* The loader would start a program that needs no library, instead of listing none. It takes
     * $ORIGIN from the path that it is given, and the kernel from the real one. */
    if (libprobe_image_entry(&image, DT_NEEDED)) {
        libraries = libraries_of_image(&image, real_path(path) ? real_path(path) : path);
    }
    libprobe_image_close(&image);
    return libraries;
}
