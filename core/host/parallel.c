/* Runs parts of a task on POSIX threads. */
#include "host/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

typedef struct worker {
    context context;
    parallel_task *task;
    void *user;
    size_t part;
    pthread_t thread;
    ctl_error error;
    ctl_status status;
    bool started;
} worker;

static void *work(void *argument) {
    worker *worker = argument;
    worker->status = worker->task(&worker->context, worker->part, worker->user);
    return NULL;
}

/* Signals are for the program's own threads. */
static bool create(worker *worker, const pthread_attr_t *attributes) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool created = pthread_create(&worker->thread, attributes, work, worker) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return created;
}

/* Linux often queues a new thread behind its parent, for as long as a part takes. So it starts on
 * another processor, and is then free to move. */
static bool start(worker *worker) {
    cpu_set_t allowed;
    pthread_attr_t attributes;
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < 2 ||
        pthread_attr_init(&attributes) != 0)
        return create(worker, NULL);
    cpu_set_t others = allowed;
    CPU_CLR(own, &others);
    pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    bool started = create(worker, &attributes);
    if (started)
        pthread_setaffinity_np(worker->thread, sizeof allowed, &allowed);
    pthread_attr_destroy(&attributes);
    return started;
}

ctl_status parallel_run(context *context, size_t parts, parallel_task *task, void *user) {
    worker workers[MOST_THREADS];
    for (worker *worker = workers + 1; worker < workers + parts; worker++) {
        context_init(&worker->context, &worker->error);
        worker->context.deadline = context->deadline;
        worker->task = task;
        worker->user = user;
        worker->part = (size_t)(worker - workers);
        worker->started = start(worker);
    }
    ctl_status status = task(context, 0, user);
    for (worker *worker = workers + 1; worker < workers + parts; worker++) {
        if (worker->started)
            pthread_join(worker->thread, NULL);
        else
            work(worker);
        if (status == CTL_OK && worker->status != CTL_OK) {
            status = worker->status;
            *context->error = worker->error;
        }
        context_free(&worker->context);
    }
    return status;
}

size_t parallel_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}
