/*
 * A cache is one line without blanks or quotes, so that a shell variable in config.cache can hold
 * it: a signature, a hash of what was asked, and the results with + for a blank and %XX.
 */
#include "cache.h"

#include "base/files.h"
#include "base/workspace.h"
#include "cache_key.h"
#include "engine/languages.h"
#include "engine/judge/facts.h"
#include "engine/toolchain/offload.h"
#include "stages.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_NAME "ompt-probe-cache"

/* Takes what follows the heading, and decodes it in place. */
static bool decode_cache(struct libprobe_results *results, char *text)
{
    size_t length = 0;
    for (const char *next = text; *next != '\0' && *next != '\n'; next++) {
        if (next[0] == '%' && isxdigit((unsigned char)next[1]) &&
            isxdigit((unsigned char)next[2])) {
            const char digits[] = {next[1], next[2], '\0'};
            text[length++] = (char)strtol(digits, NULL, 16);
            next += 2;
        } else {
            text[length++] = (char)(*next == '+' ? ' ' : *next);
        }
    }
    return libprobe_results_parse(results, text, length, NULL);
}

/* Empty if there is none. The cache replaces its file, which must not cost the user one of another
 * kind. */
static char *read_cache(const char *path)
{
    if (!is_file(path)) {
        return arena_allocate(&lasting, 1);
    }
    size_t size;
    char *text = read_text(path, 3 * (size_t)LIBPROBE_RESULTS_SIZE_LIMIT, &size);
    const size_t start = size < strlen(CACHE_NAME) ? size : strlen(CACHE_NAME);
    if (strspn(text, " \r\n") < size && strncmp(text, CACHE_NAME, start) != 0) {
        fail("--cache: %s exists, and is no cache of ompt-probe", path);
    }
    return text;
}

static void encode_cache(FILE *file, const struct libprobe_results *results)
{
    struct output plain;
    output_open(&plain, NULL);
    libprobe_results_write(results, plain.file);
    for (const char *next = output_text(&plain); *next != '\0'; next++) {
        const unsigned char byte = (unsigned char)*next;
        if (isalnum(byte) || strchr(" ,-./:=_", byte) != NULL) {
            fputc(byte == ' ' ? '+' : byte, file);
        } else {
            fprintf(file, "%%%02X", byte);
        }
    }
}

/* A program without offloading, from which the key is made, does not load this library. */
static bool has_same_offload_library(const struct libprobe_results *cached)
{
    const struct libprobe_library *measured = &cached->offload.library;
    struct libprobe_library now;
    return measured->path[0] == '\0' || (libprobe_identify_file(measured->path, &now, NULL) &&
                                         same_text(now.identity, measured->identity));
}

/* Whether the cause of an unknown verdict is among what the key holds. Results keep a cause only
 * as its text. */
static bool stays_unknown(const struct libprobe_finding *finding, const struct compiler *compiler)
{
    return compiler->is_missing || strstr(finding->reason, LACKS_SYMBOL) != NULL ||
           strstr(finding->reason, COMPILER_LACKS) != NULL ||
           strstr(finding->reason, HAS_NO_OMPT) != NULL ||
           same_text(finding->reason, NO_FORTRAN_SCENARIO) ||
           (!same_text(finding->group, "host") &&
            offload_choices(&compiler->toolchain, compiler->settings.offload).count == 0);
}

/* The probes that may be decided by now: a timeout, a busy GPU or a missing package can pass. */
static struct words probes_to_retry(const struct libprobe_results *set,
                                    struct compiler_list compilers)
{
    struct words ids = {0};
    for (size_t number = 0; set != NULL && number < compilers.count; set = set->next, number++) {
        for (size_t i = 0; i < set->finding_count; i++) {
            const struct libprobe_finding *finding = &set->findings[i];
            if (finding->verdict == OMPT_PROBE_UNKNOWN &&
                !stays_unknown(finding, compilers.items[number])) {
                words_add_new(&ids, finding->id);
            }
        }
    }
    return ids;
}

static bool is_confirmed_by(const struct libprobe_results *cached,
                            const struct libprobe_results *fresh)
{
    for (; cached != NULL && fresh != NULL; cached = cached->next, fresh = fresh->next) {
        for (size_t i = 0; i < fresh->finding_count; i++) {
            const struct libprobe_finding *now = &fresh->findings[i];
            const struct libprobe_finding *before = libprobe_results_find(cached, now->id);
            if (before == NULL || before->verdict != now->verdict) {
                return false;
            }
        }
    }
    return true;
}

static bool cache_still_holds(const struct libprobe_results *cached,
                              const struct settings *settings, struct compiler_list compilers)
{
    for (const struct libprobe_results *set = cached; set != NULL; set = set->next) {
        const struct libprobe_compiler *compiler = compiler_of(set);
        /* Where no verdict tells that a compiler failed, no retry would either. */
        const bool failed_unseen =
            set->finding_count == 0 && !compiler->tool_starts && compiler->version[0] != '\0';
        if (failed_unseen || !has_same_offload_library(set)) {
            return false;
        }
    }
    const struct words ids = probes_to_retry(cached, compilers);
    if (ids.count == 0) {
        return true;
    }
    struct settings retry = *settings;
    struct bundle fresh;
    retry.only = words_join(ids);
    measure(&fresh, &retry);
    return is_confirmed_by(cached, &fresh.results);
}

void measure_with_cache(struct bundle *bundle, const struct settings *settings, const char *path)
{
    struct settings chosen = *settings;
    struct compiler_list compilers = {0};
    const char *key = NULL;
    struct output output;
    char *text = read_cache(path);
    output_open(&output, path);
    /* What another machine would load cannot be checked from here. */
    if (settings->launcher == NULL && !settings->cross) {
        compilers = open_compilers(settings, true);
        if (project_uses(settings, LIBPROBE_C)) {
            chosen.compilers[LIBPROBE_C] = compilers.items[0]->command;
        }
        key = cache_key(settings, compilers);
    }
    const char *heading = FORMAT(CACHE_NAME "-1:%s:", key ? key : "");
    struct libprobe_results *cached = arena_allocate(&lasting, sizeof *cached);
    if (key != NULL && strncmp(text, heading, strlen(heading)) == 0 &&
        decode_cache(cached, text + strlen(heading)) &&
        cache_still_holds(cached, &chosen, compilers)) {
        *bundle = (struct bundle){.folder = folder_name(path), .results = *cached};
        workspace_close();
        output_text(&output); /* the file stays as it is */
        return;
    }
    measure(bundle, &chosen);
    if (key != NULL) {
        fputs(heading, output.file);
        encode_cache(output.file, &bundle->results);
        fputc('\n', output.file);
    }
    output_commit(&output);
}
