"""The words with which files name a role or a size, in the languages of most public files."""

_IN_ENGLISH = {
    "wall": "wall block blocked obstacle barrier",
    "floor": "open path floor empty free space passage road",
    "start": "start entrance entry enter source begin",
    "goal": "goal end finish exit target destination",
}
_IN_OTHERS = {
    "wall": "pared paredes muro obstaculo parede mur wand mauer стена 墙壁",
    "floor": "camino libre caminho livre chemin vide weg frei путь 通路",
    "start": "entrada inicio início entrée entree départ depart eingang ingresso вход 起点 入口",
    "goal": "salida meta fin fim saída saida sortie arrivée ziel ausgang uscita выход 终点 出口",
}
NAMES = {role: f"{_IN_ENGLISH[role]} {_IN_OTHERS[role]}".split() for role in _IN_ENGLISH}
ROLE_OF = {name: role for role in NAMES for name in NAMES[role]}

ROWS = ("rows", "filas", "linhas", "lignes", "zeilen")
COLUMNS = ("cols", "columns", "columnas", "colunas", "colonnes", "spalten")
HEIGHT = ("height", "alto", "altura", "hauteur", "höhe")
WIDTH = ("width", "ancho", "largura", "largeur", "breite")

_OF_CONSTANTS = ("cell", "tile", "char", "symbol", "maze")


def role_named(word: str) -> str | None:
    """Return the role that a word names, or its plural, or a constant such as `WALL_CHAR`."""
    name = "_".join(part for part in word.lower().split("_") if part not in _OF_CONSTANTS)
    return ROLE_OF.get(name, ROLE_OF.get(name.removesuffix("s")))
