"""Debian's kernel source, built as User-mode Linux with simulated GPIO and I2C. Debian's own kernels have no GPIO."""

import shutil
from pathlib import Path

from benchmarks.vm.image import run

_PACKAGE = "linux-source-6.12"
_OPTIONS = """64BIT BINFMT_ELF BINFMT_SCRIPT PRINTK TTY STDERR_CONSOLE NULL_CHAN MULTIUSER PROC_FS SYSFS SHMEM TMPFS
    DEVTMPFS DEVTMPFS_MOUNT HOSTFS FILE_LOCKING HIGH_RES_TIMERS UML_TIME_TRAVEL_SUPPORT MODULES CONFIGFS_FS
    GPIOLIB GPIO_CDEV GPIO_CDEV_V1 GPIO_SIM I2C I2C_CHARDEV"""
_CHANGES = (
    # Each line that reports edges takes an interrupt, and as it comes there is none to spare.
    ("arch/um/include/asm/irq.h", "#define NR_IRQS\t\t\tUM_LAST_SIGNAL_IRQ", "#define NR_IRQS 256"),
    # A simulated edge is delivered on the next tick, and contacts bounce far faster than 100 times a second.
    ("arch/um/Kconfig", "config HZ\n\tint\n\tdefault 100\n", "config HZ\n\tint\n\tdefault 1000\n"),
)


def build(folder: Path) -> None:
    """Leaves `linux` and `i2c-stub.ko` in the folder, unless they are there."""
    if (folder / "linux").exists():
        return
    source = folder / _PACKAGE
    if not source.exists():
        run("env", "-C", folder, "apt-get", "download", _PACKAGE)
        run("dpkg-deb", "-x", next(folder.glob(f"{_PACKAGE}_*.deb")), folder / "deb")
        run("tar", "xf", folder / f"deb/usr/src/{_PACKAGE}.tar.xz", "-C", folder / "deb")
        (folder / "deb" / _PACKAGE).rename(source)
    for name, old, new in _CHANGES:
        (source / name).write_text((source / name).read_text().replace(old, new))
    wanted = folder / "wanted.config"
    wanted.write_text("".join(f"CONFIG_{option}=y\n" for option in _OPTIONS.split()) + "CONFIG_I2C_STUB=m\n")
    run("make", "-C", source, "ARCH=um", f"KCONFIG_ALLCONFIG={wanted}", "allnoconfig")
    run("make", "-C", source, "ARCH=um", "linux", "modules")
    for made in ("drivers/i2c/i2c-stub.ko", "linux"):
        shutil.copy(source / made, folder)
