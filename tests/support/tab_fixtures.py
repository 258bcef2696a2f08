"""Fixtures that open one of our own pages in the stand-in for a browser tab."""

import pytest

from support.tab import Tab


def started(path, seconds):
    tab = Tab(path)
    tab.send("run")
    tab.wait(seconds)
    return tab


@pytest.fixture
def three():
    """Three in a Row's page, running and waiting for the first move."""
    return started("three/index.html", seconds=4)


@pytest.fixture
def play():
    return Tab("play.html")


@pytest.fixture
def battle():
    return started("battle/embed.html", seconds=6)
