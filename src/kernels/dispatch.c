/* The choice of kernel, which is the core's only mutable state. */
#include "kernels/kernels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef __wasm__ /* where nothing can choose a kernel */
static const vk_kernel reference_kernel = {.name = "reference", .check_one = vk_check_reference};
static const vk_kernel onepass_kernel = {.name = "onepass", .check_one = vk_check_onepass};
#endif
static const vk_kernel portable_kernel = {.name = "portable", .check_one = vk_check_portable};

/* Slowest first. */
static const vk_kernel *const built_kernels[] = {
#ifndef __wasm__
    &reference_kernel, &onepass_kernel,
#endif
    &portable_kernel,
#ifdef VK_HAS_X86
    &vk_avx2_kernel,   &vk_avx512_kernel,
#endif
#ifdef VK_HAS_NEON
    &vk_neon_kernel,
#endif
};

enum { BUILT_KERNELS = sizeof built_kernels / sizeof built_kernels[0] };

_Atomic(const vk_kernel *) vk_chosen_kernel;

static bool kernel_runs(const vk_kernel *kernel) {
    return !kernel->runs_here || kernel->runs_here();
}

static const vk_kernel *runnable_kernel(size_t index) {
    for (size_t i = 0; i < BUILT_KERNELS; i++)
        if (kernel_runs(built_kernels[i]) && index-- == 0)
            return built_kernels[i];
    return NULL;
}

static const vk_kernel *named_kernel(const char *name) {
    for (size_t i = 0; name; i++) {
        const vk_kernel *kernel = runnable_kernel(i);
        if (!kernel || strcmp(kernel->name, name) == 0)
            return kernel;
    }
    return NULL;
}

static const vk_kernel *default_kernel(void) {
    const vk_kernel *named = named_kernel(getenv("VALIDOKU_KERNEL")), *fastest = &portable_kernel;
    for (size_t i = 0; i < BUILT_KERNELS; i++)
        if (kernel_runs(built_kernels[i]))
            fastest = built_kernels[i];
    return named ? named : fastest;
}

const vk_kernel *vk_first_kernel(void) {
    const vk_kernel *kernel = NULL;
    /* A choice that another thread makes meanwhile stands. */
    const vk_kernel *fallback = default_kernel();
    return atomic_compare_exchange_strong(&vk_chosen_kernel, &kernel, fallback) ? fallback : kernel;
}

const char *validoku_kernel(void) {
    return vk_current_kernel()->name;
}

const char *validoku_kernel_at(size_t index) {
    const vk_kernel *kernel = runnable_kernel(index);
    return kernel ? kernel->name : NULL;
}

bool validoku_use_kernel(const char *name, validoku_error *error) {
    const vk_kernel *kernel = named_kernel(name);
    if (kernel) {
        atomic_store(&vk_chosen_kernel, kernel);
        return true;
    }
    char names[128] = "";
    for (size_t i = 0; validoku_kernel_at(i); i++) {
        size_t length = strlen(names);
        (void)snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "", validoku_kernel_at(i));
    }
    return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "no kernel '%.64s' runs on this processor, which has %s",
                        name ? name : "", names);
}
