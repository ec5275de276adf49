; sweep_drawer (render/sector/drawers.h): moves one end of each column's window to an edge.
; A run is a dword, its top in the low word. The count is at least 1.

%include "render/x86/routine.inc"
%include "render/x86/vector.inc"

%define TOP    0
%define BOTTOM 2

; esi  end of swept        ebx  edge         eax  the window
; edi  end of windows      ebp  step         edx  the edge's row
; ecx  minus the columns left
%macro scalar_sweep 3                   ; name, the end that moves, the other end
routine %1, swept, windows, count, edge, step
        locals  lost
        mov     ecx, arg.count
        mov     esi, arg.swept
        mov     edi, arg.windows
        mov     ebx, arg.edge
        mov     ebp, arg.step
        lea     esi, [esi + ecx * 4]
        lea     edi, [edi + ecx * 4]
        neg     ecx
        mov     local.lost, 0

        ; Until a window loses a row, which often none does, there is only this to do.
.untouched:
        movsx   eax, word [edi + ecx * 4 + %2]
        mov     edx, ebx
        sar     edx, 16
        cmp     edx, eax
    %if %2 == TOP
        jle     .empty
    %else
        jge     .empty
    %endif
        cmp     ax, [edi + ecx * 4 + %3]
        jne     .touched
.empty: mov     [esi + ecx * 4 + TOP], ax
        mov     [esi + ecx * 4 + BOTTOM], ax
        add     ebx, ebp
        inc     ecx
        jnz     .untouched
        jmp     .done

.touched:
        inc     local.lost
.column:
        mov     eax, [edi + ecx * 4]
        mov     edx, ebx
        cmp     ebx, eax                ; the high words decide: the row against the bottom
        jl      .above_bottom
        mov     edx, eax
.above_bottom:
        sar     edx, 16
        cmp     dx, ax
        jge     .within
        mov     edx, eax
.within:
        mov     [esi + ecx * 4], eax
        mov     [esi + ecx * 4 + %3], dx
        mov     [edi + ecx * 4 + %2], dx
        add     ebx, ebp
        inc     ecx
        jnz     .column
.done:  mov     eax, local.lost
        return
%endmacro

cpu 386
scalar_sweep sweep_down_i386, TOP, BOTTOM
scalar_sweep sweep_up_i386, BOTTOM, TOP
cpu any

; With a row r in both words and the window both as it is, (top, bottom), and exchanged,
;
;     min(max(r, exchanged), window) = (top, r clamped)
;     max(min(r, exchanged), window) = (r clamped, bottom)
;
; which are the two parts that the edge cuts it into.
;
; esi  swept       m7  edges               m5  the bits of any window that changed
; edi  windows     m6  their step          m0  rows      m1  windows      m2, m3  the parts
; ecx  bytes left
%macro shuffle_words 3
        vplain  pshuflw, %1, %2, %3
        vplain  pshufhw, %1, %1, %3
%endmacro

%macro cut_windows 1                    ; the end that moves
        vload   m1, [edi]
        shuffle_words m3, m1, 10_11_00_01b
        v       pmaxsw, m2, m0, m3
        v       pminsw, m3, m3, m0
        v       pminsw, m2, m2, m1
        v       pmaxsw, m3, m3, m1
    %if %1 == TOP
        vstore  [esi], m2
        vstore  [edi], m3
        vbits   pxor, m1, m1, m3
    %else
        vstore  [esi], m3
        vstore  [edi], m2
        vbits   pxor, m1, m1, m2
    %endif
        vbits   por, m5, m5, m1
%endmacro

%macro vector_sweep 2                   ; name, the end that moves
routine %1, swept, windows, count, edge, step
        mov     esi, arg.swept
        mov     edi, arg.windows
        mov     ecx, arg.count
        vspread 7, arg.step
        vspread 0, arg.edge
        v       pslld, m6, m7, VECTOR / 32 + 2
        vramp   7, 1
        v       paddd, m7, m7, m0
        vbits   pxor, m5, m5, m5
        shl     ecx, 2
        jmp     .next

.whole: cut_windows %2
        v       paddd, m7, m7, m6
        add     esi, VECTOR
        add     edi, VECTOR
.next:  shuffle_words m0, m7, 11_11_01_01b
        sub     ecx, VECTOR
        jg      .whole

        ; The windows past the last get a row that leaves them as they are.
        neg     ecx
        vload   m4, [end_of_ones - VECTOR + ecx]
        vbits   pand, m0, m0, m4
    %if %2 == BOTTOM
        vbits   pandn, m4, m4, [lowest_rows]
        vbits   por, m0, m0, m4
    %endif
        cut_windows %2

        vany    m5
        vreturn
%endmacro

vectors 16
vector_sweep sweep_down_sse2, TOP
vector_sweep sweep_up_sse2, BOTTOM
vectors 32
vector_sweep sweep_down_avx2, TOP
vector_sweep sweep_up_avx2, BOTTOM
vectors 64
vector_sweep sweep_down_avx512, TOP
vector_sweep sweep_up_avx512, BOTTOM

section .rodata
align 64
lowest_rows:    times 32 dw 0x7fff
