"""Check the machine and the rig, and say how to mend what is wrong.

It changes nothing. It exits 1 if a part of the rig cannot work, and 0 if there are only warnings. Settings or a
saved rig that cannot be read are refused, with exit 2, after the report.
"""

import argparse

from companion.base.errors import BadInput, printable
from companion.cli import common
from companion.store.rigs import choose_rig
from companion.store.settings import Settings, load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_rig(parser)
    common.add_simulated(parser)
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from companion.appliance.doctor.checks import examine
    from companion.appliance.doctor.findings import Status

    settings, refusal = Settings(), None
    rig, is_simulated = choose_rig(arguments.rig, settings, is_simulated=arguments.simulated)
    try:
        settings = load_settings()
        rig, is_simulated = choose_rig(arguments.rig, settings, is_simulated=arguments.simulated)
    except BadInput as error:
        refusal = error
    failed: list[str] = []
    warned: list[str] = []
    skipped: dict[str, list[str]] = {}
    findings = examine(rig, settings, is_simulated=is_simulated, refusal=None if arguments.rig else refusal)
    for check, (status, message, fix) in findings:
        if fix:
            (failed if status is Status.FAIL else warned).append(check)
        if arguments.json:
            common.print_json({"check": check, "status": status, "message": message, "fix": fix})
        elif status is Status.SKIP:
            skipped.setdefault(message, []).append(check)
        else:
            _print_line(status.upper() if fix else status, check, message)
            if fix:
                _print_line("", "  to mend:", fix)
    if not arguments.json:
        for reason, checks in skipped.items():
            print(f"{Status.SKIP:5} {', '.join(checks):11} ({reason})")
        name = "companion" if refusal else printable(f"{'simulated ' if is_simulated else ''}{rig.name} rig")
        if warned and not failed:
            print(f"\nThere are warnings: see {', '.join(warned)}.", end="")
        print(f"\nThe {name} cannot work: see {', '.join(failed)}." if failed else f"\nThe {name} is ready.")
    if refusal:
        raise refusal
    return 1 if failed else 0


def _print_line(label: str, check: str, words: str) -> None:
    print(f"{label:5} {check:11} {printable(words)}", flush=True)
