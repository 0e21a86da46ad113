/* Holds the messages of one process to the rules. */
#ifndef RULES_CHECKER_H
#define RULES_CHECKER_H

#include "rule.h"

#include <stdio.h>

/* By id. */
const struct rule *all_rules(void);

/* As a Markdown table. */
void write_rules(FILE *file);

/* Whether a check can show a breach of this rule, or name this probe. */
bool checker_can_see(const char *id, bool has_samples);

/* A checker starts zeroed, and its results grow with each message. */
void checker_feed(struct checker *checker, const struct message *message);

/* Call it when the process has ended. Returns why not all its events were checked, or NULL. */
const char *checker_finish(struct checker *checker);

/* Why this rule did not apply, or this probe could not have been named; else NULL. */
const char *checker_blind_to(const struct checker *checker, const char *id);

/* Threads are numbered from 0. One that has sent nothing, or ended long ago, is NULL. */
const struct thread *checker_thread(struct checker *checker, int64_t number);

#endif
