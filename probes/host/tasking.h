/* The host probes on tasks, teams, frames and tool control. */
