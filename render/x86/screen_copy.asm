; Copies bytes to video memory, in stores as wide as the processor has. Each routine is a
; screen_converter (render/screen_drawers.h). Alignment is free and the count may be zero.
;
;   edi  to        esi  from        ecx  bytes left

%include "render/x86/routine.inc"

%macro copier 1
routine %1, to, from, count
        mov     edi, arg.to
        mov     esi, arg.from
        mov     ecx, arg.count
%endmacro

; Copies blocks of %3 bytes with instruction %1 through register %2, %4 blocks to a turn.
%macro copy_blocks 4
        sub     ecx, %3 * %4
        jb      %%done
        align   16
%%turn:
    %assign at 0
    %rep %4
        %1      %2, [esi + at]
        %1      [edi + at], %2
        %assign at at + %3
    %endrep
        add     esi, at
        add     edi, at
        sub     ecx, at
        jae     %%turn
%%done: add     ecx, at
%endmacro

; A string instruction is slow to start even when it has nothing to do.
%macro copy_last_bytes 0
        jz      %%done
        rep movsb
%%done:
%endmacro

cpu 386

copier screen_copy_i386
        mov     eax, ecx
        shr     ecx, 2
        rep movsd
        mov     ecx, eax
        and     ecx, 3
        copy_last_bytes
        return

cpu all

copier screen_copy_sse2
        copy_blocks movups, xmm0, 16, 4
        copy_blocks movups, xmm0, 16, 1
        copy_last_bytes
        return

copier screen_copy_avx2
        copy_blocks vmovups, ymm0, 32, 4
        copy_blocks vmovups, xmm0, 16, 1
        copy_last_bytes
        return_avx

copier screen_copy_avx512
        copy_blocks vmovups, zmm0, 64, 2
        copy_blocks vmovups, xmm0, 16, 1
        copy_last_bytes
        return_avx
