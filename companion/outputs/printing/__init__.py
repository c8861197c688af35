"""Sheets to print: picture cards for the buttons, and pieces in place of lost ones."""

from companion.outputs.printing.page import sheet
from companion.outputs.printing.sets import CARDS, printable_sets, read_size

__all__ = ["CARDS", "printable_sets", "read_size", "sheet"]
