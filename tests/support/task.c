/* drivers/task.h on the host, with a thread that runs only while its caller waits. */
#include "drivers/task.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

struct task {
    void (*work)(void *context);
    void *context;
    sem_t resumed, yielded;
};

static void *begin(void *argument)
{
    struct task *task = argument;
    sem_wait(&task->resumed);
    task->work(task->context);
    abort();
}

struct task *task_create(void (*work)(void *context), void *context)
{
    struct task *task = malloc(sizeof *task);
    *task = (struct task){.work = work, .context = context};
    sem_init(&task->resumed, 0, 0);
    sem_init(&task->yielded, 0, 0);
    pthread_t thread;
    pthread_create(&thread, NULL, begin, task);
    return task;
}

void task_resume(struct task *task)
{
    sem_post(&task->resumed);
    sem_wait(&task->yielded);
}

void task_yield(struct task *task)
{
    sem_post(&task->yielded);
    sem_wait(&task->resumed);
}
