"""Every shipped catalogue is whole and current. `make messages` says what to do if not."""

import pytest
from update_messages import catalogues


@pytest.mark.slow
def test_no_message_is_missing_stale_or_mismatched(registry):
    every = list(catalogues(registry))
    assert sum(len(files.templates) for files in every) > 2000
    assert [fault for files in every for fault in files.faults()] == []
