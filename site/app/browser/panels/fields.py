"""The fields that the Code view's forms share, among them those for a task's rules."""

from collections.abc import Mapping

from app.browser import dom
from app.views.code import rules
from mazepy.checking.tasks import Task
from mazepy.messages import msg


def add_rule_fields(prefix: str) -> None:
    """Fill the element PREFIX-fields with a field for each rule of a task."""
    fields = {rule: labelled(label, menu(words)) for rule, (label, words) in rules.MENUS.items()}
    fields["sides"] = labelled(msg("Sides, as in 2-50"), dom.make("input", type="text", dir="ltr"))
    fields |= {rule: box(words) for rule, (words, _) in rules.SWITCHES.items()}
    for rule, label in fields.items():
        field = label.querySelector("input, select")
        field.id, field.name = f"{prefix}-{rule}", rule
    dom.by_id(f"{prefix}-fields").append(*fields.values())


def render_rule_fields(prefix: str, task: Task) -> None:
    for rule in (*rules.MENUS, "sides", *rules.SWITCHES):
        show_in(dom.by_id(f"{prefix}-{rule}"), rules.spelling(task, rule))


def menu(words: Mapping[str, str], **attributes: object) -> dom.Element:
    options = (dom.make("option", title, value=value) for value, title in words.items())
    return dom.make("select", *options, **attributes)


def labelled(label: str, field: dom.Element) -> dom.Element:
    return dom.make("label", label, field, class_="field")


def box(label: str, **attributes: object) -> dom.Element:
    field = dom.make("input", type="checkbox", **attributes)
    return dom.make("label", field, dom.make("span", label), class_="check")


def text_of(field: dom.Element) -> str:
    return str(int(field.checked) if field.type == "checkbox" else field.value)


def show_in(field: dom.Element, text: str) -> None:
    """Undo `text_of`, but leave a field alone while it is being typed in."""
    if field.type == "checkbox":
        field.checked = text == "1"
    elif field.value != text and not field.matches(":is(input, textarea):focus"):
        field.value = text
