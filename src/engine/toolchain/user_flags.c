#include "user_flags.h"

#include <string.h>

/* Each list holds patterns. An option goes or stays together with its argument. */

/* Optimization would fold scenarios away, warnings and dialects say nothing of a runtime, and the
 * rest would write files into the project. What depends on one of these is listed with it. */
static const char never_taken[] =
    "-O* --optimize* -W -W[!lpa]* -W[lpa][!,]* -std=* --std=* -ansi --ansi -pedantic* --pedantic* "
    "-M -MM -MD -MMD -MP -MG -MV -M[FJQT]?* -Wp,-M* --write-*dependencies -xc -save-temps* "
    "--save-temps* -fdefault-integer-8 -finteger-4-integer-8 -i8 -ffixed-form -fixed -nofree "
    "-Mfixed -J?* -fcheck=* -fimplicit-none";
static const char never_taken_with_argument[] =
    "-M[FJQT] --std -x -*serialize-diagnostics -J -module -module-dir -integer-size -stand";

/* These cost time, leave profiles behind, or hide what the recorder looks at. */
static const char rather_not_taken[] =
    "-g -g[0-3] -ggdb* -gdwarf* -flto* -fwhole-program* -fvisibility* -fno-plt "
    "-fno-asynchronous-unwind-tables -fno-unwind-tables --coverage -coverage -f*-coverage "
    "-fcoverage-* -fprofile-* -f*-profile-generate* -pg -p";

/* Their argument is another program's option, or a name that could look like one of the above. */
static const char taken_with_argument[] =
    "-X?* -mllvm -mmlir -[BDILUz] -include -imacros -isystem -iquote -idirafter --param";

/* Control-flow integrity stops a tool's first call of a function that the runtime handed to it. */
static void add_sanitizers(struct words *kept, const char *list)
{
    const struct words names = words_of_list(list, ",");
    for (size_t i = 0; i < names.count; i++) {
        if (strstr(names.items[i], "cfi") == NULL) {
            words_add(kept, FORMAT("-fsanitize=%s", names.items[i]));
        }
    }
}

struct words taken_flags(const char *text, const char *option, enum flag_choice choice)
{
    const char *unwanted = choice == FEWEST_FLAGS ? rather_not_taken : "";
    const struct words given = words_split(text, option);
    struct words kept = {0};
    for (size_t i = 0; i < given.count; i++) {
        const char *flag = given.items[i];
        if (fits_any(flag, never_taken_with_argument)) {
            i++;
        } else if (fits_any(flag, taken_with_argument) && i + 1 < given.count) {
            words_extend(&kept, WORDS(flag, given.items[i + 1]));
            i++;
        } else if (fits_any(flag, "-fsanitize=*cfi*")) {
            add_sanitizers(&kept, strchr(flag, '=') + 1);
        } else if (!fits_any(flag, never_taken) && !fits_any(flag, unwanted)) {
            words_add(&kept, flag);
        }
    }
    return kept;
}

bool all_stand_alone(struct words flags)
{
    for (size_t i = 0; i < flags.count; i++) {
        if (!fits_any(flags.items[i], "-[DILUl]* -Wl,-rpath* -fPI[CE] -fopenmp -pthread")) {
            return false;
        }
    }
    return true;
}
