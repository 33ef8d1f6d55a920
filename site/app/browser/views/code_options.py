"""The Code view's two forms: the options with the task's rules, and how a program is called."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from app.browser import dom
from app.browser.page import Page
from app.browser.panels.fields import add_rule_fields, menu, render_rule_fields, text_of
from app.views.code import calling, rules
from app.views.code.choices import AGAINST, ASSIGNMENT, MAIN_FILE, OTHER_MOUSE, STATED, TASK
from app.views.code.programs import mice_to_race
from app.views.code.state import CodeState
from app.views.solve.choices import MAX_RIVALS
from app.views.titles import titles
from mazepy.checking.conventions import CHOICES, LONGEST_PART
from mazepy.checking.program import RUN_SECONDS
from mazepy.checking.tasks import TASKS
from mazepy.checking.tracing.recorder import MAX_SECONDS, MAX_STEPS
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg, sentence
from mazepy.search import SOLVERS

_CHOSEN = "="  # before a menu's value, which may be empty; no value at all means "automatic"


class OptionsDialog:
    def __init__(self, page: Page, run: Callable[[], None], append: Callable[[str], None]) -> None:
        self._session, self._calling = page.session, _Calling(page, run, append)
        self._page, self._problem = page, ""
        add_rule_fields("rule")
        dom.add_options("rule-name", ((name, name) for name in TASKS))
        for name in ("code-more", "code-rules-change"):
            page.on_click(name, lambda: dom.by_id("code-dialog").showModal())
        for name in ("code-teach", "code-draft-open"):
            page.on_click(name, partial(page.tasks.run, "teacher", msg("Loading…"), self._teach))
        page.on("code-own-rules", "change", self._change_rule)
        self._mice: list[tuple[str, dict[str, str]]] = []
        page.on("code-other-mouse", "change", self._choose_other_mouse)
        page.on("code-rivals", "change", self._toggle_rival)
        page.on(
            "code-task-text", "input", lambda event: page.session.choose(TASK, event.target.value)
        )
        for name, solver in SOLVERS.items():
            box = dom.make("input", type="checkbox", id=f"against-{name}", value=name)
            dom.by_id("code-rivals").append(dom.make("label", box, solver.title, class_="check"))

    def render(self, source: str) -> None:
        self._calling.render()
        if not dom.by_id("code-dialog").open:
            return
        settings = self._session.settings
        task, is_assigned = rules.asked(settings), bool(settings[ASSIGNMENT])
        dom.put("code-own-rules", hidden=is_assigned)
        dom.put("code-own-text", hidden=is_assigned)
        is_mouse = calling.is_a_mouse(settings, source)
        dom.put("code-calling", hidden=is_assigned or is_mouse)
        dom.put("rule-details", hidden=is_mouse)
        dom.put("code-solver-rivals", hidden=is_mouse)
        dom.put("code-other-mouse-field", hidden=not is_mouse)
        if is_mouse:
            self._render_other_mouse(source)
        dom.put("code-leave", hidden=not is_assigned)
        dom.put("code-task-text", value=settings[TASK])
        dom.put("rule-name", value=task.name)
        dom.put_text("rule-problem", self._problem)
        render_rule_fields("rule", task)
        rivals = settings[AGAINST]
        for name in SOLVERS:
            dom.put(f"against-{name}", checked=name in rivals, disabled=rivals == (name,))
        limits = msg(
            "A run records its first {steps:,} lines, or {recorded} seconds. It then goes on to "
            "its result, and is stopped after {seconds} seconds in all.",
            steps=MAX_STEPS,
            recorded=MAX_SECONDS,
            seconds=RUN_SECONDS,
        )
        dom.put_text("code-limits", limits)

    def _render_other_mouse(self, source: str) -> None:
        chosen = calling.other_mouse(self._session.settings, source)
        files = {MAIN_FILE: chosen.source, **chosen.files}
        stored = {
            key: work for key, work in self._page.works.all().items() if work.kind == "program"
        }
        programs = [(title, stored[key]) for key, title in titles(stored).items()]
        self._mice = mice_to_race(programs, files)
        names = [title for title, _ in self._mice]
        options = (dom.make("option", title, value=at) for at, title in enumerate(names))
        dom.fill("code-other-mouse", names, lambda: options)
        dom.put("code-other-mouse", value=str([each for _, each in self._mice].index(files)))

    def _choose_other_mouse(self, event: dom.Event) -> None:
        self._session.choose(OTHER_MOUSE, self._mice[int(event.target.value)][1])

    async def _teach(self) -> None:
        from app.browser.panels.teacher import teacher_of

        teacher_of(self._page).show()

    def _change_rule(self, event: dom.Event) -> None:
        field, settings, self._problem = event.target, self._session.settings, ""
        try:
            if field.id == "rule-name":
                task = rules.named(field.value)
            else:
                task = rules.with_rule(rules.asked(settings), field.name, text_of(field))
            self._session.settings = rules.asking_for(settings, task)
        except MazeError as error:  # a notice would be behind the dialog
            self._problem = sentence(message_of(error))

    def _toggle_rival(self, event: dom.Event) -> None:
        name = event.target.value
        others = tuple(each for each in self._session.settings[AGAINST] if each != name)
        if event.target.checked and len(others) >= MAX_RIVALS:
            raise MazeError(msg("at most {most} solvers fit side by side", most=MAX_RIVALS + 1))
        self._session.choose(AGAINST, (*others, name) if event.target.checked else others)


class _Calling:
    """A field for each part of the convention. One that is left alone shows what was found."""

    def __init__(self, page: Page, run: Callable[[], None], append: Callable[[str], None]) -> None:
        self._session, self._run, self._append = page.session, run, append
        self._state, self._dialog = page.session.part(CodeState), dom.by_id("calling-dialog")
        dom.by_id("calling-usual").append(*_part_fields(calling.USUAL_PARTS))
        dom.by_id("calling-rare").append(*_part_fields(calling.RARE_PARTS))
        for name in ("code-correct", "code-explain", "code-calling"):
            page.on_click(name, self._show)
        for name in ("code-adapt", "calling-adapt"):
            page.on_click(name, self._adapt)
        page.on("calling-parts", "input", self._change)
        page.on_submit("calling-parts", self._close_and_run)
        page.on_click("calling-reset", lambda: page.session.choose(STATED, {}))
        page.on_click("calling-close", lambda: self._dialog.close())

    def render(self) -> None:
        if not self._dialog.open:
            return
        stated, loaded = calling.stated(self._session.settings), self._state.loaded
        found = loaded.convention._asdict() if loaded and loaded.convention else {}
        for part in calling.USUAL_PARTS | calling.RARE_PARTS:
            name, automatic = f"calling-{part}", msg("automatic")
            words = CHOICES.get(part, {}).get(found.get(part, "?"), found.get(part))
            if words and part not in stated:
                automatic = msg("{found} (automatic)", found=words)
            if part in CHOICES:
                dom.put(name, value=_CHOSEN + stated[part] if part in stated else "")
                dom.put_text(f"{name}-automatic", automatic)
            else:
                typed = stated[part] or calling.NOTHING if part in stated else ""
                dom.put(name, value=typed, placeholder=automatic)
                values = calling.suggestions(part, loaded)
                dom.fill(f"{name}-list", values, partial(map, _suggestion, values))
        dom.put("calling-reset", disabled=not stated)
        dom.put_text("calling-adapter-text", calling.adapter(loaded))

    def _show(self) -> None:
        dom.by_id("code-dialog").close()
        if self._session.settings[STATED].keys() & calling.RARE_PARTS.keys():
            dom.put("calling-more", open=True)
        self._dialog.showModal()

    def _change(self, event: dom.Event) -> None:
        part, text = event.target.name, event.target.value
        stated = {
            each: value for each, value in self._session.settings[STATED].items() if each != part
        }
        if text and part in CHOICES:
            stated[part] = text.removeprefix(_CHOSEN)
        elif text:
            stated[part] = "" if text == calling.NOTHING else text
        self._session.choose(STATED, stated)

    def _close_and_run(self) -> None:
        self._dialog.close()
        self._run()

    def _adapt(self) -> None:
        self._dialog.close()
        self._append(calling.adapter(self._state.loaded))
        self._session.choose(STATED, calling.ADAPTER_PARTS)
        self._session.tell(msg("Make the adapter’s last line call your code, and press Run."))


def _part_fields(labels: Mapping[str, str]) -> Iterator[dom.Element]:
    for part, label in labels.items():
        name = f"calling-{part}"
        if part in CHOICES:
            field = menu({_CHOSEN + each: words for each, words in CHOICES[part].items()})
            field.prepend(dom.make("option", value="", id=f"{name}-automatic"))
        else:
            field = dom.make(
                "input",
                type="text",
                list=f"{name}-list",
                maxlength=LONGEST_PART,
                dir="ltr",
                autocapitalize="off",
                autocomplete="off",
                spellcheck="false",
            )
            yield dom.make("datalist", id=f"{name}-list")
        field.id, field.name = name, part
        yield dom.make("label", label, field, class_="field wide" if part == "call" else "field")


def _suggestion(value: str) -> dom.Element:
    return dom.make("option", msg("none") if value == calling.NOTHING else "", value=value)
