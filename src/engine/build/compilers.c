#include "compilers.h"

#include "base/files.h"
#include "engine/languages.h"
#include "engine/stages.h"

#include <string.h>

struct compiler *open_compiler(const struct settings *settings, enum libprobe_language language,
                               const char *command, const char *option)
{
    const char *const flags[] = {settings->cflags, settings->cxxflags, settings->fcflags};
    struct compiler *compiler = arena_allocate(&lasting, sizeof *compiler);
    *compiler = (struct compiler){.language = language, .command = command, .settings = *settings};
    compiler->settings.cflags = flags[language];
    toolchain_open(&compiler->toolchain, &compiler->settings, command, option);
    return compiler;
}

/* Only that of C can be left unnamed: see check_languages. */
static struct compiler *open_projects_compiler(const struct settings *settings,
                                               enum libprobe_language language, bool may_run)
{
    const char *named = settings->compilers[language];
    return named ? open_compiler(settings, language, named,
                                 FORMAT("--%s", known_languages[language].option))
                 : open_compiler(settings, LIBPROBE_C, choose_compiler(settings, may_run), "CC");
}

/* A tool's author names it for every machine, so its lack makes verdicts unknown and stops nothing.
 * The project's flags are for other compilers. */
static struct compiler *open_users_compiler(const struct settings *settings,
                                            enum libprobe_language language, const char *command)
{
    const char *option = FORMAT("--also-%s", known_languages[language].option);
    if (find_program(split_command(command, option).items[0]) == NULL) {
        struct compiler *missing = arena_allocate(&lasting, sizeof *missing);
        *missing = (struct compiler){.language = language, .command = command, .is_missing = true};
        return missing;
    }
    struct settings bare = *settings;
    bare.cflags = bare.cxxflags = bare.fcflags = bare.ldflags = NULL;
    return open_compiler(&bare, language, command, option);
}

static void relate_to_first(struct compiler *compiler, const struct compiler *first)
{
    const char *firsts = toolchain_runtime(&first->toolchain);
    const char *own = toolchain_runtime(&compiler->toolchain);
    if (own == NULL) {
        compiler->toolchain.runtime = firsts;
    } else {
        compiler->has_other_runtime = firsts == NULL || !same_text(own, firsts);
    }
}

/* A Fortran compiler need not compile C. Its link would lack a sanitizer's library. */
static void give_c_compiler(struct compiler *fortran, const struct compiler *c_compiler)
{
    struct toolchain *for_c = &fortran->for_c;
    *for_c = c_compiler->toolchain;
    for_c->runtime = fortran->toolchain.runtime;
    /* The Fortran compiler links, and may make a PIE where this one would not. */
    for_c->cflags = CHAINED(for_c->cflags, WORDS("-fPIC"));
    if (strstr(words_join(for_c->cflags), "-fsanitize=") != NULL) {
        words_add(&for_c->cflags, "-fno-sanitize=all");
    }
}

struct compiler_list open_compilers(const struct settings *settings, bool may_run)
{
    struct compiler_list list = {0};
    for (enum libprobe_language language = 0; language < LIBPROBE_LANGUAGE_COUNT; language++) {
        if (project_uses(settings, language)) {
            struct compiler *compiler = open_projects_compiler(settings, language, may_run);
            APPEND(&lasting, list.items, list.count, compiler);
        }
    }
    for (enum libprobe_language language = 0; language < LIBPROBE_LANGUAGE_COUNT; language++) {
        for (size_t i = 0; i < settings->also[language].count; i++) {
            struct compiler *compiler =
                open_users_compiler(settings, language, settings->also[language].items[i]);
            APPEND(&lasting, list.items, list.count, compiler);
        }
    }
    if (list.count == 0 || list.count > LIBPROBE_SET_LIMIT) {
        fail("one measurement takes from 1 to %d compilers", LIBPROBE_SET_LIMIT);
    }
    const struct compiler *c_compiler = project_uses(settings, LIBPROBE_C) ? list.items[0] : NULL;
    for (size_t i = 0; i < list.count; i++) {
        struct compiler *compiler = list.items[i];
        if (i > 0 && !compiler->is_missing) {
            relate_to_first(compiler, list.items[0]);
        }
        if (compiler->language == LIBPROBE_FORTRAN && !compiler->is_missing) {
            if (c_compiler == NULL) {
                c_compiler = open_projects_compiler(settings, LIBPROBE_C, false);
            }
            give_c_compiler(compiler, c_compiler);
        }
    }
    return list;
}

void use_openmp_flags(struct compiler *compiler, struct words flags)
{
    compiler->toolchain.openmp_flags = flags;
    if (compiler->language != LIBPROBE_FORTRAN) {
        compiler->for_c = compiler->toolchain;
    }
    if (compiler->language == LIBPROBE_CXX) {
        /* Autoconf puts a dialect of C++ into the command itself, which a later one overrules. */
        compiler->for_c.command = CHAINED(compiler->toolchain.command, WORDS("-x", "c"));
        if (strstr(compiler->command, "-std=") != NULL) {
            words_add(&compiler->for_c.command, "-std=gnu11");
        }
    }
}
