// Picks the theme before the first paint, in the page and in the manual.
(() => {
  let theme = null;
  try {
    theme = localStorage.getItem("mazepy.theme");
  } catch {
    // Storage is denied: follow the system.
  }
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = theme ?? (systemIsDark ? "dark" : "light");
})();
