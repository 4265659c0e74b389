import pytest

from games.core.cards.sorting import alphabetical


@pytest.mark.parametrize(
    "in_order",
    [
        ["apple", "łódź", "Øresund", "zebra"],
        ["Æsop", "Banana", "éclair", "fig", "Straße", "Strasze"],
        ["Room 9", "room 10", "Room 100"],
        [9, 10, 75],
        ["apple", "“Bingo!”", "¿Cómo?", "🎉 party", "zebra"],
        ["ice cream", "iceberg"],
    ],
)
def test_labels_sort_as_in_a_dictionary(in_order):
    labels = in_order[::-1]
    assert [labels[value - 1] for value in alphabetical(labels)] == in_order
