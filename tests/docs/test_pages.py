import re
import subprocess
import sys

import pytest

from companion.games import find_game, game_names
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def name(page):
    return page.relative_to(ROOT).as_posix()


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    assert [name(page) for page in PAGES[1:] if f"({name(page)})" not in text(PAGES[0])] == []


@pytest.mark.parametrize("game", game_names())
def test_a_games_page_has_the_diagram_that_its_machine_draws(game):
    assert find_game(game).rules.machine.mermaid() in text(ROOT / "docs" / "programmer" / f"{game}.md")


def test_the_example_tests_pass_outside_the_project(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", text(ROOT / "docs" / "python.md"), re.DOTALL)
    (tmp_path / "test_ours.py").write_text(example)
    ran = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert "2 passed" in ran.stdout
