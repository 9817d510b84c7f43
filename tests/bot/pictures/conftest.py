import pytest

from bot.pictures.toolkit.canvas import Canvas


@pytest.fixture
def written(monkeypatch):
    texts, write = [], Canvas.write

    def spy(canvas, text, *rest, **options):
        texts.append(text)
        write(canvas, text, *rest, **options)

    monkeypatch.setattr(Canvas, "write", spy)
    return texts
