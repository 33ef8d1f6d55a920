// CodeMirror, set up for Python. The build bundles this file; the Code view loads it when shown.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { StyleModule } from "style-mod";

// The page's policy forbids the <style> element that CodeMirror would add, but not this.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
StyleModule.mount = (_, modules) => sheet.replaceSync(modules.map((each) => each.getRules()).join("\n"));

const setLit = StateEffect.define();
const lit = StateField.define({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) =>
    effects.find((effect) => effect.is(setLit))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

// Left to type over a selection, Chromium copies its colours into inline styles, which the
// page's policy refuses with an error.
function typeOverSelection({ inputType, data }, view) {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

export function createEditor(parent, { text, longest, onChange, onRun }) {
  const extensions = [
    lineNumbers(),
    history(),
    pythonLanguage,
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(classHighlighter),
    lit,
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    keymap.of([
      { key: "Mod-Enter", run: () => (onRun(), true) },
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorState.changeFilter.of(({ newDoc }) => newDoc.length <= longest || (onChange(), false)),
    EditorView.contentAttributes.of({
      "aria-labelledby": parent.dataset.label,
      "aria-describedby": parent.dataset.description,
      tabindex: 0,
    }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(`${state.doc}`)),
  ];
  const view = new EditorView({ parent, doc: text, extensions });
  return {
    // Show another program. Its undo history is its own, so no undo brings the last one back.
    open(doc) {
      view.setState(EditorState.create({ doc, extensions }));
      view.scrollDOM.scrollTo(0, 0);
    },
    // Add lines at the end, as an edit that can be undone, and show them.
    append(lines) {
      const end = view.state.doc.length;
      view.dispatch({ changes: { from: end, insert: lines } });
      view.dispatch({ selection: { anchor: view.state.doc.length - 1 }, scrollIntoView: true });
      view.focus();
    },
    // Give one line a class, and bring it into view without scrolling the page.
    light(number, className) {
      const { doc } = view.state;
      const from = number >= 1 && number <= doc.lines ? doc.line(number).from : null;
      const marks = from === null ? [] : Decoration.line({ class: className }).range(from);
      view.dispatch({ effects: setLit.of(Decoration.set(marks)) });
      if (from === null) return;
      const { top, bottom } = view.lineBlockAt(from);
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (top < scrollTop || bottom + 12 > scrollTop + clientHeight) {
        view.scrollDOM.scrollTop = top - clientHeight / 2;
      }
    },
  };
}
