; The scalar column loop, which the vector sets also use where texels are not magnified.
;
; The position is split so that no shift is needed: the carry out of its fraction goes straight
; into the texel's address. A column that wraps round its texture pays one more instruction.
;
; eax  shade + texel      edx  fraction, in the high word      edi  target
; esi  texels             ebp  the step's fraction             ecx  stride
; ebx  the step's whole part or, when wrapping, the texel number

%define UNROLLED 8

; Declares the locals and fills them from the batch. Leaves the first column in ebx.
%macro begin_columns 0
        locals  clear, column, columns_left, pixels_left, entry, whole_step, wrap, last_position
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
        mov     ecx, [eax + column_batch.stride]
        mov     ebx, [eax + column_batch.columns]
%endmacro

; Moves ebx to the next column and jumps to %1, if there is one.
%macro next_column 1
        mov     ebx, local.column
        add     ebx, column_size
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

; The loop is entered at the pixel that leaves a whole number of rounds.
%macro column_loop 2                    ; wraps, see-through
        mov     eax, local.pixels_left
        and     eax, UNROLLED - 1
        mov     eax, [%%entries + eax * 4]
        mov     local.entry, eax
        mov     eax, local.column
        mov     eax, [eax + column.shade]
        jmp     local.entry
    %assign left UNROLLED
    %rep UNROLLED / 2
%%left_%[left]:
        column_pixel %1, %2, edi
        %assign left left - 1
%%left_%[left]:
        column_pixel %1, %2, edi + ecx
        lea     edi, [edi + ecx * 2]
        %assign left left - 1
    %endrep
        sub     local.pixels_left, UNROLLED
        jg      %%left_%[UNROLLED]

    [section .rodata]
        align   4, db 0
%%entries:
    %rep UNROLLED
        %assign entry_number (left + UNROLLED - 1) % UNROLLED + 1
        dd      %%left_%[entry_number]
        %assign left left + 1
    %endrep
    [section .text]
%endmacro

; Draws the column at ebx, which is also in local.column. Then as next_column.
%macro scalar_column 2                  ; see-through, where the next column starts
        mov     edi, [ebx + column.target]
        mov     esi, [ebx + column.texels]
        mov     edx, [ebx + column.position]
        mov     ebp, [ebx + column.step]
        mov     eax, [ebx + column.count]
        mov     local.pixels_left, eax
        dec     eax
        test    al, 1
        jnz     %%even
        sub     edi, ecx                ; an odd column starts on the second pixel of a pair
%%even: and     edx, local.last_position
        imul    eax, ebp
        jo      %%long
        add     eax, edx
%%measured:
        mov     ebx, edx
        shr     ebx, 16
        shl     edx, 16
        cmp     eax, local.last_position
        ja      %%wraps

        add     esi, ebx
        mov     ebx, ebp
        shr     ebx, 16
        shl     ebp, 16
        column_loop 0, %1
        next_column %2
        jmp     %%done

%%long: or      eax, -1
        jmp     %%measured

%%wraps:
        mov     eax, ebp
        shr     eax, 16
        mov     local.whole_step, eax
        shl     ebp, 16
        column_loop 1, %1
        next_column %2
%%done:
%endmacro
