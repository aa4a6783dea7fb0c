import re
import tomllib
from collections import Counter

from preau.assets import WEB
from tools.harness import ROOT

HEX = re.compile(r"#[0-9a-f]{3,8}\b")
SHARED = dict(re.findall(r"--([\w-]+): (#\w+);", (WEB / "colours.css").read_text(encoding="utf-8")))


def test_no_colour_is_written_in_two_style_sheets():
    sheets = (set(HEX.findall(path.read_text(encoding="utf-8"))) for path in WEB.rglob("*.css"))
    counts = Counter(colour for sheet in sheets for colour in sheet)
    assert SHARED["ink"] in counts
    assert [colour for colour, count in counts.items() if count > 1] == []


def test_the_theme_keeps_to_the_shared_colours():
    theme = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))["theme"]
    colours = {value for name, value in theme.items() if name.endswith("Color")}
    assert colours and colours <= set(SHARED.values())
