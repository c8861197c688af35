"""Runs `tsc --checkJs`, less the files that biome.json leaves out: tsc itself checks whatever is imported."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def main():
    patterns = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    left_out = [pattern.removeprefix("!") for pattern in patterns if re.match("![^!]", pattern)]
    problems = [f"biome.json leaves out {name}, which is gone\n" for name in left_out if not (ROOT / name).exists()]
    command = [Path(sys.executable).with_name("tsc"), "--project", "tsconfig.json", "--pretty", "false"]
    run = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    # An error is a line that starts with its file, and the indented lines after it.
    errors = re.findall(r"(?m)^\S.*\n(?: .*\n)*", run.stdout)
    if run.returncode and not errors:
        problems.append(f"tsc failed with status {run.returncode}\n")
    problems += [error for error in errors if error.partition("(")[0] not in left_out]
    return "".join(problems).rstrip() or 0


if __name__ == "__main__":
    sys.exit(main())
