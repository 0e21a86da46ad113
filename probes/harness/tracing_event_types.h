/* The events of device tracing, in the form of event_types.h. */
#ifndef HARNESS_TRACING_EVENT_TYPES_H
#define HARNESS_TRACING_EVENT_TYPES_H

/* clang-format off */
#define TRACING_EVENTS(X) \
    X(buffer_request,     49, none,       none,     F(device) | F(address) | F(bytes)) \
    X(buffer_complete,    50, none,       none,     F(device) | F(address) | F(bytes) | F(value))
/* clang-format on */

#endif
