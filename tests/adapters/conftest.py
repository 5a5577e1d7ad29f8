import pytest

from unmorph.core.registry import registry


@pytest.fixture
def toys(tmp_path_factory, monkeypatch):
    """Install the toy backends as a third party would, and make `toy` the one that answers."""
    package = tmp_path_factory.mktemp("site") / "toy_plugin-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: toy-plugin\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[unmorph]\ntoy = toy_plugin\n")
    monkeypatch.syspath_prepend(package.parent)
    (package / "config.toml").write_text('backend = "toy"')
    monkeypatch.setenv("UNMORPH_CONFIG", str(package / "config.toml"))
    registry.cache_clear()
    yield
    registry.cache_clear()


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Write a file in a working folder of the test's own."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
