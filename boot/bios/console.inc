; Messages, to the screen and to COM1 (a 16550 UART), and the end of a boot that has failed.

; In a message, these stand for the value of EBX.
DECIMAL     equ 1
HEXADECIMAL equ 2

COM1            equ 0x3f8
UART_LINE       equ 3
UART_STATUS     equ 5
UART_DIVISOR    equ 0x80                ; in UART_LINE: the first two registers set the speed
UART_8N1        equ 0x03
UART_CAN_SEND   equ 0x20

bits 16

console_open:
    mov dx, COM1 + UART_LINE
    mov al, UART_DIVISOR
    out dx, al
    mov dx, COM1
    mov al, 1                           ; 115200 baud
    out dx, al
    inc dx
    mov al, 0
    out dx, al
    mov dx, COM1 + UART_LINE
    mov al, UART_8N1
    out dx, al
    ret

; AL = a character. Keeps every register.
console_put:
    pushad
    push ax
    mov ah, 0x0e
    mov bx, 7
    int 0x10
    mov dx, COM1 + UART_STATUS
    xor cx, cx
.wait:
    in al, dx
    test al, UART_CAN_SEND
    loopz .wait
    pop ax
    mov dx, COM1
    out dx, al
    popad
    ret

; SI = a message that ends in zero, EBX = its number. Keeps EBX.
console_print:
    lodsb
    mov ecx, 10
    cmp al, DECIMAL
    jb .done
    je .number
    mov cl, 16
    cmp al, HEXADECIMAL
    je .number
    call console_put
    jmp console_print
.number:
    mov eax, ebx
    call console_print_number
    jmp console_print
.done:
    ret

; EAX = the number, ECX = the base.
console_print_number:
    xor edx, edx
    div ecx
    push dx
    test eax, eax
    jz .digit
    call console_print_number
.digit:
    pop ax
    add al, '0'
    cmp al, '9'
    jbe console_put
    add al, 'A' - '9' - 1
    jmp console_put

; SI = the cause, EBX = its number. The keyboard stays alive for Ctrl-Alt-Del.
fail_in_real_mode:
    push si
    mov si, .opening
    call console_print
    pop si
    call console_print
    mov si, .closing
    call console_print
    in al, PIC_MASTER_MASK
    and al, ~KEYBOARD_IRQ_BIT
    out PIC_MASTER_MASK, al
    sti
.halt:
    hlt
    jmp .halt
.opening: db "sector0: cannot boot: ", 0
.closing: db 13, 10, 0

bits 32

; The same from protected mode.
fail:
    mov eax, fail_in_real_mode
    jmp in_real_mode
