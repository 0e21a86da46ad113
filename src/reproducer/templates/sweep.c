/* In a bug report's program, these take the place of the words of a sweep that use the recorder. */

#define ANY_COUNT (-1)

/* The program says what it has just done, which the events of that callback must match. */
static void log_claim(const char *verb, int callback, int kind, int64_t count, const void *address)
{
    if (registered_names[callback] != NULL) {
        begin_line("note");
        printf(" name=\"%s\" value=%s kind=%d", verb, registered_names[callback], kind);
        printf(" count=%" PRId64, count);
        printf(" address=%#" PRIxPTR, (uintptr_t)address);
        end_line();
    }
}

/* The same for the bytes at `host`, which had this operation. */
static void moved(int kind, const void *host, size_t bytes)
{
    if (registered_names[ompt_callback_target_data_op] == NULL) {
        return;
    }
    begin_line("note name=\"moved\" value=ompt_callback_target_data_op");
    print_enum("kind", kind, data_kinds);
    printf(" count=%zd address=%#" PRIxPTR, bytes, (uintptr_t)host);
    printf(" device=%d index=%d", omp_get_default_device(), omp_get_initial_device());
    end_line();
}

static void log_implicit_task(int flags, int index, int count)
{
    if (registered_names[ompt_callback_implicit_task] != NULL) {
        begin_line("note name=\"in implicit task\"");
        printf(" flags=%#x index=%d count=%d", flags, index, count);
        end_line();
    }
}

static void in_region(void)
{
    log_implicit_task(ompt_task_implicit, omp_get_thread_num(), omp_get_num_threads());
}

static void in_team(void)
{
    log_implicit_task(ompt_task_initial, omp_get_team_num(), omp_get_num_teams());
}
