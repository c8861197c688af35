"""The Debian disk and the boot partition that stand in for a Pi's card, and a parcel of source for upgrades.

Everything is fetched here, once. The machine itself has no network.
"""

import hashlib
import os
import re
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
RELEASE = "trixie"
LEAN = tuple(f"--dpkgopt=path-exclude=/usr/share/{folder}/*" for folder in ("doc", "man", "locale"))
_SYSTEM = "systemd-sysv,udev,dbus,kmod,linux-image-amd64,tiny-initramfs,e2fsprogs,apt-utils,ca-certificates"
# Raspberry Pi OS comes with most of these, and the wheels are built with them.
_AS_ON_A_PI = "python3,python3-venv,python3-dev,gcc,libc6-dev,alsa-utils,sudo,cloud-init,iproute2,dosfstools"
_SOURCE = ("pyproject.toml", "README.md", "companion", "hw", "firmware_bridge", "config", "systemd", "benchmarks/vm")
# None of these bears on the companion, and under emulation each adds to every one of fifty boots.
_IDLE_UNITS = """apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer e2scrub_reap.service
    fstrim.timer getty.target dev-hugepages.mount dev-mqueue.mount sys-fs-fuse-connections.mount sys-kernel-config.mount
    sys-kernel-debug.mount sys-kernel-tracing.mount proc-sys-fs-binfmt_misc.automount systemd-binfmt.service
    systemd-pstore.service systemd-update-utmp.service systemd-update-utmp-runlevel.service systemd-random-seed.service
    systemd-journal-flush.service modprobe@drm.service modprobe@fuse.service modprobe@configfs.service
    modprobe@loop.service modprobe@dm_mod.service modprobe@efi_pstore.service"""
_IDLE_MODULES = "ata_piix ata_generic floppy i2c_piix4 pcspkr qemu_fw_cfg joydev button"
_TRUSTED = "etc/ssl/certs/ca-certificates.crt"
_FILES = {
    "boot/firmware/.mount-point": "",
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n/dev/vdb /boot/firmware vfat defaults 0 2\n",
    "etc/hostname": "raspberrypi\n",
    "etc/hosts": "127.0.0.1 localhost raspberrypi box\n",
    # Raspberry Pi OS reads the Imager's files so.
    "etc/cloud/cloud.cfg.d/99_pi.cfg": (
        "datasource_list: [NoCloud, None]\ndatasource: {NoCloud: {seedfrom: 'file:///boot/firmware/'}}\n"
        "network: {config: disabled}\nssh_genkeytypes: []\napt: {preserve_sources_list: true}\n"
    ),
    "etc/machine-id": f"{'c0' * 16}\n",
    "etc/apt/sources.list": "deb [trusted=yes] file:/srv/debs ./\n",
    "etc/modprobe.d/idle.conf": "".join(f"blacklist {module}\n" for module in _IDLE_MODULES.split()),
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /srv/wheels\ndisable-pip-version-check = true\n",
    # The service's log holds what it says, so the unit needs no change to be listened to.
    "etc/systemd/journald.conf": "[Journal]\nStorage=volatile\nForwardToConsole=yes\nTTYPath=/dev/ttyS0\n",
    # The page, on the machine's own loopback, is how the moves are read back.
    "etc/systemd/system/companion.service.d/page.conf": ("[Service]\nEnvironment=COMPANION_FLAGS=--web\n"),
    "etc/systemd/system/shell.service": (
        "[Service]\nExecStart=/bin/bash -c 'stty raw -echo; echo shell ready; cat | bash'\n"
        "StandardInput=tty\nTTYPath=/dev/ttyS1\n"
    ),
}
_BOOT_KILOBYTES = 512 * 1024
_AS_IMAGED = {
    "config.txt": "dtoverlay=vc4-kms-v3d\n",
    "cmdline.txt": "console=tty1 root=/dev/vda rootwait\n",
    "meta-data": "dsmode: local\ninstance-id: imaged\n",
    "user-data": "#cloud-config\nhostname: box\nusers:\n- name: sam\n\nruncmd:\n  - touch /imaged\n",
}
NAMES = ("Ada", "Ben")


def run(*command: str | Path) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def _needs() -> list[str]:
    """What building the companion needs, and what it needs to run on a Pi."""
    file = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = file["project"]["dependencies"] + file["project"]["optional-dependencies"]["pi"]
    return [*file["build-system"]["requires"], *needs]


def pack_source(path: Path) -> None:
    with tarfile.open(path, "w") as parcel:
        for name in _SOURCE:
            parcel.add(CHECKOUT / name, name, filter=lambda entry: None if "__pycache__" in entry.name else entry)


def fetching(root: Path) -> list[str]:
    """The environment in which a program under `root` fetches as this machine does, and trusts what it trusts."""
    settings = ["PATH=/usr/sbin:/usr/bin:/bin", "HOME=/root"]
    settings += [f"{name}={value}" for name, value in os.environ.items() if re.match(r"PIP_INDEX_URL|.*_proxy", name)]
    if trusted := ssl.get_default_verify_paths().cafile:
        (root / _TRUSTED).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(trusted, root / _TRUSTED)
        settings.append(f"PIP_CERT=/{_TRUSTED}")
    return settings


class Image:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._root = folder / "root"
        self._card = folder / "blank-card.img"
        self.initrd = folder / "initrd"
        self.kernel = folder / "kernel"
        self.boot = folder / "boot.img"
        self.parcel = folder / "parcel.tar"

    def build(self) -> None:
        """Each step is left out if it has been done for the same needs."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if not self.kernel.exists():
            self._bootstrap()
        needs = _needs()
        packages = self._installer_packages()
        stamp = self.folder / "stamp"
        digest = hashlib.sha256(repr((needs, packages, _FILES, _IDLE_UNITS)).encode()).hexdigest()
        if not stamp.exists() or stamp.read_text() != digest:
            self._fetch(needs, packages)
            self._make_card()
            stamp.write_text(digest)
        pack_source(self.parcel)

    def new_card(self, path: Path) -> None:
        """As the Imager leaves it, and then `companion card`, on a laptop that knows the children."""
        run("cp", "--sparse=always", self._card, path)
        with tempfile.TemporaryDirectory() as laptop:
            (boot := Path(laptop, "bootfs")).mkdir()
            for name, text in _AS_IMAGED.items():
                (boot / name).write_text(text)
            folders = (f"COMPANION_{part.upper()}_DIR={laptop}/{part}" for part in ("config", "data"))
            companion = ("env", *folders, sys.executable, "-m", "companion")
            run(*companion, "names", "add", *NAMES)
            run(*companion, "card", boot, "--no-piper")
            self.boot.unlink(missing_ok=True)
            run("mkfs.vfat", "-F", "32", "-n", "bootfs", "-C", self.boot, str(_BOOT_KILOBYTES))
            run("mcopy", "-s", "-i", self.boot, *boot.iterdir(), "::")

    def read_boot(self, name: str) -> str:
        """As a laptop would, with the power off."""
        return run("env", "MTOOLS_SKIP_CHECK=1", "mtype", "-i", self.boot, f"::{name}")

    def _bootstrap(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)
        run("mmdebstrap", "--variant=apt", f"--include={_SYSTEM},{_AS_ON_A_PI}", *LEAN, RELEASE, self._root)
        shutil.copy(self._root / "etc/apt/sources.list", self._root / "etc/apt/online.list")
        kernel = next(self._root.glob("boot/vmlinuz-*"))
        modules = "--include-modules=virtio_pci,virtio_blk,crc32c_generic,ext4"
        self._inside("mktirfs", "-o", "/initrd", "-m", "no", "-M", "no", modules, kernel.name.partition("-")[2])
        shutil.move(self._root / "initrd", self.initrd)
        self._inside("python3", "-m", "venv", "/srv/builder")
        (self._root / "etc/systemd/system/multi-user.target.wants/shell.service").symlink_to("../shell.service")
        shutil.copy(kernel, self.kernel)

    def _installer_packages(self) -> list[str]:
        plan = run(sys.executable, CHECKOUT / "systemd/install.py", "--dry-run", "--rig", "usb", "--root", self._root)
        wanted = re.findall(r"apt-get install (.*)", plan)[0].split()
        return [word for word in wanted if not word.startswith("-")]

    def _fetch(self, needs: list[str], packages: list[str]) -> None:
        (self._root / "etc/pip.conf").unlink(missing_ok=True)
        self._inside(
            "/srv/builder/bin/pip", "wheel", "-q", "--use-pep517", "-f", "/srv/wheels", "-w", "/srv/wheels", *needs
        )
        (self._root / "srv/debs/partial").mkdir(parents=True, exist_ok=True)
        apt = ("apt-get", "-q", "-o", "Dir::Etc::SourceList=online.list", "-o", "Dir::Cache::Archives=/srv/debs")
        self._inside(*apt, "update")
        self._inside(*apt, "install", "-y", "--no-install-recommends", "--download-only", *packages)
        self._inside("sh", "-c", "cd /srv/debs && apt-ftparchive packages . > Packages; rm -r /var/lib/apt/lists/*")

    def _make_card(self) -> None:
        for name, text in _FILES.items():
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            (self._root / name).write_text(text)
        self._inside("systemctl", "mask", *_IDLE_UNITS.split())
        self._card.unlink(missing_ok=True)
        run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", self._root, self._card, "4G")

    def _inside(self, *command: str) -> None:
        run("chroot", self._root, "/usr/bin/env", "-i", *fetching(self._root), *command)
