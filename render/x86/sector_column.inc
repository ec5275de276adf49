; The scalar column loop, which the vector sets also use where texels are not magnified.
;
; The position is split so that no shift is needed: the carry out of its fraction goes straight
; into the texel's address. A column that wraps round its texture once is drawn in two parts; one
; that wraps more often pays one more instruction a pixel.
;
; eax  shade + texel      edx  fraction, in the high word      edi  target
; esi  texels             ebp  the step's fraction             ecx  stride, if it is not a constant
; ebx  the step's whole part or, when wrapping, the texel number

%define UNROLLED 16

; Declares the locals and fills them from the batch. Leaves the first column in ebx.
%macro begin_columns 0
        locals  clear, column, columns_left, stride, end, second_part, whole_step, wrap, last_position
        mov     eax, arg.batch
        mov     ebx, [eax + column_batch.count]
        mov     local.columns_left, ebx
        mov     ebx, [eax + column_batch.wrap]
        mov     local.wrap, ebx
        shl     ebx, 16
        or      ebx, 0xffff
        mov     local.last_position, ebx
        imul    ebx, [eax + column_batch.clear], 0x01010101
        mov     local.clear, ebx
        mov     ebx, [eax + column_batch.stride]
        mov     local.stride, ebx
        mov     local.second_part, 0
        mov     ebx, [eax + column_batch.columns]
%endmacro

; Moves ebx to the next column, or to the next copy of this one, and jumps to %1 if there is one.
%macro next_column 1
        mov     ebx, local.column
        dec     dword [ebx + column.copies]
        jz      %%next
        mov     eax, arg.batch
        mov     eax, [eax + column_batch.x_stride]
        add     [ebx + column.target], eax
        jmp     %1
%%next: add     ebx, column_size
        dec     local.columns_left
        jnz     %1
%endmacro

%macro column_pixel 3                   ; wraps, see-through, target
    %if %1
        mov     al, [esi + ebx]
        add     edx, ebp
        adc     ebx, local.whole_step
        and     ebx, local.wrap
    %else
        mov     al, [esi]
        add     edx, ebp
        adc     esi, ebx
    %endif
    %if %2
        cmp     al, [esp]               ; local.clear
        je      %%hole
    %endif
        mov     al, [eax]
        mov     [%3], al
%%hole:
%endmacro

; The loop is entered at the pixel that leaves a whole number of rounds. ecx holds the count.
%macro column_loop 3                    ; wraps, see-through, stride or 0
        neg     ecx
        and     ecx, UNROLLED - 1
        jmp     [%%entries + ecx * 4]

    %assign pixel UNROLLED
    %rep UNROLLED
        %assign pixel pixel - 1
%%enter_%[pixel]:
        %if %3
        sub     edi, pixel * %3
        %else
        mov     ecx, local.stride
        times pixel % 2 sub edi, ecx
        %endif
        times pixel > 0 jmp near %%pixel_%[pixel]
    %endrep

    %rep UNROLLED
%%pixel_%[pixel]:
        %if %3
        column_pixel %1, %2, edi + pixel * %3
        %elif pixel % 2
        column_pixel %1, %2, edi + ecx
        lea     edi, [edi + ecx * 2]
        %else
        column_pixel %1, %2, edi
        %endif
        %assign pixel pixel + 1
    %endrep
    %if %3
        add     edi, UNROLLED * %3
    %endif
        cmp     edi, local.end
        jne     %%pixel_0

    [section .rodata]
        align   4, db 0
%%entries:
    %assign pixel 0
    %rep UNROLLED
        dd      %%enter_%[pixel]
        %assign pixel pixel + 1
    %endrep
    [section .text]
%endmacro

; Sets local.end for ecx pixels from edi. Spoils %2.
%macro find_end 2                       ; stride or 0, a spare register
    %if %1
        imul    %2, ecx, %1
    %else
        mov     %2, ecx
        imul    %2, local.stride
    %endif
        add     %2, edi
        mov     local.end, %2
%endmacro

; Draws the column at ebx, which is also in local.column. Then as next_column.
%macro scalar_column 3                  ; see-through, stride or 0, where the next column starts
        mov     edi, [ebx + column.target]
        mov     esi, [ebx + column.texels]
        mov     edx, [ebx + column.position]
        mov     ebp, [ebx + column.step]
        mov     ecx, [ebx + column.count]
        and     edx, local.last_position
        lea     eax, [ecx - 1]
        imul    eax, ebp
        jo      %%wraps_often
        add     eax, edx
        sub     eax, local.last_position
        ja      %%wraps

%%straight:
        find_end %2, eax
        mov     eax, [ebx + column.shade]
        mov     ebx, edx
        shr     ebx, 16
        add     esi, ebx
        mov     ebx, ebp
        shr     ebx, 16
        shl     edx, 16
        shl     ebp, 16
%%part: column_loop 0, %1, %2
        mov     ecx, local.second_part
        test    ecx, ecx
        jnz     %%second_part
        next_column %3
        jmp     %%done

%%second_part:
        stc
        sbb     esi, local.wrap
        find_end %2, ecx
        mov     ecx, local.second_part
        mov     local.second_part, 0
        jmp     %%part

%%wraps:
        cmp     eax, local.last_position
        ja      %%wraps_often
        mov     local.end, edx
        dec     eax
        xor     edx, edx
        div     ebp
        inc     eax
        mov     local.second_part, eax
        sub     ecx, eax
        mov     edx, local.end
        jmp     %%straight

%%wraps_often:
        find_end %2, eax
        mov     eax, ebp
        shr     eax, 16
        mov     local.whole_step, eax
        mov     eax, [ebx + column.shade]
        mov     ebx, edx
        shr     ebx, 16
        shl     edx, 16
        shl     ebp, 16
        column_loop 1, %1, %2
        next_column %3
%%done:
%endmacro
