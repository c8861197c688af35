"""The pins on a real Linux kernel: `make kernel`."""
