"""The installed companion on a real Linux kernel, under QEMU: `make vm`."""
