"""Each test runs in both browsers."""

import pytest
from browser import chromium, firefox


@pytest.fixture(scope="module", params=[chromium, firefox])
def launch(request):
    return request.param


@pytest.fixture(scope="module")
def browser(launch, tmp_path_factory):
    with launch(tmp_path_factory.mktemp("profile"), forces_colours=False) as browser:
        browser.name = launch.__name__
        yield browser
