; Calls a routine and sees whether it keeps the calling convention.

%include "render/x86/routine.inc"

ARGUMENTS      equ 8
DIRECTION_FLAG equ 1 << 10

section .bss
stack_before: resd 1

; Sets the next bit of ecx unless the two operands are equal.
%macro expect 2
        cmp     %1, %2
        setne   dl
        lea     ecx, [edx + ecx * 2]
%endmacro

; uint32_t checked_call(trial_routine *routine, const uint32_t arguments[8], uint32_t *damage)
;
; Returns what the routine returns. From bit 0 up, *damage marks ebx, esi, edi, ebp, esp and the
; direction flag.
routine checked_call, target, arguments, damage
        locals  pad_0, pad_1, pad_2     ; the stack is to be aligned to 16 bytes at the call
        mov     eax, arg.target
        mov     esi, arg.arguments
        mov     ecx, ARGUMENTS
.push:  push    dword [esi + ecx * 4 - 4]
        loop    .push
        mov     [stack_before], esp
        mov     ebx, 'EBX!'
        mov     esi, 'ESI!'
        mov     edi, 'EDI!'
        mov     ebp, 'EBP!'
        call    eax

        xor     ecx, ecx
        pushfd
        pop     edx
        and     edx, DIRECTION_FLAG
        setnz   cl
        xor     edx, edx
        expect  esp, [stack_before]
        expect  ebp, 'EBP!'
        expect  edi, 'EDI!'
        expect  esi, 'ESI!'
        expect  ebx, 'EBX!'
        cld
        mov     esp, [stack_before]
        add     esp, ARGUMENTS * 4
        mov     edx, arg.damage
        mov     [edx], ecx
        return
