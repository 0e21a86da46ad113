/* --shapes. */
#include "trial.h"

#include "engine/selection.h"

static const struct {
    int shape;
    const char *id;
} shape_ids[] = {{SHAPE_FIRST, "first"},
                 {SHAPE_AGAIN, "again"},
                 {SHAPE_PRIMARY, "primary"},
                 {SHAPE_WORKER, "worker"},
                 {SHAPE_ONE_THREAD, "one_thread"},
                 {SHAPE_NESTED, "nested"},
                 {SHAPE_NESTED_ONE_THREAD, "nested_one_thread"},
                 {SHAPE_TASK, "task"},
                 {SHAPE_TEAM_OF_FIVE, "five"},
                 {SHAPE_TEAMS, "teams"},
                 {SHAPE_FOREIGN, "foreign"},
                 {SHAPE_EACH_DEVICE, "each_device"}};

const char *shape_id(int shape)
{
    for (size_t i = 0; i < LENGTH(shape_ids); i++) {
        if (shape_ids[i].shape == shape) {
            return shape_ids[i].id;
        }
    }
    return NULL;
}

static int shapes_named(const char *name)
{
    struct words known = {0};
    for (size_t i = 0; i < LENGTH(shape_ids); i++) {
        if (same_text(name, shape_ids[i].id)) {
            return shape_ids[i].shape;
        }
        words_add(&known, shape_ids[i].id);
    }
    if (!same_text(name, "all")) {
        const char *hint = suggestion(name, known);
        fail("--shapes: no shape is called '%s'%s", name,
             hint[0] ? hint : FORMAT("; there are: %s", words_join(known)));
    }
    return EVERY_SHAPE;
}

int chosen_shapes(const char *list)
{
    const struct words items = words_of_list(in_lower_case(list ? list : "all"), ",");
    int chosen = items.count > 0 && items.items[0][0] == '-' ? EVERY_SHAPE : 0;
    for (size_t i = 0; i < items.count; i++) {
        const char *item = items.items[i];
        chosen = item[0] == '-' ? chosen & ~shapes_named(item + 1) : chosen | shapes_named(item);
    }
    if (chosen == 0) {
        fail("--shapes leaves no shape");
    }
    return chosen;
}

/* A run without shapes is one plain call, and so the first construct. */
int shapes_within(int shapes, int chosen)
{
    if (shapes == 0) {
        return chosen & SHAPE_FIRST ? 0 : -1;
    }
    return shapes & chosen & EVERY_SHAPE ? shapes & (chosen | ~EVERY_SHAPE) : -1;
}
