; void task_switch(void **other_stack)
;
; Exchanges the stack for *other_stack, and so returns from the call that left that one. It keeps
; the four registers that a C function must.

bits 32
section .text

global task_switch
task_switch:
    mov     eax, [esp + 4]
    push    ebp
    push    ebx
    push    esi
    push    edi
    xchg    esp, [eax]
    pop     edi
    pop     esi
    pop     ebx
    pop     ebp
    ret
