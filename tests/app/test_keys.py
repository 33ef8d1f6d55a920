import pytest

from app.keys import name_of


@pytest.mark.parametrize(
    ("key", "code", "name"),
    [
        ("'", "KeyW", "w"),
        ("ת", "Comma", ","),
        ("ץ", "Period", "."),
        ("ק", "KeyE", "e"),
        ("Process", "Digit5", "5"),
        ("Z", "KeyW", "z"),
        ("ArrowUp", "ArrowUp", "arrowup"),
    ],
)
def test_shortcuts_follow_the_letter_but_on_another_scripts_keyboard_the_place(key, code, name):
    assert name_of(key, code) == name
