import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes, exactly as given, to a file named `input`."""

    def save(text):
        (file := tmp_path / "input").write_bytes(text if isinstance(text, bytes) else text.encode())
        return file

    return save
