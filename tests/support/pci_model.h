/* The PCI bus of the hardware model. It is absent, as on an ISA machine, until a function is added.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PCI_MODEL_COMMAND = 4, PCI_MODEL_MASTER = 4 };

/* Gives the function's 256 bytes of configuration, which the test may change and inspect.
 * `class_code` is as in 0x0c0330; `identity` has the product above the vendor. Base address
 * register 0 points to MODEL_REGISTERS_ADDRESS. */
uint8_t *pci_model_add(int bus, int device, int function, uint32_t class_code, uint32_t identity);

/* Points a base address register, and the next one too, at memory. */
void pci_model_place(uint8_t *configuration, int bar, uint64_t address);

/* For hardware_model.c. */
void pci_model_reset(void);
bool pci_model_owns(uint16_t port);
uint32_t pci_model_read(uint16_t port);
void pci_model_write(uint16_t port, uint32_t value, int size);
