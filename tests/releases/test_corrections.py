"""What a release stored can be corrected and dealt again."""

import pytest

from tests.harness.sites import DATA, embedded_site, fetch
from tests.releases.samples import RELEASES


@pytest.mark.parametrize("release", RELEASES.values(), ids=str)
def test_old_addresses_give_the_corrected_files(release, tmp_path):
    release.copy_data_to(tmp_path / DATA)
    with embedded_site(tmp_path) as site:
        site.token = release.contents["token"]
        ready = [
            each for each in site.api("orders?limit=100")["items"] if each["status"] == "ready"
        ]
        printed = [each for each in ready if not each["on_phones"]]
        assert printed
        for event in {each["event_id"] for each in printed}:
            placed = site.api(f"events/{event}/corrections", {"design": {"subtitle": "New"}})
            assert site.finished(placed)["status"] == "ready"
            files = [
                file for each in printed if each["event_id"] == event for file in each["files"]
            ]
            assert {fetch(file["url"]).status for file in files} == {200}
        assert site.finished(site.api(f"events/{event}/redeal", {}))["status"] == "ready"
