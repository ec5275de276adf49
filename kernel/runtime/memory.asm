; memcpy, memmove and memset. An emulator runs each step of a REP instruction as a loop of its own,
; so long runs go through unrolled moves, and REP is left only the last few bytes.

%define BLOCK        64
%define SSE_SHORTEST 256

global memcpy, memmove, memset, memory_use_sse

section .bss
sse_allowed: resb 1

section .text
memory_use_sse:
    mov byte [sse_allowed], 1
    ret

; For as long as a whole BLOCK is left, stores register %3 all over it by instruction %2, in steps
; of %4 bytes. If %1 is `copy`, each step loads the register first.
;   esi, edi  move on
;   ecx       bytes left
%macro each_block 4
    jmp %%check
%%again:
  %assign offset 0
  %rep BLOCK / %4
    %ifidn %1, copy
      %2 %3, [esi + offset]
    %endif
    %2 [edi + offset], %3
    %assign offset offset + %4
  %endrep
    add esi, BLOCK
    add edi, BLOCK
%%check:
    sub ecx, BLOCK
    jae %%again
    add ecx, BLOCK
%endmacro

; Jumps to %1 unless SSE is allowed and worth it; else saves xmm0 for end_sse to restore.
%macro begin_sse 1
    cmp ecx, SSE_SHORTEST
    jb %1
    cmp byte [sse_allowed], 0
    je %1
    sub esp, 16
    movups [esp], xmm0
%endmacro

%macro end_sse 0
    movups xmm0, [esp]
    add esp, 16
%endmacro

; The three arguments go to edi, esi and ecx; the first is also the result.
%macro enter_routine 0
    push esi
    push edi
    mov edi, [esp + 12]
    mov esi, [esp + 16]
    mov ecx, [esp + 20]
%endmacro

%macro leave_routine 0
    mov eax, [esp + 12]
    pop edi
    pop esi
    ret
%endmacro

; Ends a run with string instruction %1 on dwords, then %2 on bytes.
%macro finish 2
    mov edx, ecx
    shr ecx, 2
    rep %1
    mov ecx, edx
    and ecx, 3
    rep %2
%endmacro

;   edi  to
;   esi  from
;   ecx  bytes left
memcpy:
memmove:
    enter_routine
    mov eax, edi
    sub eax, esi
    cmp eax, ecx
    jb .backward                                ; the destination starts inside the source
    begin_sse .plain
    each_block copy, movups, xmm0, 16
    end_sse
.plain:
    each_block copy, mov, eax, 4
    finish movsd, movsb
    leave_routine

.dword_backward:
    mov eax, [esi + ecx]
    mov [edi + ecx], eax
.backward:
    sub ecx, 4
    jae .dword_backward
    add ecx, 4
    jz .done
.byte_backward:
    mov al, [esi + ecx - 1]
    mov [edi + ecx - 1], al
    dec ecx
    jnz .byte_backward
.done:
    leave_routine

;   edi  to
;   eax  the byte, four times over
;   ecx  bytes left
memset:
    enter_routine
    and esi, 0xff
    imul eax, esi, 0x01010101
    begin_sse .plain
    push eax
    movss xmm0, [esp]
    pop eax
    shufps xmm0, xmm0, 0
    each_block fill, movups, xmm0, 16
    end_sse
.plain:
    each_block fill, mov, eax, 4
    finish stosd, stosb
    leave_routine
