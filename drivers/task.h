/* A function with a stack of its own, which runs only while it is asked to. A driver that must wait
 * for its device at every step can so be written from top to bottom, and still hold nobody up. Like
 * drivers/hardware.h, this is implemented once by the kernel and once by the tests. */
#pragma once

struct task;

enum { TASK_STACK_SIZE = 64 << 10 }; /* interrupts use it too */

/* `work` never returns. It begins at the first task_resume. NULL if memory runs out. */
struct task *task_create(void (*work)(void *context), void *context);

/* Runs the task until it yields. */
void task_resume(struct task *task);

/* For the task itself: returns at the next task_resume. */
void task_yield(struct task *task);
