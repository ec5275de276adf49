; The frame of a routine that C calls (System V i386 ABI).
;
;     routine fill, pixels, count     ; void fill(uint8_t *pixels, int count)
;         locals end                  ; optional
;         mov   edi, arg.pixels
;         mov   local.end, edi
;         ...
;         return
;
; All seven general registers are free in between. `arg.` and `local.` names are dword operands
; relative to esp, so a routine that uses them must not push.

section .note.GNU-stack noalloc noexec nowrite progbits
section .text

%define SAVED_BYTES 20                  ; four registers and the return address

%macro routine 1-*
        section .text
        align 16
        global %1:function
%1:
        push    ebp
        push    ebx
        push    esi
        push    edi
    %assign local_bytes 0
    %assign %%offset SAVED_BYTES
    %rep %0 - 1
        %rotate 1
        %define arg.%1 dword [esp + local_bytes + %[%%offset]]
        %assign %%offset %%offset + 4
    %endrep
%endmacro

%macro locals 1-*
    %rep %0
        %define local.%1 dword [esp + %[local_bytes]]
        %assign local_bytes local_bytes + 4
        %rotate 1
    %endrep
        sub     esp, local_bytes
%endmacro

%macro return 0
    %if local_bytes
        add     esp, local_bytes
    %endif
        pop     edi
        pop     esi
        pop     ebx
        pop     ebp
        ret
%endmacro

; For a routine that has used ymm or zmm registers, which would otherwise slow later SSE code.
%macro return_avx 0
        vzeroupper
        return
%endmacro
