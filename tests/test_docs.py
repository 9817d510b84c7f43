import re

import pytest

from docs.generate import DOCS, pages
from rules.games import RULESETS
from tests.support.tabletop import Tabletop


def test_the_generated_pages_are_current():
    stale = [path.name for path, text in pages() if path.read_text("utf-8") != text]
    assert not stale, "run make docs"


@pytest.mark.parametrize("game", [rules.state.key() for rules in RULESETS])
def test_a_games_example_can_be_played(game):
    page = (DOCS / f"games/{game}.md").read_text("utf-8")
    lines = re.search(r"## An example.*?```text\n(.*?)```", page, re.DOTALL)[1].splitlines()
    # Discord needs no quotes around a value with spaces, but the tests' reader does.
    quoted = [re.sub(r":(.*?)(?= \w+:|$)", r":'\1'", line) for line in lines]
    assert len(Tabletop(*quoted).entries) == len(lines) > 3
