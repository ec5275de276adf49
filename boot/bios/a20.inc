; Address line 20, without which every second megabyte mirrors the one before it. No one way to turn
; it on works on every PC, and each upsets some, so they are tried from the safest down.

KBC_DATA            equ 0x60            ; the 8042 keyboard controller
KBC_COMMAND         equ 0x64
KBC_BUSY            equ 0x02
KBC_WRITE_OUTPUTS   equ 0xd1
KBC_OUTPUTS_A20     equ 0xdf
KBC_NOTHING         equ 0xff
SYSTEM_CONTROL      equ 0x92            ; port A of the PS/2
SYSTEM_RESET        equ 0x01
SYSTEM_A20          equ 0x02
DELAY_PORT          equ 0x80            ; a write takes about a microsecond

section .bss
a20_probe:  resw 1

section .text
bits 16

a20_enable:
    mov cx, 1
    call a20_test
    jne .done
    mov ax, 0x2401
    int 0x15
    call a20_await
    jne .done
    call a20_by_keyboard_controller
    call a20_await
    jne .done
    in al, SYSTEM_CONTROL
    or al, SYSTEM_A20
    and al, ~SYSTEM_RESET & 0xff
    out SYSTEM_CONTROL, al
    call a20_await
    mov si, .message
    je fail_in_real_mode
.done:
    ret
.message: db "address line 20 stays off", 0

; Both clear the zero flag if the line is on. a20_test looks up to CX times.
a20_await:
    xor cx, cx
a20_test:
    push 0xffff
    pop fs
.look:
    out DELAY_PORT, al
    inc word [a20_probe]
    mov ax, [a20_probe]
    cmp ax, [fs:a20_probe + 0x10]       ; one megabyte higher
    loope .look
    ret

a20_by_keyboard_controller:
    cli
    call .await_controller
    mov al, KBC_WRITE_OUTPUTS
    out KBC_COMMAND, al
    call .await_controller
    mov al, KBC_OUTPUTS_A20
    out KBC_DATA, al
    call .await_controller
    mov al, KBC_NOTHING                 ; ends the sequence for a USB controller that emulates it
    out KBC_COMMAND, al
    sti
.await_controller:
    xor cx, cx
.poll:
    in al, KBC_COMMAND
    test al, KBC_BUSY
    loopnz .poll
    ret
