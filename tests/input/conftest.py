import pytest


@pytest.fixture
def write(tmp_path):
    """Write text or bytes exactly as given, and return the path."""

    def to_file(content, name="file.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return to_file
