"""Reads and changes the FAT volume of an image, with tools that are not ours."""

import subprocess

SECTOR = 512
FLOPPY_SIZE = 2880 * SECTOR


def volume_offset(image):
    return 0 if image.stat().st_size == FLOPPY_SIZE else 2048 * SECTOR


def mtools(program, image, *arguments, data=b""):
    command = [program, "-i", f"{image}@@{volume_offset(image)}", *arguments]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def read_file(image, name):
    return mtools("mtype", image, f"::/{name}")


def write_file(image, name, data):
    mtools("mcopy", image, "-o", "-", f"::/{name}", data=data)


def free_bytes(image):
    figure = mtools("mdir", image, "::").split(b"bytes free")[0].splitlines()[-1]
    return int(figure.replace(b" ", b""))


def all_names(image):
    lines = mtools("mdir", image, "-b", "-/", "::").decode().splitlines()
    return {line.removeprefix("::/") for line in lines if not line.endswith("/")}


def file_names(image):
    return {name for name in all_names(image) if not name.startswith("SAVES/")}


def saved_names(image):
    """What the game has written. The spare files are hidden."""
    return all_names(image) - file_names(image) - {"SAVES/Read me.txt"}


def copy_image(image, path):
    subprocess.run(["cp", "--sparse=always", image, path], check=True)
    return path


def read_at(image, offset, size):
    with image.open("rb") as file:
        file.seek(offset)
        return file.read(size)


def write_at(image, offset, data):
    with image.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def cut_out_volume(image, path):
    """Copies the volume alone, as a disk without a partition table."""
    subprocess.run(["dd", f"if={image}", f"of={path}", "bs=64K", "conv=sparse", "status=none",
                    "iflag=skip_bytes", f"skip={volume_offset(image)}"], check=True)
    return path


def check_volume(image, folder):
    volume = cut_out_volume(image, folder / "volume")
    done = subprocess.run(["/sbin/fsck.fat", "-n", volume], capture_output=True, text=True)
    assert done.returncode == 0 and len(done.stdout.splitlines()) == 2, done.stdout
