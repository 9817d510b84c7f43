"""The system's Chromium, for the practice table."""

import os
import shutil

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")

CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed"
)


async def open_page(playwright, url, width=400, height=800, scale=1):
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    browser = await playwright.chromium.launch(
        executable_path=CHROMIUM, args=_QUIET, chromium_sandbox=not as_root
    )
    page = await browser.new_page(
        viewport={"width": width, "height": height}, device_scale_factor=scale
    )
    await page.goto(url)
    await page.wait_for_function("() => window.simcordPreview?.ready")
    return page
