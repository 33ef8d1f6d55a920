// Draws the maze before Python arrives, just where Python will draw it. The link's format is that of
// mazepy/formats/link.py, and the layout that of app/editor/viewport.py; tests hold this to both.
(() => {
  const root = document.documentElement;
  const openingMazes = document.currentScript.dataset.openingMazes.split(" ");
  const LINK = /^(m1\.(\d+)x(\d+)\.(\d+)\.(\d+)\.([bt]z?d?)\.([\w-]+)((?:\/[^/]+)*))\/crc=(\w{8})$/;
  const [MAX_SIDE, MAX_PANES, MOST_THIN_CELLS, THICKEST_WALL] = [4096, 6, 50000, 4];
  const [MARGIN, TITLE_HEIGHT, LARGEST_CELL, GRID_FROM, NUMBERS_FROM] = [12, 26, 88, 7, 22];

  function checksum(text) {
    let crc = -1;
    for (let at = 0; at < text.length; at++) {
      crc ^= text.charCodeAt(at);
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return (~crc >>> 0).toString(16).padStart(8, "0");
  }

  // Returns all but the cells; or nothing for a link that is not clean, which Python will explain.
  function parse(fragment) {
    const [, body, rows, cols, start, goal, flags, data, pairs, crc] = LINK.exec(fragment) ?? [];
    if (!body || checksum(body) !== crc || rows > MAX_SIDE || cols > MAX_SIDE) return null;
    const settings = Object.fromEntries(pairs.split("/").map((pair) => pair.split("=")));
    return { rows: +rows, cols: +cols, start: +start, goal: +goal, flags, data, settings };
  }

  // Inflates no further than the stated size.
  async function inflate(bytes, length) {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    const [reader, whole] = [stream.getReader(), new Uint8Array(length)];
    for (let at = 0, part; !(part = await reader.read()).done; at += part.value.length) {
      whole.set(part.value, at);
    }
    return whole;
  }

  async function cellsOf({ rows, cols, flags, data }) {
    const bits = flags.includes("t") ? 4 : 1;
    const text = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
    let packed = Uint8Array.from(text, (char) => char.charCodeAt(0));
    if (flags.includes("z")) packed = await inflate(packed, Math.ceil((rows * cols * bits) / 8));
    return new Uint8Array(rows * cols).map(
      (_, at) => (packed[(at * bits) >> 3] >> (8 - bits - ((at * bits) & 7))) & (2 ** bits - 1),
    );
  }

  // As `rooms_of` in mazepy/rooms.py: the first room's row and column, if the maze is of rooms.
  function firstRoom({ rows, cols }, cells) {
    const isOpenOrOutside = (row, col) =>
      row < 0 || row >= rows || col < 0 || col >= cols || cells[row * cols + col];
    const fits = ([top, left]) =>
      cells.every((cell, at) => {
        const [row, col] = [Math.floor(at / cols), at % cols];
        const [down, across] = [(row + top) % 2, (col + left) % 2];
        if (!cell || !(down || across)) return true;
        const joinsRooms = [-1, 1].every((by) => isOpenOrOutside(row + by * down, col + by * across));
        return cell === 1 && down !== across && joinsRooms;
      });
    return cells.some(Boolean) && [[0, 0], [1, 1], [0, 1], [1, 0]].find(fits);
  }

  // As `plan` there: the rows of cells inside an outer wall, with a gap beside each end.
  function planOf({ rows, cols, start, goal, firstRoom: [top, left] }, cells) {
    const isInside = (row, col) => row >= 0 && row < rows && col >= 0 && col < cols;
    const isRoom = (row, col) => (row + top) % 2 === 0 && (col + left) % 2 === 0;
    const cellAt = (row, col) => (isInside(row, col) ? cells[row * cols + col] : 0);
    const lines = Array.from({ length: (rows + 1 - top) | 1 }, (_, y) =>
      new Uint8Array((cols + 1 - left) | 1).map((_, x) => cellAt(y - 1 + top, x - 1 + left)),
    );
    const facesOut = (row, col, down, across) =>
      isInside(row + down, col + across)
        ? !cellAt(row + down, col + across) && facesOut(row + down, col + across, down, across)
        : isRoom(row, col);
    const sides = [[-1, 0], [0, -1], [0, 1], [1, 0]];
    for (const [end, order] of [[start, sides], [goal, [...sides].reverse()]]) {
      const [row, col] = [Math.floor(end / cols), end % cols];
      const side = cells[end] && isRoom(row, col) && order.find((way) => facesOut(row, col, ...way));
      if (side) lines[row + 1 - top + side[0]][col + 1 - left + side[1]] = 1;
    }
    return lines;
  }

  // Python rounds a half to the even neighbour.
  const round = (value) => (Math.abs(value % 2) === 0.5 ? Math.trunc(value) : Math.round(value));

  function layOut(canvas, { rows, cols, firstRoom }, count) {
    const ratio = devicePixelRatio;
    const title = count > 1 ? round(TITLE_HEIGHT * ratio) : 0;
    let best = null;
    for (let columns = 1; columns <= count; columns++) {
      const width = Math.floor(canvas.width / columns);
      const height = Math.floor(canvas.height / Math.ceil(count / columns));
      const room = [width - 2 * MARGIN * ratio, height - title - 2 * MARGIN * ratio];
      const more = firstRoom ? 1 : 0;
      const fits = Math.min(room[0] / (cols + more), room[1] / (rows + more), LARGEST_CELL * ratio);
      if (!best || fits > best.fits) best = { fits, columns, width, height };
    }
    const { fits, columns, width, height } = best;
    const size = fits >= 3 || (fits >= 1 && fits < 1.5) ? Math.floor(fits) : fits;
    return Array.from({ length: count }, (_, pane) => ({
      size,
      left: round((pane % columns) * width + (width - cols * size) / 2),
      top: round(Math.floor(pane / columns) * height + (height + title - rows * size) / 2),
    }));
  }

  const colour = (name) => getComputedStyle(root).getPropertyValue(`--${name}`).trim();
  const channels = (name) => colour(name).match(/\w\w/g).map((pair) => parseInt(pair, 16));

  function bitmap({ rows, cols }, cells, isTerrainAlone) {
    const [wall, floor, terrain] = ["wall", "floor", "terrain"].map(channels);
    const costly = (cost) => floor.map((low, at) => low + ((terrain[at] - low) * (cost + 1)) / 10);
    const grounds = [wall, floor, ...[2, 3, 4, 5, 6, 7, 8, 9].map(costly)];
    const opaque = (rgb, cell) => [...rgb, isTerrainAlone && cell < 2 ? 0 : 255];
    const palette = new Uint8ClampedArray(grounds.flatMap(opaque));
    const [colours, image] = [new Uint32Array(palette.buffer), new ImageData(cols, rows)];
    const pixels = new Uint32Array(image.data.buffer);
    cells.forEach((cell, at) => (pixels[at] = colours[cell]));
    const canvas = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
    canvas.getContext("2d").putImageData(image, 0, 0);
    return canvas;
  }

  function drawMaze(context, { rows, cols }, image, size) {
    context.imageSmoothingEnabled = size < 3 && size !== 1;
    context.imageSmoothingQuality = size < 1 ? "high" : "low";
    context.drawImage(image, 0, 0, cols * size, rows * size);
    if (size >= GRID_FROM * devicePixelRatio) {
      const lines = [];
      for (let row = 1; row < rows; row++) lines.push(`M0 ${row * size + 0.5}H${cols * size}`);
      for (let col = 1; col < cols; col++) lines.push(`M${col * size + 0.5} 0V${rows * size}`);
      context.strokeStyle = colour("grid");
      context.stroke(new Path2D(lines.join("")));
    }
    context.strokeStyle = colour("wall");
    context.strokeRect(-0.5, -0.5, cols * size + 1, rows * size + 1);
  }

  function drawThin(context, { rows, cols, firstRoom: [top, left] }, lines, terrain, size) {
    const [floor, walls, near] = [new Path2D(), new Path2D(), [-1, 0, 1]];
    const isOpenRoom = (y, x) => y % 2 && x % 2 && lines[y]?.[x];
    let hasSolidRooms = false;
    for (const [y, line] of lines.entries()) {
      for (const [x, cell] of line.entries()) {
        if (isOpenRoom(y, x)) floor.rect(x - 1, y - 1, 2, 2);
        else if (y % 2 && x % 2) hasSolidRooms = true;
        else if (!cell && near.some((dy) => near.some((dx) => isOpenRoom(y + dy, x + dx)))) {
          walls.moveTo(x - (x % 2), y - (y % 2));
          walls.lineTo(x + (x % 2) + (y % 2 ? 0 : 0.001), y + (y % 2));
        }
      }
    }
    const width = Math.max(Math.floor(Math.min(size / 5, THICKEST_WALL * devicePixelRatio)), 1);
    const shift = ((size + width) % 2) / 2 / size;
    context.save();
    context.transform(size, 0, 0, size, (left - 0.5) * size, (top - 0.5) * size);
    context.fillStyle = colour(hasSolidRooms ? "well" : "floor");
    context.fill(floor);
    context.imageSmoothingEnabled = false;
    context.drawImage(terrain, 0.5 - left, 0.5 - top, cols, rows);
    context.translate(shift, shift);
    context.strokeStyle = colour("wall");
    Object.assign(context, { lineWidth: width / size, lineCap: "square" });
    context.stroke(walls);
    context.restore();
  }

  function drawFog(context, { rows, cols, firstRoom }, size) {
    const overhang = firstRoom ? size / 2 : 0;
    context.fillStyle = colour("fog");
    context.fillRect(-overhang, -overhang, cols * size + 2 * overhang, rows * size + 2 * overhang);
  }

  function drawEnd(context, maze, end, size) {
    const ratio = devicePixelRatio;
    const inCell = Math.max(size, 16 * ratio) * (size >= NUMBERS_FROM * ratio ? 0.36 : 0.5);
    const radius = maze.firstRoom ? Math.max(0.56 * size, 8 * ratio) : inCell;
    const x = ((maze[end] % maze.cols) + 0.5) * size;
    const y = (Math.floor(maze[end] / maze.cols) + 0.5) * size;
    const disc = new Path2D();
    disc.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: colour("floor"), fillStyle: colour(end) });
    context.lineWidth = 2.5 * ratio;
    context.stroke(disc);
    context.fill(disc);
    context.font = `700 ${(radius * 1.25).toFixed(1)}px system-ui, sans-serif`;
    Object.assign(context, { fillStyle: colour("floor"), textAlign: "center" });
    context.textBaseline = "middle";
    context.fillText(end[0].toUpperCase(), x, y + radius * 0.07);
  }

  function measure(canvas) {
    const box = canvas.getBoundingClientRect();
    const span = (low, high) => round(high * devicePixelRatio) - round(low * devicePixelRatio);
    Object.assign(canvas, { width: span(box.left, box.right), height: span(box.top, box.bottom) });
  }

  function mostFilling(canvas) {
    const covered = (fragment) => {
      const maze = parse(fragment);
      return layOut(canvas, maze, 1)[0].size ** 2 * maze.rows * maze.cols;
    };
    return openingMazes.reduce((best, other) => (covered(other) > covered(best) ? other : best));
  }

  function showView({ view, embed }) {
    const tab = document.getElementById(`tab-${view}`);
    if (tab) {
      root.dataset.view = view;
      for (const each of tab.parentElement.children) each.ariaSelected = each === tab;
    }
    root.toggleAttribute("data-embedded", embed === "1");
  }

  function paneCount({ solver = "bfs", rivals }) {
    const solvers = new Set([solver, ...(rivals?.split(".") ?? [])]);
    return root.dataset.view === "solve" ? Math.min(solvers.size, MAX_PANES) : 1;
  }

  async function draw() {
    await mazepyLanguage.markup; // which may reflow the toolbar
    const canvas = document.getElementById("board");
    measure(canvas);
    root.dataset.opening = mostFilling(canvas); // for Python to go on with
    const hidden = typeof history.state === "string" && history.state.split(" ")[0];
    const fragment = hidden || location.hash.slice(1);
    const maze = parse(fragment || root.dataset.opening);
    if (!maze) return;
    showView(maze.settings);
    measure(canvas);
    const cells = await cellsOf(maze);
    maze.firstRoom = (!fragment || maze.settings.walls === "thin") && firstRoom(maze, cells);
    const plan = maze.firstRoom && cells.length <= MOST_THIN_CELLS && planOf(maze, cells);
    const image = bitmap(maze, cells, plan);
    if (!canvas.width || "ready" in root.dataset) return;
    const context = canvas.getContext("2d");
    for (const { size, left, top } of layOut(canvas, maze, paneCount(maze.settings))) {
      context.save();
      context.translate(left, top);
      if (maze.settings.view === "play" && maze.settings.fog === "1") drawFog(context, maze, size);
      else if (plan) drawThin(context, maze, plan, image, size);
      else drawMaze(context, maze, image, size);
      for (const end of ["goal", "start"]) drawEnd(context, maze, end, size);
      context.restore();
    }
    root.dataset.drawn = "";
  }

  draw().catch(() => {}); // Python will draw it, or say what is wrong with the link
})();
