/* Which kind of device a program offloads to, known before any device is initialized. */
#ifndef LIBPROBE_DEVICES_H
#define LIBPROBE_DEVICES_H

#include "image.h"

enum libprobe_device_kind {
    LIBPROBE_DEVICE_HOST = 1,
    LIBPROBE_DEVICE_NVIDIA = 2,
    LIBPROBE_DEVICE_AMD = 4,
    LIBPROBE_DEVICE_INTEL = 8,
    LIBPROBE_DEVICE_UNREADABLE = 16, /* there is device code, but not in a form that we know */
};

struct libprobe_device_code {
    unsigned kinds;        /* a set of enum libprobe_device_kind */
    char architecture[16]; /* of the last GPU image, such as gfx90a; or empty */
};

/* Adds the device images of an object that offloads, from its file. */
void libprobe_add_device_code(struct libprobe_device_code *code, const struct libprobe_image *file);

/* The one kind that code of these kinds can run on here: host, nvidia, amd or intel. Empty if that
 * is open, as with unreadable code. With no kind given, any of this machine's could be meant. */
const char *libprobe_device_kind_in_use(unsigned kinds);

/* The constant spelling of a kind's name, or NULL if it is none. */
const char *libprobe_device_kind_named(const char *name);

#endif
