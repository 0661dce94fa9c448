import pytest
from playwright.sync_api import sync_playwright

from serve_support import chromium


@pytest.fixture(scope="module")
def browser():
    if chromium() is None:
        pytest.skip("no Chromium or Chrome is on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())
