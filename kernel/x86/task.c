/* drivers/task.h on the machine itself. */
#include "drivers/task.h"

#include <stdint.h>

#include "base/platform.h"

/* In task_switch.asm. */
void task_switch(void **other_stack);

/* A new task's stack, as if its function had been called and had at once called task_switch. */
struct first_frame {
    uint32_t saved_registers[4];
    void (*work)(void *context);
    void *no_return_address;
    void *context;
};

struct task {
    char stack[TASK_STACK_SIZE - 6 * sizeof(uint32_t)]; /* the ABI aligns arguments to 16 bytes */
    struct first_frame frame;
    void *other_stack; /* the task's while it rests, and its caller's while it runs */
};

struct task *task_create(void (*work)(void *context), void *context)
{
    struct task *task = platform_allocate(sizeof *task);
    if (task) {
        task->frame = (struct first_frame){.work = work, .context = context};
        task->other_stack = &task->frame;
    }
    return task;
}

void task_resume(struct task *task)
{
    task_switch(&task->other_stack);
}

void task_yield(struct task *task)
{
    task_switch(&task->other_stack);
}
