import pytest


@pytest.fixture
def desk(tmp_path):
    from helpers.apps import LocalDesk

    with LocalDesk(tmp_path / "data") as desk:
        yield desk
