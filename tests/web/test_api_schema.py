"""The OpenAPI document describes each call truly."""

from collections import Counter

from ninja import Schema

from games.web.api.schemas import Body


def descendants(parent):
    return {each for child in parent.__subclasses__() for each in {child, *descendants(child)}}


def test_no_two_schemas_share_a_name(client):
    """The document knows a schema by its name alone, so one would stand in for the other."""
    listed = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    schemas = descendants(Schema) | descendants(Body)
    names = Counter(each.__name__ for each in schemas if each.__module__.startswith("games."))
    assert names["OrderIn"] == 1
    assert [name for name in listed if names[name] > 1] == []
