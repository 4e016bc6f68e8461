"""Pages judged against a picture and layers that are only partly known."""

from tests.made.layers import walk
from uiv_tasks.formats.rules import Ruling

COPY = ("", "Your care plan", "Weekly chores")


def test_the_right_page_passes(demo, partial_layers):
    judgement = demo.judge(nodes=partial_layers)
    assert (judgement.failing, judgement.confidence) == ([], "MEDIUM")


def test_known_words_give_one_exact_row_even_for_one_letter(demo, partial_layers):
    for words in ("Weekly chores", "Your core plan"):
        (row,) = demo.judge("", "Your care plan", words, nodes=partial_layers).failing
        assert (row.expected, row.actual) == ("Your care plan", words)
        assert row.layer.name


def test_known_type_replaces_what_the_picture_shows(demo, partial_layers):
    (row,) = demo.judge(".plan h2 { font-size: 16px }", nodes=partial_layers).failing
    assert (row.property, row.expected, row.actual, row.confidence) == ("font-size", "18px", "16px", "HIGH")


def test_what_the_layers_leave_out_is_read_from_the_picture(demo, partial_layers):
    (row,) = demo.judge(".lead { color: #4a5c54 }", nodes=partial_layers).failing
    assert (row.property, row.expected, row.confidence) == ("color", "#55675f", "MEDIUM")
    assert row.layer.id


def test_a_ruling_on_a_layer_holds(demo, partial_layers):
    layer = next(layer for layer in walk(partial_layers.document) if layer.get("characters") == "Your care plan")
    judgement = demo.judge(*COPY, nodes=partial_layers, rulings=[Ruling(ruling="Agreed.", node=layer["id"])])
    assert judgement.failing == []
    assert judgement.excluded[0].matched


def test_a_layer_named_as_a_button_asks_for_one(demo, partial_layers):
    button = '<button class="button sign-in" type="button">Sign in</button>'
    (row,) = demo.judge("", button, '<div class="button sign-in">Sign in</div>', nodes=partial_layers).failing
    assert (row.category, row.expected, row.actual) == ("components", "button", "div")
