; Routines that store a zero at `byte`, each but the first with a fault for the harness to find.

%include "render/x86/routine.inc"

%macro store_zero_and 1-2+
routine %1, byte
        mov     eax, arg.byte
        mov     byte [eax], 0
        %2
        return
%endmacro

store_zero_and faulty_nothing
store_zero_and faulty_value,     inc byte [eax]
store_zero_and faulty_write,     not byte [eax - 1]
store_zero_and faulty_read,      mov cl, [eax + 1]
store_zero_and faulty_register,  inc dword [esp]        ; the saved edi
store_zero_and faulty_direction, std
