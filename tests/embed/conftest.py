import pytest


@pytest.fixture
def embed(write, runhere, monkeypatch):
    """Writes files into the folder `s`, and runs the command there with a runtime of one file."""
    runtime = {"runtime/abc/worker.js": b""}
    monkeypatch.setattr("runhere.embed.installing.runtime_files", lambda: ("abc", dict(runtime)))

    def call(files, *options):
        write({f"s/{name}": content for name, content in files.items()})
        return runhere("embed", "s", *options)

    return call
