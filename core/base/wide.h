/* Builds an inner loop for the wider instructions that a processor may have, and picks at run time.
 * The loop must answer alike on all of them. (target_clones crashes under ThreadSanitizer.)
 *
 *     LOOP size_t count_loop(const uint64_t *set, size_t words) { ... }
 *     WIDEST(size_t, count, (const uint64_t *set, size_t words), (set, words))
 */
#pragma once

#define LOOP static inline __attribute__((always_inline))

/* NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own */
#ifdef __x86_64__
#define WIDEST(result, name, parameters, arguments)                                                \
    __attribute__((target("avx2,popcnt"))) static result name##_avx2 parameters {                  \
        return name##_loop arguments;                                                              \
    }                                                                                              \
    __attribute__((                                                                                \
        target("avx512bw,avx512vpopcntdq,popcnt"))) static result name##_avx512 parameters {       \
        return name##_loop arguments;                                                              \
    }                                                                                              \
    static result name parameters {                                                                \
        if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vpopcntdq"))       \
            return name##_avx512 arguments;                                                        \
        return __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_loop arguments;     \
    }
#else
#define WIDEST(result, name, parameters, arguments)                                                \
    static result name parameters {                                                                \
        return name##_loop arguments;                                                              \
    }
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
