from functools import cache

import pytest

from engine.phonics import minimal_pairs

COMMON_CLUSTERS = ("pr", "br", "tr", "kr", "gr", "pl", "bl", "kl", "fl")


@cache
def pictured_pairs(cluster: str) -> set[tuple[str, str]]:
    """Those that oppose the cluster to either of its consonants, at the start of a word."""
    pairs: set[tuple[str, str]] = set()
    for consonant in cluster:
        found = minimal_pairs(cluster, consonant, "start")
        pictured = found[found["pictured"]]
        pairs.update(zip(pictured["first"], pictured["second"], strict=True))
    return pairs


@pytest.mark.parametrize("cluster", COMMON_CLUSTERS)
def test_each_common_cluster_has_pictured_pairs(cluster: str) -> None:
    assert len(pictured_pairs(cluster)) >= 2


def test_forty_pictured_pairs_oppose_a_cluster_to_one_of_its_consonants() -> None:
    assert sum(len(pictured_pairs(cluster)) for cluster in COMMON_CLUSTERS) >= 40
