/* Which of a program's objects is its runtime, and how the others call it. The objects may be
 * loaded or files; each is known by a key of the caller's. */
#ifndef LIBPROBE_SURVEY_H
#define LIBPROBE_SURVEY_H

#include "image.h"

#pragma GCC visibility push(hidden)

/* Starts as zeros. Each key is that of the first such object, which is where calls go. */
struct libprobe_survey {
    const void *any_runtime;
    const void *runtime_for_clang;
    const void *runtime_for_gcc;
    const void *offload_library;
    enum libprobe_code_style code_style;
};

/* Takes the objects in the loader's order. True if this one has code for a device. */
bool libprobe_survey_add(struct libprobe_survey *survey, const struct libprobe_image *image,
                         const void *key);

/* NULL if there is none. */
const void *libprobe_survey_runtime(const struct libprobe_survey *survey);

#pragma GCC visibility pop

#endif
