; Where every interrupt and exception arrives. Each stub leaves the same struct interrupt_frame on
; the stack for interrupt_dispatch. FPU and vector registers are not saved: handlers keep off them.

%define VECTORS 256

; The exceptions for which the processor pushes an error code (Intel SDM volume 3, table 6-1).
%define has_error_code(v) ((v) == 8 || ((v) >= 10 && (v) <= 14) || (v) == 17 || (v) == 21)

extern interrupt_dispatch
global interrupt_stubs

section .text
%assign vector 0
%rep VECTORS
stub_%[vector]:
  %if !has_error_code(vector)
    push 0
  %endif
    push vector
    jmp dispatch
  %assign vector vector + 1
%endrep

;   ebx  the frame, which the C code preserves
dispatch:
    pushad
    cld
    mov ebx, esp
    and esp, -16
    sub esp, 12
    push ebx
    call interrupt_dispatch
    mov esp, ebx
    popad
    add esp, 8                                  ; the vector and the error code
    iret

section .rodata
interrupt_stubs:
%assign vector 0
%rep VECTORS
    dd stub_%[vector]
  %assign vector vector + 1
%endrep
