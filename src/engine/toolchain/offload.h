/* Which device to build for, and with which flags. */
#ifndef ENGINE_TOOLCHAIN_OFFLOAD_H
#define ENGINE_TOOLCHAIN_OFFLOAD_H

#include "toolchain.h"

struct offload {
    const char *device_kind;  /* host, nvidia, amd or intel */
    const char *architecture; /* empty for the host */
    struct words flags;       /* to compile and to link */
    struct words environment; /* of the compiler */
    const char *why_untraced; /* why the tracing probes cannot be measured there; or NULL */
};

struct offload_choices {
    struct offload *items; /* best first; the first that builds is used */
    size_t count;
    const char *reason; /* why there are none */
};

/* Fails for a value of --offload that means nothing. */
void offload_check_setting(const char *setting);

/* A NULL setting is auto. */
struct offload_choices offload_choices(const struct toolchain *toolchain, const char *setting);

#endif
