; Widens a row of palette indices. Each routine is a screen_stretcher (render/screen_drawers.h).
; There is at least one step, and the steps are aligned.
;
;   edi  to        ebp  the step        ecx  steps left        esi  the step's first source pixel

%include "render/x86/routine.inc"
%include "render/x86/screen_offsets.inc"

%macro stretcher 1
routine %1, to, from, steps, count
        mov     edi, arg.to
        mov     ebp, arg.steps
        mov     ecx, arg.count
        align   16
.step:  mov     esi, arg.from
        add     esi, [ebp + stretch_step.start]
%endmacro

%macro end_stretcher 0
        add     ebp, stretch_step_size
        add     edi, STRETCH_PIXELS
        dec     ecx
        jnz     .step
        return
%endmacro

cpu 386

stretcher screen_stretch_i386
    %assign at 0
    %rep STRETCH_PIXELS / 2
        movzx   eax, byte [ebp + stretch_step.picks + at]
        movzx   ebx, byte [ebp + stretch_step.picks + at + 1]
        movzx   eax, byte [esi + eax]
        mov     ah, [esi + ebx]
        mov     [edi + at], ax
        %assign at at + 2
    %endrep
end_stretcher

cpu all

stretcher screen_stretch_ssse3
        movups  xmm0, [esi]
        pshufb  xmm0, [ebp + stretch_step.picks]
        movups  [edi], xmm0
end_stretcher
