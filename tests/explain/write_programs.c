/* Usage: write_programs OMP-TOOLS.H. Writes a bug report's program for each run and form. */
#include "base/files.h"
#include "engine/own/own_probes.h"
#include "engine/sources.h"
#include "ompt/event_text.h"
#include "reproducer/program.h"
#include "source/excerpt.h"

#include <stdlib.h>
#include <string.h>

const char *source_path(const char *relative)
{
    return FORMAT("%s/%s", real_path(getenv("SOURCE_DIR")), relative);
}

const char *own_probes_source(const struct source *source)
{
    return source_path(FORMAT("probes/%s/%s", source->folder, base_name(source->file)));
}

static void write_program(const struct program_plan *plan, int number)
{
    const char *path = FORMAT("%s_%d.c", plan->run->name, number);
    FILE *file = create_file(path);
    fputs(program_text(plan), file);
    close_file(file, path);
}

static void write_programs(const struct run *run, struct words header)
{
    struct program_plan plan = {.run = run, .header = header};
    plan.shape = run->shapes & -run->shapes;
    for (int type = 1; type <= LAST_CALLBACK; type++) {
        if ((run->callbacks | run->optional_callbacks) >> type & 1) {
            words_add(&plan.questions, event_type_name(type));
        }
    }
    words_extend(&plan.questions,
                 WORDS("task", "parallel", "flags", "code", "target_id", "operation"));
    write_program(&plan, 0);
    const char *rest = read_source(own_probes_source(&run->source));
    plan.questions = WORDS("work");
    for (int number = 1; (rest = strstr(rest, "form(\"")) != NULL; number++) {
        rest += strlen("form(\"");
        plan.form = FORMAT("%.*s", (int)strcspn(rest, "\""), rest);
        write_program(&plan, number);
    }
}

int main(int argument_count, char **arguments)
{
    const struct words header = used_names(read_source(arguments[argument_count - 1]));
    size_t count;
    const struct probe *const *probes = catalogue_probes(&count);
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < PROBE_RUN_LIMIT && probes[i]->runs[at] != NULL; at++) {
            const struct run *run = probes[i]->runs[at];
            if (!is_file(FORMAT("%s_0.c", run->name))) {
                write_programs(run, header);
            }
        }
    }
    return 0;
}
