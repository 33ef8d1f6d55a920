// Picks the language, and puts the markup into it before Python arrives.
// `mazepyLanguage.markup` settles once that is done; `.messages` gives Python its catalogue, or null.
(() => {
  const root = document.documentElement;
  const json = (id) => JSON.parse(document.getElementById(id).textContent);
  const ATTRIBUTES = ["aria-label", "title", "placeholder", "label", "data-drop-hint"];
  const ENGLISH = { tag: "en", name: "English", direction: "ltr" };
  const languages = [ENGLISH, ...json("languages")];

  function wishes() {
    const asked = new URLSearchParams(location.search).get("lang");
    try {
      return [asked, localStorage.getItem("mazepy.language"), ...navigator.languages];
    } catch {
      return [asked, ...navigator.languages]; // storage is denied
    }
  }

  // A language matches in its own script only, so zh-CN gets zh-Hans and zh-TW does not.
  function kind(tag) {
    try {
      const { language, script } = new Intl.Locale(tag).maximize();
      return `${language}-${script}`;
    } catch {
      return null; // no tag at all
    }
  }

  function adopt({ tag, direction }) {
    Object.assign(root, { lang: tag, dir: direction });
  }

  function translate(words) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (node.data && !node.parentElement.closest("script, code, kbd, h1")) {
        const word = words.get(node.data.trim().replace(/\s+/g, " "));
        if (word) node.data = node.data.replace(node.data.trim(), () => word);
      }
      for (const name of ATTRIBUTES) {
        const word = words.get(node.getAttribute?.(name));
        if (word) node.setAttribute(name, word);
      }
    }
  }

  const download = (name) => mazepyFiles.download(`language-${chosen.tag}/${name}`);

  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const chosen =
    wishes()
      .map((wish) => languages.find(({ tag }) => kind(tag) === kind(wish)))
      .find(Boolean) ?? ENGLISH;
  adopt(chosen);
  if (chosen === ENGLISH) {
    globalThis.mazepyLanguage = { languages, markup: null, messages: Promise.resolve(null) };
    return;
  }

  root.dataset.translating = "";
  const markup = Promise.all([download("markup.json"), parsed])
    .then(([bytes]) => JSON.parse(new TextDecoder().decode(bytes)))
    .then((words) => translate(new Map(Object.entries(words))))
    .catch(() => {
      adopt(ENGLISH); // offline, and never fetched
      root.dataset.untranslated = chosen.name;
    })
    .finally(() => delete root.dataset.translating);
  const messages = Promise.all([download("messages.mo"), markup])
    .then(([bytes]) => bytes)
    .catch(() => null);
  globalThis.mazepyLanguage = { languages, markup, messages };
})();
