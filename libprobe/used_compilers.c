#include "prelude.h"

#include "used_compilers.h"
#include "names.h"
#include "source_files.h"

#include <stdlib.h>
#include <string.h>

enum {
    NOTE_LIMIT = 2 * LIBPROBE_COMPILER_LIMIT
};

/* One object, while its compilers are worked out. */
struct object_evidence {
    struct libprobe_used_compilers *compilers;
    const struct libprobe_image *file;
    const void *key;
    struct libprobe_imports imports;
    struct libprobe_note notes[NOTE_LIMIT];
    size_t note_count;
    size_t per_family[LIBPROBE_OTHER_COMPILER + 1];
    struct libprobe_languages languages;
};

static void keep_compiler(const struct object_evidence *object,
                          struct libprobe_used_compiler *compiler)
{
    struct libprobe_used_compilers *compilers = object->compilers;
    compiler->object = object->key;
    compiler->offloads = object->imports.offloads && compiler->style == LIBPROBE_CODE_CLANG;
    for (size_t at = 0; at < compilers->count; at++) {
        struct libprobe_used_compiler *known = &compilers->items[at];
        if (known->style == compiler->style && strcmp(known->name, compiler->name) == 0) {
            known->offloads |= compiler->offloads;
            known->is_language_open &= compiler->is_language_open;
            known->may_be_start_files &=
                compiler->may_be_start_files && known->note.hash == compiler->note.hash;
            return;
        }
    }
    if (compilers->count < LIBPROBE_COMPILER_LIMIT) {
        compilers->items[compilers->count++] = *compiler;
    } else {
        compilers->items[compilers->count - 1] = (struct libprobe_used_compiler){
            .style = LIBPROBE_CODE_BOTH, .object = compiler->object, .offloads = true};
    }
}

static void add_nameless(const struct object_evidence *object, enum libprobe_code_style style,
                         bool is_fortran)
{
    struct libprobe_used_compiler compiler = {.style = style, .is_fortran = is_fortran};
    const char *stated = secure_getenv("OMPT_PROBE_COMPILER");
    const bool names_gcc = stated && (libprobe_starts_with(stated, "gcc-") ||
                                      libprobe_starts_with(stated, "gfortran-"));
    if (stated &&
        (names_gcc == (style == LIBPROBE_CODE_GCC) || libprobe_starts_with(stated, "other-"))) {
        libprobe_join(compiler.name, sizeof compiler.name, stated, NULL);
    }
    keep_compiler(object, &compiler);
}

static void add_named(const struct object_evidence *object, const struct libprobe_note *note,
                      bool is_fortran)
{
    const bool is_gnu = note->family == LIBPROBE_GNU;
    struct libprobe_used_compiler compiler = {
        .note = *note,
        .style = is_gnu ? LIBPROBE_CODE_GCC : LIBPROBE_CODE_CLANG,
        .is_fortran = is_fortran,
        .is_language_open =
            (is_gnu || note->family == LIBPROBE_INTEL) && !object->languages.is_known,
        .may_be_start_files = is_gnu && object->per_family[LIBPROBE_GNU] > 1};
    libprobe_note_name(note, is_fortran, compiler.name);
    keep_compiler(object, &compiler);
}

/* The C library's start files bring the note of the GCC that built it into whatever is linked.
 * conda's GCC always links Red Hat's, and a GCC before 4.9 would have left its own kind of call. */
static bool is_only_start_files(const struct object_evidence *object,
                                const struct libprobe_note *note)
{
    for (size_t at = 0; at < object->note_count && !object->imports.has_old_gcc_regions; at++) {
        const struct libprobe_note *other = &object->notes[at];
        if (other->family == LIBPROBE_GNU && ((note->is_old_gcc && !other->is_old_gcc) ||
                                              (note->is_of_red_hat && other->is_of_conda))) {
            return true;
        }
    }
    return false;
}

static void add_gcc_style(const struct object_evidence *object)
{
    const struct libprobe_languages *languages = &object->languages;
    for (size_t at = 0; at < object->note_count; at++) {
        if (object->notes[at].family != LIBPROBE_GNU ||
            is_only_start_files(object, &object->notes[at])) {
            continue;
        }
        if (!languages->is_known || languages->has_c) {
            add_named(object, &object->notes[at], false);
        }
        if (!languages->is_known || languages->has_fortran) {
            add_named(object, &object->notes[at], true);
        }
    }
    if (!object->per_family[LIBPROBE_GNU]) {
        add_nameless(object, LIBPROBE_CODE_GCC, languages->has_fortran && !languages->has_c);
    }
}

/* ifx writes no note. Its programs have icx's of the same release, from ifx's own runtime. */
static void add_intel(const struct object_evidence *object, const struct libprobe_note *note)
{
    const struct libprobe_languages *languages = &object->languages;
    if (!languages->has_ifx_runtime || languages->has_intel_c ||
        object->per_family[LIBPROBE_INTEL] > 1) {
        add_named(object, note, false);
    }
    if (languages->has_ifx_runtime || !languages->is_known) {
        add_named(object, note, true);
    }
}

/* Fortran that no note accounts for. gfortran's does not count: it never calls in this style. */
static bool has_nameless_fortran(const struct object_evidence *object)
{
    const struct libprobe_languages *languages = &object->languages;
    if (languages->has_ifx_runtime && object->per_family[LIBPROBE_INTEL]) {
        return false;
    }
    if (languages->has_intel_fortran || libprobe_image_needs(object->file, "libifcore*") ||
        libprobe_image_needs(object->file, "libflang.*") ||
        libprobe_image_needs(object->file, "libnvf.*")) {
        return true;
    }
    return languages->has_fortran && !object->per_family[LIBPROBE_FLANG] &&
           !libprobe_image_needs(object->file, "libgfortran*");
}

static void add_clang_style(const struct object_evidence *object)
{
    for (size_t at = 0; at < object->note_count; at++) {
        const struct libprobe_note *note = &object->notes[at];
        if (note->family == LIBPROBE_INTEL) {
            add_intel(object, note);
        } else if (note->family != LIBPROBE_GNU) {
            add_named(object, note, note->family == LIBPROBE_FLANG);
        }
    }
    const bool is_fortran = has_nameless_fortran(object);
    if (is_fortran || object->note_count == object->per_family[LIBPROBE_GNU]) {
        add_nameless(object, LIBPROBE_CODE_CLANG, is_fortran);
    }
}

/* Leaves no notes if there are too many, since any that is dropped could be the one. */
static void read_notes(struct object_evidence *object)
{
    const struct libprobe_span texts = libprobe_image_texts(object->file, ".comment");
    for (size_t at = 0; at < texts.size; at += strlen((const char *)texts.bytes + at) + 1) {
        const struct libprobe_note note = libprobe_read_note((const char *)texts.bytes + at);
        bool is_new = note.family != LIBPROBE_NO_COMPILER;
        for (size_t known = 0; known < object->note_count; known++) {
            is_new &= object->notes[known].hash != note.hash;
        }
        if (is_new && object->note_count == NOTE_LIMIT) {
            object->note_count = 0;
            memset(object->per_family, 0, sizeof object->per_family);
            return;
        }
        if (is_new) {
            object->notes[object->note_count++] = note;
            object->per_family[note.family]++;
        }
    }
}

void libprobe_add_compilers(struct libprobe_used_compilers *compilers,
                            const struct libprobe_image *file, struct libprobe_imports imports,
                            const void *key)
{
    struct object_evidence object = {
        .compilers = compilers, .file = file, .key = key, .imports = imports};
    compilers->style = (enum libprobe_code_style)(compilers->style | imports.code_style);
    read_notes(&object);
    object.languages = libprobe_image_languages(file, object.per_family[LIBPROBE_INTEL] > 0);
    if (imports.code_style & LIBPROBE_CODE_CLANG) {
        add_clang_style(&object);
    }
    if (imports.code_style & LIBPROBE_CODE_GCC) {
        add_gcc_style(&object);
    }
}

/* By its whole note, since another build of that release is somebody's compiler. */
void libprobe_name_as_start_files(const struct libprobe_used_compiler *compiler,
                                  char name[LIBPROBE_COMPILER_NAME_SIZE])
{
    struct libprobe_note exact = compiler->note;
    exact.is_variant = true;
    libprobe_note_name(&exact, false, name);
}

static bool is_start_files_of(const struct libprobe_used_compilers *compilers,
                              const struct libprobe_used_compiler *compiler,
                              const struct libprobe_results *set)
{
    for (size_t at = 0; compiler->may_be_start_files && at < compilers->count; at++) {
        const struct libprobe_used_compiler *other = &compilers->items[at];
        if (other->object == compiler->object && strcmp(other->name, set->made_by) == 0 &&
            strcmp(other->note.release, compiler->note.release) != 0) {
            char name[LIBPROBE_COMPILER_NAME_SIZE];
            libprobe_name_as_start_files(compiler, name);
            return strcmp(name, set->start_files) == 0;
        }
    }
    return false;
}

void libprobe_drop_start_files(struct libprobe_used_compilers *compilers,
                               const struct libprobe_results *set)
{
    for (size_t at = compilers->count; *set->start_files && at-- > 0;) {
        if (is_start_files_of(compilers, &compilers->items[at], set)) {
            compilers->count--;
            memmove(&compilers->items[at], &compilers->items[at + 1],
                    (compilers->count - at) * sizeof *compilers->items);
        }
    }
}

bool libprobe_same_compilers(const struct libprobe_used_compilers *left,
                             const struct libprobe_used_compilers *right)
{
    size_t shared = 0;
    for (const struct libprobe_used_compiler *one = left->items; one < left->items + left->count;
         one++) {
        for (size_t at = 0; at < right->count; at++) {
            const struct libprobe_used_compiler *other = &right->items[at];
            shared += strcmp(one->name, other->name) == 0 && one->style == other->style &&
                      one->offloads == other->offloads &&
                      one->may_be_start_files == other->may_be_start_files;
        }
    }
    return shared == left->count && shared == right->count;
}
