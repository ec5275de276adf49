"""Saves on the booted machine: they last, go to no other disk, and fail without harm."""

import filecmp
import subprocess

import pytest
from machine import Machine
from project import FREEDOOM1, sector0
from volume import (check_volume, copy_image, free_bytes, mtools, read_file, saved_names,
                    write_file)

STICK = ["-device", "qemu-xhci", "-device", "usb-storage,id=stick,drive=boot,bootindex=0"]
DISK = ["-device", "ide-hd,drive=boot,bus=ide.1,bootindex=0"]
TWIN_DISK = ["-device", "ide-hd,drive=twin,bus=ide.0"]


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    path = tmp_path_factory.mktemp("saving") / "game.img"
    sector0("image", "-o", path, FREEDOOM1, "--exec", "map E1M1")
    return path


@pytest.fixture
def image(pristine, tmp_path):
    return copy_image(pristine, tmp_path / "stick.img")


def walk(pc):
    """Returns where the player has come to rest."""
    start = pc.where()
    with pc.holding("down"):
        pc.until(lambda: pc.where() != start)
    places = []
    pc.until(lambda: places.append(pc.where()) or places[-6:] == places[-1:] * 6)
    return places[-1]


def expect_to_load(pc, place):
    pc.command("load 1")
    pc.until(lambda: pc.where() == place)


@pytest.mark.parametrize("way, options, devices", [
    ("IDE", {}, DISK + TWIN_DISK),
    ("AHCI", {"model": "q35"}, DISK + TWIN_DISK),
    ("AHCI", {"model": "q35", "uefi": True}, DISK + TWIN_DISK),
    ("USB", {}, ["-device", "qemu-xhci", "-device", "usb-storage,drive=twin", *STICK[2:]]),
    ("USB", {"model": "q35", "uefi": True}, STICK + TWIN_DISK),
    ("the BIOS", {}, ["-device", "virtio-blk,drive=boot,bootindex=0", *TWIN_DISK]),
], ids=["ide", "ahci", "ahci-uefi", "usb", "usb-uefi", "virtio"])
def test_a_save_outlasts_the_power_and_spares_the_twin(image, tmp_path, way, options, devices):
    twin = tmp_path / "twin.img"

    def boot():
        """The twin is as like the boot disk as can be: it even has the last boot's mark."""
        copy_image(copy_image(image, tmp_path / "before.img"), twin)
        return Machine(image, boot=None, writable=True, **options,
                       extra=["-drive", f"if=none,id=twin,format=raw,file={twin}", *devices])

    with boot() as pc:
        pc.expect(f"saves: on the boot disk, through {way}")
        pc.expect("sector0: ready")
        pc.command("save 1", "saved 1")
        place = walk(pc)
        pc.command("save 1", "saved 1")
    assert filecmp.cmp(twin, tmp_path / "before.img", shallow=False)
    check_volume(image, tmp_path)
    with boot() as pc:
        pc.expect("sector0: ready")
        assert pc.where() != place
        expect_to_load(pc, place)
        pc.command("save 2", "saved 2")
    assert filecmp.cmp(twin, tmp_path / "before.img", shallow=False)


def test_a_486_keeps_its_saves_through_copying_and_a_new_image(image, tmp_path):
    old_pc = {"model": "isapc", "cpu": "486", "memory": 16, "writable": True}
    with Machine(image, **old_pc) as pc:
        pc.expect("sector0: ready")
        place = walk(pc)
        pc.command("save 1", "saved 1")
    saves = {name: read_file(image, name) for name in saved_names(image)}
    assert saves
    sector0("image", "-o", image, FREEDOOM1, "--exec", "map E1M2")
    assert {name: read_file(image, name) for name in saved_names(image)} == saves
    write_file(image, "Added later.wad", FREEDOOM1.read_bytes())
    with Machine(image, **old_pc) as pc:
        pc.expect("sector0: ready")
        expect_to_load(pc, place)
        pc.command("save 1", "saved 1")
    assert saved_names(image) == set(saves)
    assert read_file(image, "Added later.wad") == FREEDOOM1.read_bytes()
    check_volume(image, tmp_path)


@pytest.mark.parametrize("trouble", ["write-protected", "full", "removed"])
def test_the_game_goes_on_with_its_saves_in_memory(image, trouble):
    if trouble == "full":
        mtools("mdel", image, "::/SAVES/*.SZR")
        write_file(image, "filler", bytes(free_bytes(image)))
    lock = ["-set", "drive.boot.readonly=on"] if trouble == "write-protected" else []
    with Machine(image, boot=None, writable=True, extra=lock + STICK) as pc:
        pc.expect("sector0: ready")
        if trouble == "removed":
            pc.expect("disk: copied to memory")
            pc.qmp("device_del", id="stick")
        place = walk(pc)
        pc.command("save 1", f"kept only until power-off: .*{trouble}")
        pc.command("map E1M2")
        pc.until(lambda: pc.where() != place)
        expect_to_load(pc, place)
        assert "saved 1" not in pc.log
    assert not saved_names(image)


def test_a_stick_that_does_not_fit_in_memory_is_read_on_demand(pristine):
    with Machine(pristine, boot="usb", memory=24) as pc:
        pc.expect("disk: no copy in memory: [0-9]+ MiB do not fit")
        pc.expect("saves: on the boot disk, through USB")
        pc.expect("sector0: ready")
        pc.command("save 1", "saved 1")


def test_the_bios_keeps_a_write_protected_stick_that_does_not_fit(pristine):
    with Machine(pristine, boot="usb", memory=24, writable=True,
                 extra=["-set", "drive.boot.readonly=on"]) as pc:
        pc.expect("usb: left to the firmware, which reads the game")
        pc.expect("sector0: ready")


def test_the_bios_still_saves_to_a_disk_that_is_not_on_usb(pristine):
    devices = ["-device", "virtio-blk,drive=boot,bootindex=0", "-device", "qemu-xhci"]
    with Machine(pristine, boot=None, extra=devices) as pc:
        pc.expect("usb: xHCI")
        pc.expect("sector0: ready")
        pc.command("save 1", "saved 1")


def test_a_stick_that_our_driver_cannot_read_plays_after_a_restart(image):
    """SeaBIOS speaks UAS, and we do not."""
    devices = ["-device", "usb-ehci", "-device", "usb-uas,id=uas",
               "-device", "scsi-hd,bus=uas.0,scsi-id=0,lun=0,drive=boot,bootindex=0"]
    with Machine(image, boot=None, writable=True, extra=devices) as pc:
        pc.expect("cannot read this stick. Restarting")
        pc.wait_for_power_off("guest-reset")
    with Machine(image, boot=None, writable=True, extra=devices) as pc:
        pc.expect("has failed with it on this PC before")
        pc.expect("sector0: ready")
        walk(pc)
    with Machine(image, boot="usb", model="q35") as pc:
        pc.expect("sector0: ready")
        assert "has failed" not in pc.log


@pytest.fixture(scope="module")
def iso(tmp_path_factory):
    path = tmp_path_factory.mktemp("iso") / "game.iso"
    sector0("image", "-o", path, FREEDOOM1, "--exec", "map E1M1")
    return path


@pytest.mark.parametrize("uefi", [False, True], ids=["bios", "uefi"])
def test_the_iso_plays_as_a_cd(iso, uefi):
    drive = ["-device", "ide-cd,drive=boot,bootindex=0"]
    with Machine(iso, boot=None, uefi=uefi, extra=drive) as pc:
        pc.expect("sector0: ready")
        walk(pc)
        pc.command("save 1", "kept only until power-off: the disk is write-protected")


@pytest.mark.parametrize("uefi", [False, True], ids=["bios", "uefi"])
def test_the_iso_saves_on_a_stick(iso, uefi):
    with Machine(iso, boot="usb", uefi=uefi) as pc:
        pc.expect("sector0: ready")
        pc.command("save 1", "saved 1")


@pytest.mark.parametrize("uefi", [False, True], ids=["bios", "uefi"])
def test_grub_chain_loads_it(pristine, tmp_path, uefi):
    script = tmp_path / "cd/boot/grub/grub.cfg"
    script.parent.mkdir(parents=True)
    script.write_text("insmod part_msdos\nsearch --no-floppy --set=root --label SECTOR0\n"
                      f"chainloader {'/EFI/BOOT/BOOTX64.EFI' if uefi else '+1'}\nboot\n")
    subprocess.run(["grub-mkrescue", "-o", tmp_path / "grub.iso", "--fonts=", "--locales=",
                    "--themes=", tmp_path / "cd"], check=True, capture_output=True)
    devices = ["-drive", f"if=none,id=grub,format=raw,file={tmp_path}/grub.iso",
               "-device", "ide-hd,drive=grub,bus=ide.0,bootindex=0",
               "-device", "ide-hd,drive=boot,bus=ide.1,bootindex=1"]
    with Machine(pristine, boot=None, uefi=uefi, extra=devices) as pc:
        pc.expect("GRUB" if uefi else "firmware: BIOS, from drive 81h")
        pc.expect("sector0: ready")
        pc.command("save 1", "saved 1")
