/* The rules that choose an answer, on made-up results and a made-up process. */
#include "libprobe/answers.h"
#include "libprobe/override.h"
#include "tests/support/unit.h"

#include <string.h>

#define SET(runtime, compiler, lines) \
    "runtime identity=" runtime "\nrun compiler=" compiler "\n" lines
#define RESULTS(runtime, compiler, lines) \
    "ompt-probe-results 2\n" SET(runtime, compiler, lines) "end\n"
#define NEXT(compiler, lines) "next\n" SET("this", compiler, lines)
#define DEVICE(kind, library) "offload device_kind=" kind "\noffload_library identity=" library "\n"
#define ON_HOST(verdict, scope) "probe own " verdict " host defect 1 " scope "\n"
#define ON_DEVICE(verdict) "probe own " verdict " target defect 1 any\n"

/* The first text stands for the results passed in. */
#define EXPECT(process, id, verdict, reason, ...) \
    expect(process, id, OMPT_PROBE_##verdict, reason, (const char *[]){__VA_ARGS__, NULL})

/* With the code of up to two compilers. */
static struct libprobe_process process_of(const char *first, const char *second)
{
    struct libprobe_process process = {
        .runtime = {"", "this"}, .device_kind = "", .runtime_name = ""};
    const char *const names[] = {first, second};
    for (size_t at = 0; at < 2 && names[at]; at++) {
        struct libprobe_used_compiler *compiler =
            &process.compilers.items[process.compilers.count++];
        libprobe_join(compiler->name, sizeof compiler->name, names[at], NULL);
        compiler->style = *names[at] == 'g' ? LIBPROBE_CODE_GCC : LIBPROBE_CODE_CLANG;
    }
    return process;
}

static struct libprobe_process process_on(const char *device_kind)
{
    struct libprobe_process process = process_of("clang", NULL);
    process.offload_library = (struct libprobe_loaded){"", "target"};
    process.device_kind = device_kind;
    return process;
}

static void expect(struct libprobe_process process, const char *id, ompt_probe_verdict_t verdict,
                   const char *reason, const char *const *texts)
{
    struct libprobe_sources sources = {0};
    while (*texts) {
        libprobe_add_text_source(&sources, *texts++);
    }

    struct libprobe_answers answers;
    assert_true(libprobe_answers_make(&answers, &process, sources, ""));
    const struct libprobe_answer *answer = libprobe_answers_find(&answers, id);
    if (answer->verdict != verdict || !strstr(answer->reason, reason)) {
        fail_msg("expected %s (%s), got %s (%s)", ompt_probe_verdict_name(verdict), reason,
                 ompt_probe_verdict_name(answer->verdict), answer->reason);
    }
    libprobe_answers_free(&answers);
}

static void only_this_runtime_counts(void **state)
{
    (void)state;
    struct libprobe_process process = process_of("clang", NULL);
    const char *other = RESULTS("other", "clang", ON_HOST("present", "any"));
    EXPECT(process, "own", UNKNOWN, "another runtime", other);
    EXPECT(process, "own", ABSENT, "", other, RESULTS("this", "clang", ON_HOST("absent", "any")));
    EXPECT(process, "own", UNKNOWN, "no results",
           RESULTS("\"\"", "clang", ON_HOST("present", "any origin=preset")));
}

static void the_first_verdict_wins_and_unknown_is_none(void **state)
{
    (void)state;
    struct libprobe_process process = process_of("clang", NULL);
    const char *unknown = RESULTS("this", "clang", ON_HOST("unknown", "any reason=timeout"));
    const char *absent = RESULTS("this", "clang", ON_HOST("absent", "any"));
    const char *lacking = RESULTS("this", "clang", ON_HOST("not_applicable", "any reason=why"));
    EXPECT(process, "own", UNKNOWN, "timeout", unknown);
    EXPECT(process, "own", ABSENT, "", unknown, absent, lacking);
    EXPECT(process, "own", NOT_APPLICABLE, "why", lacking, absent);
    EXPECT(process, "own", ABSENT, "", "damaged", absent);
    EXPECT(process, "own", UNKNOWN, "not a results file", unknown, "damaged");
}

static void compilers_stay_apart(void **state)
{
    (void)state;
    struct libprobe_process clang = process_of("clang", NULL);
    struct libprobe_process gcc = process_of("gcc", NULL);
    const char *by_clang = RESULTS("this", "clang", ON_HOST("absent", "code"));
    const char *by_gcc = RESULTS("this", "gcc", ON_HOST("present", "code"));
    const char *by_both =
        RESULTS("this", "clang", ON_HOST("absent", "code") NEXT("gcc", ON_HOST("present", "code")));
    EXPECT(gcc, "own", UNKNOWN, "not measured with the code of gcc", by_clang);
    EXPECT(process_of("gfortran", NULL), "own", UNKNOWN, "the code of gfortran", by_both);
    EXPECT(process_of("", NULL), "own", UNKNOWN, "does not say which made it", by_both,
           RESULTS("this", "\"\"", ON_HOST("absent", "code")));
    EXPECT(process_of(NULL, NULL), "own", UNKNOWN, "no OpenMP code is loaded", by_clang);
    EXPECT(gcc, "own", PRESENT, "", by_clang, by_gcc);
    EXPECT(gcc, "own", PRESENT, "", by_both);
    EXPECT(clang, "own", ABSENT, "", by_gcc, by_clang);
    EXPECT(clang, "own", UNKNOWN, "", RESULTS("this", "gcc", ON_HOST("not_applicable", "any")));
}

static void what_no_compiler_changes_counts_for_all(void **state)
{
    (void)state;
    const char *by_clang = RESULTS("this", "clang", ON_HOST("absent", "any"));
    const char *divided =
        RESULTS("this", "clang", ON_HOST("absent", "any") NEXT("gcc", ON_HOST("present", "any")));
    EXPECT(process_of("gcc", ""), "own", ABSENT, "", by_clang);
    EXPECT(process_of(NULL, NULL), "own", ABSENT, "", by_clang);
    EXPECT(process_of("gcc", NULL), "own", PRESENT, "", divided);
    EXPECT(process_of("flang", NULL), "own", UNKNOWN, "differs", divided);
}

static void several_compilers_must_agree(void **state)
{
    (void)state;
    struct libprobe_process both = process_of("clang", "gcc");
    const char *by_clang = RESULTS("this", "clang", ON_HOST("absent", "code"));
    EXPECT(both, "own", UNKNOWN, "the code of gcc", by_clang);
    EXPECT(both, "own", UNKNOWN, "differs between the code of clang and of gcc", by_clang,
           RESULTS("this", "gcc", ON_HOST("present", "code")));
    EXPECT(both, "own", ABSENT, "", by_clang, RESULTS("this", "gcc", ON_HOST("absent", "code")));
    EXPECT(process_of("clang", NULL), "own", UNKNOWN, "the C and the C++ code",
           RESULTS("this", "clang",
                   ON_HOST("absent", "code")
                       NEXT("clang language=cxx", ON_HOST("present", "code"))));
}

static void silent_callbacks_go_with_the_library_path(void **state)
{
    (void)state;
#define SILENT(state, verdict)                                                                    \
    RESULTS("this", "clang",                                                                      \
            DEVICE("host runtime_name=" state, "target") "probe target_callbacks_silent " verdict \
                                                         " target defect 999 any\n")
    struct libprobe_process process = process_on("host");
    process.runtime_name = "missing";
    EXPECT(process, "target_callbacks_silent", UNKNOWN, "LD_LIBRARY_PATH",
           SILENT("found", "absent"));
    EXPECT(process, "target_callbacks_silent", UNKNOWN, "LD_LIBRARY_PATH", SILENT("", "absent"));
    EXPECT(process, "target_callbacks_silent", ABSENT, "", SILENT("missing", "absent"));
    EXPECT(process, "target_callbacks_silent", PRESENT, "", SILENT("", "present"));
    process.runtime_name = "found";
    EXPECT(process, "target_callbacks_silent", ABSENT, "", SILENT("", "absent"));
    EXPECT(process, "target_callbacks_silent", UNKNOWN, "LD_LIBRARY_PATH",
           SILENT("missing", "present"));
    process.runtime_name = "other";
    EXPECT(process, "target_callbacks_silent", UNKNOWN, "LD_LIBRARY_PATH",
           SILENT("missing", "absent"));
}

static void compilers_get_their_names(void **state)
{
    (void)state;
    static const struct {
        const char *line, *name; /* one that ends in a dash goes on with a hash */
        bool is_fortran;
    } cases[] = {
        {"Debian clang version 19.1.7 (3~deb12u1)", "clang-19", false},
        {"clang version 19.1.0 (Fedora 19.1.0-1.fc41)", "clang-19", false},
        {"Ubuntu clang version 14.0.0-1ubuntu1.1", "clang-14", false},
        {"clang version 20.0.0git (https://example.org/llvm 1234)", "clang-20-", false},
        {"Debian clang version 21.0.0 (++20250101)", "clang-21-", false},
        {"AMD clang version 17.0.0 (roc-6.0.0)", "clang-17-", false},
        {"clang version 14.0.0 (roc-5.1.0 22114)", "clang-14-", false},
        {"Cray clang version 17.0.1", "clang-17-", false},
        {"flang-new version 19.1.7", "flang-19", true},
        {"clang version 15.0.3", "flang-15-", true},
        {"cc (GCC) 11.5.0 20240719 (Red Hat 11.5.0-5)", "gcc-11", false},
        {"x86_64-linux-gnu-g++-12 (Debian 12.2.0-14+deb12u1) 12.2.0", "gcc-12", false},
        {"GCC: (GNU) 15.0.1 20250101 (experimental)", "gcc-15-", false},
        {"GNU Fortran (conda-forge gcc 15.3.0-7) 15.3.0", "gfortran-15", true},
        {"Intel(R) oneAPI DPC++/C++ Compiler 2024.2.1 (2024.2.1.20240711)", "icx-2024.2", false},
        {"ifx (IFX) 2026.2.0 20261001", "ifx-2026.2", true},
        {"icc (ICC) 2021.10.0 20230609", "other-", false},
        {"nvc 24.5-1 64-bit target on x86-64 Linux", "other-", false},
        {"", "", false},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        char name[LIBPROBE_COMPILER_NAME_SIZE];
        const struct libprobe_note note = libprobe_read_version(cases[at].line);
        libprobe_note_name(&note, cases[at].is_fortran, name);
        const size_t length = strlen(cases[at].name);
        if (length && cases[at].name[length - 1] == '-') {
            assert_int_equal(strlen(name), length + 8);
            name[length] = '\0';
        }
        assert_string_equal(name, cases[at].name);
    }
}

static void device_findings_need_the_same_library_and_kind(void **state)
{
    (void)state;
    const char *on_host = RESULTS("this", "clang", DEVICE("host", "target") ON_DEVICE("present"));
    EXPECT(process_on("host"), "own", PRESENT, "", on_host);
    EXPECT(process_on("amd"), "own", UNKNOWN, "another kind of device", on_host);
    EXPECT(process_on(""), "own", UNKNOWN, "more than one kind", on_host);
    EXPECT(process_of("clang", NULL), "own", UNKNOWN, "no libomptarget", on_host);
    EXPECT(process_on("host"), "own", UNKNOWN, "another libomptarget",
           RESULTS("this", "clang", DEVICE("host", "other") ON_DEVICE("present")));
    EXPECT(process_on("host"), "own", UNKNOWN, "another runtime",
           RESULTS("other", "clang", DEVICE("host", "target") ON_DEVICE("present")));
    EXPECT(process_on("host"), "own", UNKNOWN, "",
           RESULTS("this", "clang", ON_DEVICE("not_applicable")));
    EXPECT(process_on("amd"), "own", ABSENT, "",
           RESULTS("this", "clang", DEVICE("host", "other") ON_HOST("absent", "any")));
}

static void a_preset_holds_for_what_it_was_given_with(void **state)
{
    (void)state;
#define PRESET "probe own present target defect 0 any origin=preset\n"
    EXPECT(process_on("amd"), "own", PRESENT, "", RESULTS("this", "clang", PRESET));
    EXPECT(process_on("amd"), "own", UNKNOWN, "another runtime", RESULTS("other", "clang", PRESET));
    EXPECT(process_on("amd"), "own", UNKNOWN, "another kind",
           RESULTS("this", "clang", DEVICE("host", "target") PRESET));
    const char *for_two =
        RESULTS("this", "clang",
                ON_HOST("absent", "code origin=preset") NEXT("gcc", ON_HOST("present", "code")));
    EXPECT(process_of("gcc", NULL), "own", ABSENT, "", for_two);
    EXPECT(process_of("flang", NULL), "own", UNKNOWN, "the code of flang", for_two);
}

static void an_older_revision_does_not_count(void **state)
{
    (void)state;
    struct libprobe_process process = process_of("clang", NULL);
    EXPECT(process, "own", UNKNOWN, "older revision",
           RESULTS("other", "clang", "probe own absent host defect 2 any\n"),
           RESULTS("this", "clang", ON_HOST("absent", "any")));
    EXPECT(process, "own", ABSENT, "",
           RESULTS("other", "clang", "probe own absent host defect 0 any\n"),
           RESULTS("this", "clang", ON_HOST("absent", "any")));
}

static void overrides_are_read_as_people_type_them(void **state)
{
    (void)state;
    char text[] = " One = PRESENT ,,two=Not_Applicable,=absent,th ree=absent,four,five=presnt\n"
                  "\"six=absent;seven=present\teight = absent nine=not applicable\"";
    static const struct libprobe_override expected[] = {
        {"One", true, OMPT_PROBE_PRESENT},   {"two", true, OMPT_PROBE_NOT_APPLICABLE},
        {"four", false, OMPT_PROBE_UNKNOWN}, {"five", false, OMPT_PROBE_UNKNOWN},
        {"six", true, OMPT_PROBE_ABSENT},    {"seven", true, OMPT_PROBE_PRESENT},
        {"eight", true, OMPT_PROBE_ABSENT},  {"nine", false, OMPT_PROBE_UNKNOWN},
    };
    char *list = text;
    struct libprobe_override override;
    for (size_t at = 0; at < sizeof expected / sizeof *expected; at++) {
        assert_true(libprobe_next_override(&list, &override));
        assert_string_equal(override.id, expected[at].id);
        assert_int_equal(override.is_valid, expected[at].is_valid);
        assert_int_equal(override.verdict, expected[at].verdict);
    }
    assert_false(libprobe_next_override(&list, &override));
}

static void a_null_handle_knows_nothing(void **state)
{
    (void)state;
    assert_int_equal(ompt_probe_query(NULL, "test_lock_kind_wrong"), OMPT_PROBE_UNKNOWN);
    assert_string_equal(ompt_probe_reason(NULL, NULL), "the handle is NULL");
    assert_string_equal(ompt_probe_workaround(NULL, NULL), "");
    assert_string_equal(ompt_probe_origin_file(NULL, NULL), "");
    assert_int_equal(ompt_probe_origin(NULL, NULL), OMPT_PROBE_FROM_NOWHERE);
    assert_int_equal(ompt_probe_count(NULL), 0);
    assert_null(ompt_probe_id(NULL, 0));
    assert_int_equal(ompt_probe_capability(NULL, OMPT_PROBE_CALLBACKS, "work"), -1);
    assert_null(ompt_probe_capability_name(NULL, OMPT_PROBE_CALLBACKS, 0));
    assert_null(ompt_probe_runtime(NULL));
    assert_null(ompt_probe_offload_runtime(NULL));
    assert_string_equal(ompt_probe_code_style(NULL), "unknown");
    assert_null(ompt_probe_compiler(NULL, 0));
    assert_string_equal(ompt_probe_device_kind(NULL), "");
    assert_int_equal(ompt_probe_refresh(NULL), -1);
    assert_int_equal(ompt_probe_select_device(NULL, "host"), -1);
    ompt_probe_close(NULL);
}

static void a_process_without_a_runtime_says_so(void **state)
{
    (void)state;
    ompt_probe_t *probe = ompt_probe_open(NULL, NULL);
    assert_int_equal(ompt_probe_query(probe, NULL), OMPT_PROBE_UNKNOWN);
    assert_non_null(strstr(ompt_probe_reason(probe, "test_lock_kind_wrong"), "no shared OpenMP"));
    assert_null(ompt_probe_runtime(probe));
    assert_int_equal(ompt_probe_select_device(probe, "abacus"), -1);
    ompt_probe_close(probe);

    probe = ompt_probe_open((const void *)&probe, "");
    assert_non_null(strstr(ompt_probe_reason(probe, "test_lock_kind_wrong"), "no loaded library"));
    ompt_probe_close(probe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_this_runtime_counts),
        cmocka_unit_test(the_first_verdict_wins_and_unknown_is_none),
        cmocka_unit_test(compilers_stay_apart),
        cmocka_unit_test(what_no_compiler_changes_counts_for_all),
        cmocka_unit_test(several_compilers_must_agree),
        cmocka_unit_test(silent_callbacks_go_with_the_library_path),
        cmocka_unit_test(compilers_get_their_names),
        cmocka_unit_test(device_findings_need_the_same_library_and_kind),
        cmocka_unit_test(a_preset_holds_for_what_it_was_given_with),
        cmocka_unit_test(an_older_revision_does_not_count),
        cmocka_unit_test(overrides_are_read_as_people_type_them),
        cmocka_unit_test(a_null_handle_knows_nothing),
        cmocka_unit_test(a_process_without_a_runtime_says_so),
    };
    return cmocka_run_group_tests_name("answers", tests, NULL, NULL);
}
