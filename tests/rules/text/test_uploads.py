import pytest

from rules.text.refusals import Refusal
from rules.text.uploads import file_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_utf_8_is_read_with_any_line_ending(encoding, ending):
    assert file_text(f"café{ending}bar".encode(encoding)) == "café\nbar"


@pytest.mark.parametrize(
    "data", ["café".encode("cp1252"), *map("hc = 3".encode, ["utf-16", "utf-16-le", "utf-16-be"])]
)
def test_any_other_encoding_is_refused_with_its_cure(data):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        file_text(data)
