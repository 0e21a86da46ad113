/* What the compiler accepts. _OPENMP alone does not tell: GCC claims 4.5 and has much of 5.1. */
#ifndef HOST_FEATURES_H
#define HOST_FEATURES_H

#include "probes/harness/scenario.h"

#ifdef __clang__
#define HAS_TASKWAIT_DEPEND (__clang_major__ >= 14 && _OPENMP >= 201811)
#define HAS_MUTEXINOUTSET (_OPENMP >= 201811)
#define HAS_TASK_REDUCTION (_OPENMP >= 201811)
#define HAS_ITERATOR (_OPENMP >= 201811)
#define HAS_DETACH (_OPENMP >= 201811)
#define HAS_INOUTSET (__clang_major__ >= 15 && _OPENMP >= 202011)
#define HAS_ALL_MEMORY (__clang_major__ >= 15 && _OPENMP >= 202011)
#define HAS_ERROR_DIRECTIVE (__clang_major__ >= 17 && _OPENMP >= 202011)
#define HAS_SCOPE (__clang_major__ >= 20 && _OPENMP >= 202011)
#else
#define HAS_TASKWAIT_DEPEND (__GNUC__ >= 9 || _OPENMP >= 201811)
#define HAS_MUTEXINOUTSET (__GNUC__ >= 9 || _OPENMP >= 201811)
#define HAS_TASK_REDUCTION (__GNUC__ >= 9 || _OPENMP >= 201811)
#define HAS_ITERATOR (__GNUC__ >= 9 || _OPENMP >= 201811)
#define HAS_DETACH (__GNUC__ >= 11 || _OPENMP >= 201811)
#define HAS_INOUTSET (__GNUC__ >= 13 || _OPENMP >= 202011)
#define HAS_ALL_MEMORY (__GNUC__ >= 13 || _OPENMP >= 202011)
#define HAS_ERROR_DIRECTIVE (__GNUC__ >= 12 || _OPENMP >= 202011)
#define HAS_SCOPE (__GNUC__ >= 12 || _OPENMP >= 202011)
#endif

#define NO_SCOPE COMPILER_LACKS "the scope construct of OpenMP 5.1"
#define NO_TASKWAIT_DEPEND COMPILER_LACKS "the depend clause on taskwait"
#define NO_MUTEXINOUTSET COMPILER_LACKS "mutexinoutset of OpenMP 5.0"
#define NO_ERROR_DIRECTIVE COMPILER_LACKS "the error directive of OpenMP 5.1"
#define NO_TASK_REDUCTION COMPILER_LACKS "task reductions of OpenMP 5.0"
#define NO_DETACH COMPILER_LACKS "the detach clause of OpenMP 5.0"
#if defined __clang__ && __clang_major__ >= 15
#define NO_ALL_MEMORY COMPILER_LACKS "omp_all_memory without -fopenmp-version=51"
#else
#define NO_ALL_MEMORY COMPILER_LACKS "omp_all_memory of OpenMP 5.1"
#endif

/* The region starts the tool, without which the reason would not be logged. */
__attribute__((unused)) static void give_up_for_lack(const char *reason)
{
#pragma omp parallel num_threads(1)
    give_up(reason);
}

#endif
