/*
 * A name is declared if it is a macro, or if it is left in the preprocessed header. So one call
 * answers for all names, and needs nothing of the compiler's error messages.
 */
#include "declarations.h"

#include "ompt/event_types.h"
#include "base/files.h"
#include "ompt/interface.h"
#include "base/workspace.h"

#include <string.h>

#define CALLBACK_NAME(name, number, ...) "ompt_callback_" #name " "
#define ENUMERATOR_NAME(ours, theirs, value) #theirs,
#define ENTRY_POINT_TYPE(name) "ompt_" #name "_t "

/* Braces hold alternatives, as in a shell, once in a word. */
static const char *const other_declarations[] = {
    OMPT_CALLBACKS(CALLBACK_NAME) "ompt_callback_master ompt_start_tool",
    OMPT_HOST_ENTRY_POINTS(ENTRY_POINT_TYPE) OMPT_DEVICE_ENTRY_POINTS(ENTRY_POINT_TYPE),
    "ompt_state_{work_serial,work_parallel,work_reduction,work_free_agent,work_induction,"
    "wait_barrier,wait_barrier_implicit_parallel,wait_barrier_implicit_workshare,"
    "wait_barrier_implicit,wait_barrier_explicit,wait_barrier_implementation,wait_barrier_teams,"
    "wait_taskwait,wait_taskgroup,wait_mutex,wait_lock,wait_critical,wait_atomic,wait_ordered,"
    "wait_target,wait_target_map,wait_target_update,idle,overhead,undefined}",
    "ompt_native_{data_motion_explicit,data_motion_implicit,kernel_invocation,kernel_execution,"
    "driver,runtime,overhead,idleness} ompt_record_native_{info,event}",
    "ompt_{id,data,time,hwid,addr,mutex_impl,wait_id}_none",
    "ompt_{callbacks,record,record_native,set_result,id,device_time,buffer_cursor,thread,"
    "scope_endpoint,dispatch,sync_region,target_data_op,work,mutex,native_mon_flag,task_flag,"
    "task_status,target,parallel_flag,target_map_flag,dependence_type,severity,cancel_flag,hwid,"
    "wait_id,frame_flag,state,interface_fn,function_lookup,data,frame,callback,device,buffer,"
    "initialize,finalize,start_tool_result,dependence,dispatch_chunk,subvolume,any_record_ompt}_t",
    "ompt_callback_{buffer_request,buffer_complete,thread_begin,thread_end,parallel_begin,"
    "parallel_end,work,dispatch,task_create,dependences,task_dependence,task_schedule,"
    "implicit_task,master,masked,sync_region,mutex_acquire,mutex,nest_lock,flush,cancel,"
    "device_initialize,device_finalize,device_load,device_unload,target_data_op,"
    "target_data_op_emi,target,target_emi,target_map,target_map_emi,target_submit,"
    "target_submit_emi,control_tool,error}_t",
    "ompt_record_{ompt,abstract,thread_begin,parallel_begin,parallel_end,work,dispatch,task_create,"
    "dependences,task_dependence,task_schedule,implicit_task,master,masked,sync_region,"
    "mutex_acquire,mutex,nest_lock,flush,cancel,target_data_op,target_data_op_emi,target,"
    "target_emi,target_map,target_map_emi,target_kernel,target_submit_emi,control_tool,error}_t",
};

static void add_declarations(struct words *names, const char *word)
{
    const struct words parts = words_of_list(word, "{}");
    const struct words middles = parts.count > 1 ? words_of_list(parts.items[1], ",") : WORDS("");
    for (size_t i = 0; i < middles.count; i++) {
        words_add_new(names, FORMAT("%s%s%s", parts.items[0], middles.items[i],
                                    parts.count > 2 ? parts.items[2] : ""));
    }
}

struct words declaration_names(void)
{
    static struct words names;
    if (names.count == 0) {
        words_extend(&names, WORDS(DECLARATIONS_HEADER, OMPT_ENUMERATORS(ENUMERATOR_NAME)));
        for (size_t i = 0; i < LENGTH(other_declarations); i++) {
            const struct words words = words_of_list(other_declarations[i], " ");
            for (size_t word = 0; word < words.count; word++) {
                add_declarations(&names, words.items[word]);
            }
        }
    }
    return names;
}

/* The preprocessor's own lines hold paths, which could look like names. */
static struct words preprocessed_names(const char *path)
{
    static const char between_names[] = " \t\r!\"%&'()*+,-./:;<=>?[]^{|}~";
    const struct words lines = words_of_list(read_text(path, (size_t)16 << 20, NULL), "\n");
    struct words names = {0};
    for (size_t i = 0; i < lines.count; i++) {
        if (lines.items[i][0] != '#' && strstr(lines.items[i], "ompt_") != NULL) {
            words_extend(&names, words_of_list(lines.items[i], between_names));
        }
    }
    return names;
}

static void declarations_ended(struct job *job)
{
    struct libprobe_table *table = job->context;
    const struct words names = declaration_names();
    const char *output = job->command.items[job->command.count - 1];
    toolchain_check_job(job);
    const bool has_header = job_succeeded(job) && is_file(output);
    if (!has_header && strstr(job_failure(job), "omp-tools.h") == NULL) {
        return; /* the compiler failed for another reason, so nothing is known */
    }
    const struct words found = has_header ? preprocessed_names(output) : (struct words){0};
    for (size_t i = 0; i < names.count; i++) {
        const bool declared = i == 0 ? has_header : words_contain(found, names.items[i]);
        APPEND(&lasting, table->rows, table->count,
               (struct libprobe_capability){names.items[i], declared});
    }
}

void declarations_submit(const struct toolchain *toolchain, struct libprobe_table *table)
{
    const struct words names = declaration_names();
    const char *source = workspace_file("declarations", ".c");
    FILE *file = create_file(source);
    fputs("#include <omp-tools.h>\n", file);
    for (size_t i = 1; i < names.count; i++) {
        fprintf(file, "#ifdef %1$s\n#undef %1$s\n%1$s\n#endif\n", names.items[i]);
    }
    close_file(file, source);

    *table = (struct libprobe_table){0};
    struct job *job = toolchain_job(toolchain, toolchain_tool_cflags(toolchain));
    words_extend(&job->command, toolchain->cflags);
    words_extend(&job->command,
                 WORDS("-w", "-E", source, "-o", workspace_file("declarations", ".i")));
    job->context = table;
    job->ended = declarations_ended;
    job_submit(job);
}
