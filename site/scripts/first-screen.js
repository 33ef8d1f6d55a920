// Draws the maze before Python arrives, just where Python will draw it. The link's format is that of
// mazepy/formats/link.py, and the layout that of mazepy/drawing/pane.py; tests hold this to both.
(() => {
  const root = document.documentElement;
  const openingMazes = document.currentScript.dataset.openingMazes.split(" ");
  const LINK = /^(m([12])\.(\d+)x(\d+)\.(\d+)\.(\d+)\.([a-z]+)\.([\w-]+)((?:\/[^/]+)*))\/crc=(\w{8})$/;
  const [MAX_SIDE, MAX_PANES, MOST_ROOMS, THICKEST_WALL, WALL_ROUNDING] = [4096, 6, 15000, 4, 0.6];
  const [MARGIN, TITLE_HEIGHT, LARGEST_CELL, GRID_FROM, NUMBERS_FROM] = [12, 26, 88, 7, 22];

  // The tilings of mazepy/rooms/tilings/. A room's sides are lists of points, clockwise from side 0.
  // For a tiling that is not here, a plain box stands in until Python arrives.
  const polygon = (corners) => corners.map((corner, k) => [corner, corners[(k + 1) % corners.length]]);
  const [HEX_HALF_SIDE, TRIANGLE_HALF_SIDE, FINEST_TURN] = [1 / Math.sqrt(12), 0.75, 0.05];
  const TRIANGLE_HEIGHT = TRIANGLE_HALF_SIDE * Math.sqrt(3);
  const roomsIn = (ring) => [1, 6][ring] ?? 12 << (32 - Math.clz32(Math.floor(ring / 3)));
  const TILINGS = {
    square: (rows, cols) => ({
      extent: [cols, rows],
      sides: (y, x) => polygon([[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]),
    }),
    hex: (rows, cols) => ({
      extent: [cols + (rows > 1) / 2, (3 * rows + 1) * HEX_HALF_SIDE],
      sides(row, col) {
        const placed = ([x, y]) => [col + ((row % 2) + x) / 2, (3 * row + y) * HEX_HALF_SIDE];
        return polygon([[1, 0], [2, 1], [2, 3], [1, 4], [0, 3], [0, 1]].map(placed));
      },
    }),
    triangle: (rows, cols) => ({
      extent: [(cols + 1) * TRIANGLE_HALF_SIDE, rows * TRIANGLE_HEIGHT],
      sides(row, col) {
        const corners = (row + col) % 2 ? [[0, 0], [2, 0], [1, 1]] : [[1, 0], [2, 1], [0, 1]];
        const placed = ([x, y]) => [(col + x) * TRIANGLE_HALF_SIDE, (row + y) * TRIANGLE_HEIGHT];
        return polygon(corners.map(placed));
      },
    }),
    round(rings) {
      const point = (radius, turns) => {
        const angle = (turns % 1) * 2 * Math.PI;
        return [rings + radius * Math.sin(angle), rings - radius * Math.cos(angle)];
      };
      const arc = (radius, number) => {
        const count = roomsIn(radius);
        const steps = 1 + Math.ceil((2 * Math.PI) / count / FINEST_TURN);
        const along = (_, n) => point(radius, (number + n / steps) / count);
        return Array.from({ length: steps + 1 }, along);
      };
      return {
        extent: [2 * rings, 2 * rings],
        length: roomsIn,
        centre: (ring, number) => point(ring && ring + 0.5, (number + 0.5) / roomsIn(ring)),
        sides(ring, number) {
          const length = roomsIn(ring + 1) / roomsIn(ring);
          const outer = Array.from({ length }, (_, n) => arc(ring + 1, number * length + n));
          if (!ring) return outer;
          const inner = arc(ring, number).reverse();
          return [...outer, [outer.at(-1).at(-1), inner[0]], inner, [inner.at(-1), outer[0][0]]];
        },
      };
    },
  };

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
    const [, body, version, rows, cols, start, goal, flags, data, pairs, crc] =
      LINK.exec(fragment) ?? [];
    if (!body || checksum(body) !== crc || rows > MAX_SIDE || cols > MAX_SIDE) return null;
    const settings = Object.fromEntries(pairs.split("/").map((pair) => pair.split("=")));
    const isBlocks = version === "1";
    const tiling = TILINGS[isBlocks ? "square" : flags]?.(+rows, +cols) ?? { extent: [+cols, +rows] };
    const numbers = { rows: +rows, cols: +cols, start: +start, goal: +goal };
    return { ...numbers, flags, data, settings, isBlocks, tiling };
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

  // Of rooms, it returns the cells and then the doors.
  async function cellsOf({ rows, cols, flags, data, isBlocks }) {
    const bits = flags.includes("t") ? 4 : 1;
    const text = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
    let packed = Uint8Array.from(text, (char) => char.charCodeAt(0));
    if (!isBlocks) return inflate(packed, 2 * rows * cols);
    if (flags.includes("z")) packed = await inflate(packed, Math.ceil((rows * cols * bits) / 8));
    return new Uint8Array(rows * cols).map(
      (_, at) => (packed[(at * bits) >> 3] >> (8 - bits - ((at * bits) & 7))) & (2 ** bits - 1),
    );
  }

  const mean = (points) =>
    [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

  function centreOf({ cols, tiling }, place) {
    const room = [Math.floor(place / cols), place % cols];
    return tiling.centre?.(...room) ?? mean(tiling.sides(...room).map((side) => side[0]));
  }

  // Returns the floor and the walls. A side that two rooms share is known by its middle.
  function roomPaths({ rows, cols, start, goal, flags, tiling }, cells) {
    const sidesOf = (place) => tiling.sides(Math.floor(place / cols), place % cols);
    const middle = (side) => mean([side[0], side.at(-1)]);
    const trace = (path, points) =>
      points.forEach((point, n) => (n ? path.lineTo(...point) : path.moveTo(...point)));
    const [floor, walls, found] = [new Path2D(), new Path2D(), new Map()];
    let isShaped = false;
    for (let place = 0; place < rows * cols; place++) {
      if (!cells[place]) {
        isShaped ||= place % cols < (tiling.length?.(Math.floor(place / cols)) ?? cols);
        continue;
      }
      const [sides, doors] = [sidesOf(place), cells[rows * cols + place]];
      trace(floor, sides.flat());
      for (const [k, side] of sides.entries()) {
        const key = `${middle(side)}`;
        if (found.has(key)) found.get(key).isOuter = false;
        else found.set(key, { side, isOpen: (doors >> k) & 1, isOuter: true });
      }
    }
    // An end has a gap in its outermost side. An arc may be two sides. A mouse's maze has no gap.
    const isMiddle = (at, count) => Math.abs(2 * at + 1 - count) <= 1;
    const hasMiddleGoal = isMiddle(Math.floor(goal / cols), rows) && isMiddle(goal % cols, cols);
    const isForAMouse = flags === "square" && start === (rows - 1) * cols && hasMiddleGoal;
    const [x, y] = tiling.extent.map((length) => length / 2);
    const away = ({ side }) => Math.hypot(middle(side)[0] - x, middle(side)[1] - y);
    for (const end of isForAMouse ? [] : [start, goal]) {
      const outer = sidesOf(end).map((side) => found.get(`${middle(side)}`)).filter((each) => each.isOuter);
      const farthest = outer.filter((each) => away(each) > Math.max(...outer.map(away)) - 1e-6);
      farthest.forEach((each, n) => (each.isOpen = !n || each.side.length > 2));
    }
    for (const { side, isOpen } of found.values()) if (!isOpen) trace(walls, side);
    return { floor, walls, isShaped };
  }

  // Python rounds a half to the even neighbour.
  const round = (value) => (Math.abs(value % 2) === 0.5 ? Math.trunc(value) : Math.round(value));

  function layOut(canvas, { tiling }, count) {
    const [across, down] = tiling.extent;
    const ratio = devicePixelRatio;
    const title = count > 1 ? round(TITLE_HEIGHT * ratio) : 0;
    let best = null;
    for (let columns = 1; columns <= count; columns++) {
      const width = Math.floor(canvas.width / columns);
      const height = Math.floor(canvas.height / Math.ceil(count / columns));
      const room = [width - 2 * MARGIN * ratio, height - title - 2 * MARGIN * ratio];
      const fits = Math.min(room[0] / across, room[1] / down, LARGEST_CELL * ratio);
      if (!best || fits > best.fits) best = { fits, columns, width, height };
    }
    const { fits, columns, width, height } = best;
    const size = fits >= 3 || (fits >= 1 && fits < 1.5) ? Math.floor(fits) : fits;
    return Array.from({ length: count }, (_, pane) => ({
      size,
      left: round((pane % columns) * width + (width - across * size) / 2),
      top: round(Math.floor(pane / columns) * height + (height + title - down * size) / 2),
    }));
  }

  const colour = (name) => getComputedStyle(root).getPropertyValue(`--${name}`).trim();
  const channels = (name) => colour(name).match(/\w\w/g).map((pair) => parseInt(pair, 16));

  function bitmap({ rows, cols }, cells) {
    const [wall, floor, terrain] = ["wall", "floor", "terrain"].map(channels);
    const costly = (cost) => floor.map((low, at) => low + ((terrain[at] - low) * (cost + 1)) / 10);
    const grounds = [wall, floor, ...[2, 3, 4, 5, 6, 7, 8, 9].map(costly)];
    const palette = new Uint8ClampedArray(grounds.flatMap((rgb) => [...rgb, 255]));
    const [colours, image] = [new Uint32Array(palette.buffer), new ImageData(cols, rows)];
    const pixels = new Uint32Array(image.data.buffer);
    cells.forEach((cell, at) => (pixels[at] = colours[cell]));
    const canvas = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
    canvas.getContext("2d").putImageData(image, 0, 0);
    return canvas;
  }

  function drawBlocks(context, { rows, cols }, image, size) {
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

  function drawRooms(context, { flags }, { floor, walls, isShaped }, size) {
    const wanted = Math.min(size / 10 + WALL_ROUNDING, THICKEST_WALL * devicePixelRatio);
    const width = Math.max(Math.floor(wanted), 1);
    context.save();
    context.scale(size, size);
    context.fillStyle = colour(isShaped ? "well" : "floor");
    context.fill(floor);
    context.translate((width % 2) / 2 / size, (width % 2) / 2 / size);
    context.strokeStyle = colour("wall");
    context.lineCap = flags === "square" ? "square" : "round";
    context.lineWidth = Math.min(width / size, 0.4);
    context.stroke(walls);
    context.restore();
  }

  // Covers the maze's place in one colour: as fog, or because it cannot be drawn yet.
  function drawCover(context, { flags, tiling }, size, name) {
    const [width, height] = tiling.extent.map((length) => length * size);
    const cover = new Path2D();
    if (flags === "round") cover.arc(width / 2, height / 2, width / 2, 0, 2 * Math.PI);
    else cover.rect(0, 0, width, height);
    context.fillStyle = colour(name);
    context.fill(cover);
  }

  function drawEnd(context, maze, end, size) {
    const ratio = devicePixelRatio;
    const inCell = Math.max(size, 16 * ratio) * (size >= NUMBERS_FROM * ratio ? 0.36 : 0.5);
    const radius = maze.isBlocks ? inCell : Math.max(0.28 * size, 8 * ratio);
    const [x, y] = centreOf(maze, maze[end]).map((at) => at * size);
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
    const canDraw = maze.isBlocks || (maze.tiling.sides && maze.rows * maze.cols <= MOST_ROOMS);
    const picture = canDraw && (maze.isBlocks ? bitmap : roomPaths)(maze, await cellsOf(maze));
    const isInFog = maze.settings.view === "play" && maze.settings.fog === "1";
    if (!canvas.width || "ready" in root.dataset) return;
    const context = canvas.getContext("2d");
    for (const { size, left, top } of layOut(canvas, maze, paneCount(maze.settings))) {
      context.save();
      context.translate(left, top);
      if (isInFog || !picture) drawCover(context, maze, size, isInFog ? "fog" : "well");
      else (maze.isBlocks ? drawBlocks : drawRooms)(context, maze, picture, size);
      if (maze.tiling.sides) for (const end of ["goal", "start"]) drawEnd(context, maze, end, size);
      context.restore();
    }
    if (picture) root.dataset.drawn = "";
  }

  draw().catch(() => {}); // Python will draw it, or say what is wrong with the link
})();
