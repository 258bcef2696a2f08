import pytest

from support.tab import Tab


@pytest.fixture
def three():
    """Three in a Row's page, running and waiting for the first move."""
    tab = Tab("three/index.html")
    tab.send("run")
    tab.wait(4)
    return tab


@pytest.fixture
def play():
    return Tab("play.html")


@pytest.fixture
def battle():
    tab = Tab("battle/embed.html")
    tab.send("run")
    tab.wait(6)
    return tab
