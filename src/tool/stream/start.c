/* Starts the recorder in a watched process, and the user's tool behind it. */
#include "stream.h"

#include "address_table.h"
#include "tool/next_tool.h"
#include "tool/precedence.h"
#include "tool/repaired_recorder.h"
#include "tool/runtime_name.h"

static bool is_called_ahead;
static struct tool_start *users_tool;

static struct tool_start *start_users_tool(unsigned omp_version, const char *runtime_version)
{
    users_tool = start_next_tool(is_called_ahead, omp_version, runtime_version);
    if (users_tool == NULL) {
        tell_load_error("ompt-probe");
    }
    return users_tool;
}

/* An empty LD_AUDIT is the manual's way to see the bug that this cures, unless --repair is given.
 */
static bool wants_runtime_name(void)
{
    const char *setting = getenv("LD_AUDIT");
    return setting == NULL || setting[0] != '\0' || getenv(REPAIRED_RECORDER_VARIABLE) != NULL;
}

/* By now libomptarget has loaded its runtime by this name, unless we gave it another. */
static bool offload_runtime_is_disconnected(void)
{
    if (path_of_place(PLACE_OFFLOAD_RUNTIME) == NULL || wants_runtime_name() ||
        dlsym(RTLD_DEFAULT, "ompt_libomp_connect") == NULL) {
        return false;
    }
    void *runtime = dlopen("libomp.so", RTLD_LAZY | RTLD_NOLOAD);
    if (runtime != NULL) {
        dlclose(runtime);
    }
    return runtime == NULL;
}

static bool tool_has_layer(void)
{
    return users_tool != NULL && users_tool->data.value == LAYER_MARK;
}

/* The layer that --repair asks for, or else one that a site has preloaded for the user's tool. */
static struct tool_start *behind_any_layer(struct tool_start *start, const char *runtime_version)
{
    void *layer = requested_layer();
    if (start == NULL || tool_has_layer()) {
        return start;
    }
    return behind_layer(layer ? layer : RTLD_DEFAULT, start, runtime_version, users_tool);
}

static struct tool_start *start_recorder(unsigned omp_version, const char *runtime_version)
{
    struct message message = {.event.type = WATCH_tool};
    channel->recorders++;
    add_witness();
    struct tool_start *recorder = interpose(start_users_tool, omp_version, runtime_version);
    struct tool_start *start = behind_any_layer(recorder, runtime_version);
    if (users_tool != NULL) {
        open_address_table();
    }
    if (start != recorder) {
        message.event.value = LAYER_BEFORE_RECORDER;
    } else if (tool_has_layer()) {
        message.event.value = LAYER_IN_TOOL;
    }
    tell_about(&message, users_tool ? found_tool_code(users_tool) : NULL);
    if (offload_runtime_is_disconnected()) {
        writer_send(&(struct message){.event.type = WATCH_disconnected});
    }
    return start;
}

/* The interposer can serve one runtime. A second one gets the user's tool directly. */
static struct tool_start *start_tracing(bool is_ahead, unsigned omp_version,
                                        const char *runtime_version)
{
    static atomic_flag was_asked = ATOMIC_FLAG_INIT;
    if (is_searching_for_tool()) {
        return start_next_tool(false, omp_version, runtime_version);
    }
    const bool is_first = !atomic_flag_test_and_set(&was_asked);
    const bool is_connected = writer_connect(is_first);
    is_called_ahead = is_ahead;
    if (is_first && is_connected) {
        return start_recorder(omp_version, runtime_version);
    }
    if (is_connected) {
        tell_about(&(struct message){.event.type = WATCH_runtime}, runtime_version);
    }
    return behind_any_layer(start_users_tool(omp_version, runtime_version), runtime_version);
}

struct tool_start *ompt_start_tool(unsigned omp_version, const char *runtime_version)
{
    return start_tracing(false, omp_version, runtime_version);
}

static struct tool_start *start_ahead(unsigned omp_version, const char *runtime_version)
{
    tool_starter *layer = overtaken_layer();
    return layer ? layer(omp_version, runtime_version)
                 : start_tracing(true, omp_version, runtime_version);
}

void get_ahead(void)
{
    take_precedence(start_ahead);
    answer_for_runtime_name(wants_runtime_name);
    watch_libgomp();
}

/* A repair layer that finds this calls it, and then waits for behind_any_layer. */
__attribute__((alias("get_ahead"), visibility("default"))) void ompt_probe_get_ahead(void);
