/* Follows Yamaha's application manuals for the YM3812 and the YMF262: "Timers", "Status". */
#include "drivers/sound/opl_chip.h"

#include "drivers/hardware.h"

enum { STATUS = 0x388, SECOND_BANK = 0x100 };
enum { TIMER_1 = 0x02, TIMER_CONTROL = 0x04, OPL3_MODE = 0x105 };
enum { FIRST_RELEASE = 0x80, LAST_RELEASE = 0x95, FIRST_KEY = 0xb0, FASTEST_RELEASE = 0xff };
enum { STOP_TIMERS = 0x60, CLEAR_FLAGS = 0x80, RUN_TIMER_1 = 0x21, ONE_TICK = 0xff };
enum { FLAGS = 0xe0, TIMER_1_RAN_OUT = 0xc0, OPL2_SIGNATURE = 0x06, TIMER_MICROSECONDS = 1000 };

/* An OPL2 needs 3.3 microseconds after an address and 23 after a value; an OPL3 a tenth of that. */
static void rest(const struct opl_chip *chip, int opl2_reads, int opl3_reads)
{
    for (int reads = chip->voices == OPL3_VOICES ? opl3_reads : opl2_reads; reads > 0; reads--)
        port_read8(STATUS);
}

void opl_chip_write(const struct opl_chip *chip, int address, uint8_t value)
{
    uint16_t port = address < SECOND_BANK ? STATUS : STATUS + 2;
    port_write8(port, (uint8_t)address);
    rest(chip, 6, 3);
    port_write8(port + 1, value);
    rest(chip, 35, 3);
}

static void reset_timers(const struct opl_chip *chip)
{
    opl_chip_write(chip, TIMER_CONTROL, STOP_TIMERS);
    opl_chip_write(chip, TIMER_CONTROL, CLEAR_FLAGS);
}

static bool starts_timer(const struct opl_chip *chip, int address)
{
    reset_timers(chip);
    if (port_read8(STATUS) & FLAGS)
        return false;
    opl_chip_write(chip, TIMER_1, ONE_TICK);
    opl_chip_write(chip, address, RUN_TIMER_1);
    bool ran_out = port_wait(STATUS, FLAGS, TIMER_1_RAN_OUT, TIMER_MICROSECONDS);
    opl_chip_write(chip, address, 0);
    reset_timers(chip);
    return ran_out;
}

/* Some OPL2s lack the signature and answer at the second bank's ports too, with their only bank. */
static bool has_second_bank(const struct opl_chip *chip)
{
    if (port_read8(STATUS) & OPL2_SIGNATURE)
        return false;
    opl_chip_write(chip, OPL3_MODE, 1);
    return !starts_timer(chip, SECOND_BANK + TIMER_CONTROL);
}

void opl_chip_start(struct opl_chip *chip)
{
    chip->voices = 0;
    if (starts_timer(chip, TIMER_CONTROL))
        chip->voices = has_second_bank(chip) ? OPL3_VOICES : OPL2_VOICES;
    opl_chip_stop(chip);
}

void opl_chip_release(const struct opl_chip *chip)
{
    for (int voice = 0; voice < chip->voices; voice++)
        opl_chip_write(chip, voice / OPL2_VOICES * SECOND_BANK + FIRST_KEY + voice % OPL2_VOICES,
                       0);
}

void opl_chip_stop(const struct opl_chip *chip)
{
    for (int bank = 0; bank < chip->voices / OPL2_VOICES; bank++)
        for (int address = FIRST_RELEASE; address <= LAST_RELEASE; address++)
            opl_chip_write(chip, bank * SECOND_BANK + address, FASTEST_RELEASE);
    opl_chip_release(chip);
}
