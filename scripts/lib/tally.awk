# Adds up the results in Automake's .trs files and in the output of scripts/lint.
# Exits with 1 if anything failed, or if no test ran.

/^PASS: / { passed++ }
/^FAIL: / { failed++ }
/^SKIP: / { skipped++ }

/^:test-result: (PASS|XFAIL)/ { passed++; tests_ran = 1 }
/^:test-result: SKIP/ { skipped++ }
/^:test-result: (FAIL|XPASS)/ { failed++; tests_ran = 1; has_failure[FILENAME] = 1 }
# A file with a failed test also exits non-zero, which is not a second failure.
/^:test-result: ERROR/ { has_error[FILENAME] = 1 }

END {
    for (file in has_error)
        if (!(file in has_failure))
            failed++
    if (!failed && (broken || !tests_ran)) {
        print broken ? "FAIL: " broken : "FAIL: no test ran"
        failed++
    }
    printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
    exit failed > 0
}
