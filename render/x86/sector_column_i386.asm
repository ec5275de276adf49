; column_drawer (render/sector/drawers.h) for any processor. At least one column.

cpu 386
%include "render/x86/routine.inc"
%include "render/x86/sector_offsets.inc"
%include "render/x86/sector_column.inc"

%macro scalar_columns 2                 ; name, see-through
routine %1, batch
        begin_columns
        cmp     local.stride, CLASSIC_WIDTH
        jne     .any_stride

        ; Mode 13h is what a slow machine plays in, so its stride is built into the addresses.
.classic:
        mov     local.column, ebx
        scalar_column %2, CLASSIC_WIDTH, .classic
        return

.any_stride:
        mov     local.column, ebx
        scalar_column %2, 0, .any_stride
        return
%endmacro

scalar_columns columns_i386, 0
scalar_columns see_through_columns_i386, 1
