// The scan path and the heat map, from sketches/session_gaze.py.

const MOST_NUMBERED = 60;
const TRAIL = 8;
const HEAT_CELL_PX = 3;

// Left, top, width and height of the gaze and its areas, without the few strays.
function gazeBox(gaze, scene) {
  const ends = (values, axis) => {
    const sorted = values.slice(scene.first, scene.stop).sort((a, b) => a - b);
    const strays = Math.floor(sorted.length * 0.05);
    const [low, high] = [sorted[strays], sorted.at(-1 - strays)];
    const near = sorted.filter((each) => Math.abs(each - (low + high) / 2) <= 0.8 * (high - low));
    const all = [...near, ...scene.areas.flatMap(({ box }) => [box[axis], box[axis] + box[axis + 2]])];
    return all.length ? [Math.min(...all), Math.max(...all)] : [0, 1000];
  };
  const [[left, right], [top, bottom]] = [ends(gaze.x, 0), ends(gaze.y, 1)];
  const margin = 0.05 * Math.max(right - left, bottom - top, 200);
  return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
}

// Draws what lies under the gaze, and gives the way from its units to the canvas.
function paintStimulus(sheet, gaze, scene, view) {
  const { pen, width, height } = sheet;
  const [left, top, across, down] = gaze.screen && !view.zoom ? [0, 0, ...gaze.screen] : gazeBox(gaze, scene);
  const scale = Math.min(width / across, height / down);
  const place = (x, y) => [
    width / 2 + (x - left - across / 2) * scale,
    height / 2 + (y - top - down / 2) * scale,
  ];
  const rectangle = ([x, y, w, h]) => [...place(x, y), w * scale, h * scale];
  if (gaze.screen) {
    const screen = rectangle([0, 0, ...gaze.screen]);
    pen.fillStyle = sheet.grid;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "#fff";
    pen.fillRect(...screen);
    pen.globalAlpha = 0.7;
    pen.imageSmoothingQuality = "high";
    if (view.picture?.naturalWidth) pen.drawImage(view.picture, ...screen);
    pen.globalAlpha = 1;
  }
  return { place, rectangle, blur: 0.014 * Math.max(across, down) * scale };
}

function paintAreas(sheet, areas, few) {
  const { pen } = sheet;
  const labelled = new Map();
  pen.setLineDash([]);
  for (const { title, box } of areas) {
    pen.globalAlpha = few ? 1 : 0.3;
    [pen.strokeStyle, pen.lineWidth] = [sheet.blue, 1];
    pen.strokeRect(...box);
    pen.globalAlpha = 1;
    const corner = String(box.slice(0, 2).map(Math.round));
    const row = labelled.get(corner) ?? 0;
    labelled.set(corner, row + 1);
    const y = box[1] > 16 && !row ? box[1] - 4 : box[1] + 13 * Math.max(row, 1);
    if (few) sheet.write(title, [box[0] + 2, y], sheet.blue, "left", Math.max(box[2], 70));
  }
}

function paintHeat(sheet, fixations, blur, colours) {
  const [across, down] = [sheet.width, sheet.height].map((px) => Math.ceil(px / HEAT_CELL_PX));
  const looked = new Float32Array(across * down);
  for (const { at, seconds } of fixations) {
    const [x, y] = at.map((px) => Math.floor(px / HEAT_CELL_PX));
    if (x >= 0 && x < across && y >= 0 && y < down) looked[y * across + x] += seconds;
  }
  const sigma = blur / HEAT_CELL_PX;
  const reach = Math.ceil(3 * sigma);
  const bell = range(-reach, reach + 1).map((cells) => Math.exp(-((cells / sigma) ** 2) / 2));
  const heat = new Float32Array(looked.length);
  looked.forEach((seconds, cell) => {
    if (!seconds) return;
    const [x, y] = [cell % across, Math.floor(cell / across)];
    for (let v = Math.max(y - reach, 0); v <= Math.min(y + reach, down - 1); v++) {
      for (let u = Math.max(x - reach, 0); u <= Math.min(x + reach, across - 1); u++) {
        heat[v * across + u] += seconds * bell[v - y + reach] * bell[u - x + reach];
      }
    }
  });
  const most = heat.reduce((a, b) => Math.max(a, b), 1e-9);
  const image = new ImageData(across, down);
  heat.forEach((seconds, cell) => {
    const share = seconds / most;
    image.data.set(colours[100 - Math.round(100 * share)], 4 * cell);
    image.data[4 * cell + 3] = 190 * Math.min(Math.sqrt(share) * 1.3, 12 * share, 1);
  });
  const small = element("canvas", { width: across, height: down });
  small.getContext("2d").putImageData(image, 0, 0);
  sheet.pen.globalCompositeOperation = "multiply";
  sheet.pen.drawImage(small, 0, 0, across * HEAT_CELL_PX, down * HEAT_CELL_PX);
  sheet.pen.globalCompositeOperation = "source-over";
}

// An arrow that arches over the line of text, so that it does not hide among the forward steps.
function paintRegression(sheet, [x0, y0], [x1, y1]) {
  const bend = [(x0 + x1) / 2, Math.min(y0, y1) - Math.min(10 + Math.abs(x1 - x0) / 5, 26)];
  const curve = range(0, 13).map((step) => {
    const t = step / 12;
    const along = (a, b, c) => (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t ** 2 * c;
    return [along(x0, bend[0], x1), along(y0, bend[1], y1)];
  });
  const angle = Math.atan2(bend[1] - y1, bend[0] - x1);
  const barb = (turn) => [x1 + 5 * Math.cos(angle + turn), y1 + 5 * Math.sin(angle + turn)];
  sheet.line(curve, sheet.orange, 1.4);
  sheet.line([barb(-0.5), [x1, y1], barb(0.5)], sheet.orange, 1.4);
}

function paintPath(sheet, fixations, view) {
  const { pen } = sheet;
  const count = fixations.length;
  const faint = (n) => (view.replaying && n < count - TRAIL ? 0.3 : 1) * Math.min(1, 0.3 + 400 / view.count);
  const regression = (each) => view.regressions && each.regression;
  fixations.slice(1).forEach((each, n) => {
    pen.globalAlpha = Math.min(0.65, 0.05 + 70 / view.count) * faint(n + 1);
    if (!regression(each)) sheet.line([fixations[n].at, each.at], each.colour, 1);
  });
  fixations.forEach((each, n) => {
    pen.globalAlpha = (view.count <= MOST_NUMBERED ? 0.85 : 0.55) * faint(n);
    sheet.disc(each.at, each.radius, each.colour);
  });
  fixations.slice(1).forEach((each, n) => {
    pen.globalAlpha = faint(n + 1);
    if (regression(each)) paintRegression(sheet, fixations[n].at, each.at);
  });
  pen.globalAlpha = 1;
  if (view.replaying && count) sheet.ring(fixations.at(-1).at, fixations.at(-1).radius + 2, sheet.ink, 2);

  const numbered = [];
  const wanted = view.count <= MOST_NUMBERED ? fixations : [];
  for (const { at, number, level } of wanted) {
    if (numbered.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < 14)) continue;
    numbered.push(at);
    sheet.write(String(number), [at[0], at[1] + 4], level < 55 ? "#fff" : sheet.ink, "center");
  }
  if (wanted.length || !count) return;
  const ends = { Start: fixations[0], ...(view.replaying ? {} : { End: fixations.at(-1) }) };
  for (const [text, { at, radius }] of Object.entries(ends)) {
    const label = [Math.min(Math.max(at[0], 18), sheet.width - 18), Math.max(at[1] - radius - 5, 12)];
    sheet.ring(at, radius, sheet.ink);
    [pen.strokeStyle, pen.lineWidth, pen.textAlign] = ["#fff", 4, "center"];
    pen.strokeText(text, ...label);
    sheet.write(text, label, sheet.ink, "center");
  }
}

// Gives what can be pointed at: the areas, or else the fixations.
function paintGaze(sheet, gaze, scene, view) {
  const { place, rectangle, blur } = paintStimulus(sheet, gaze, scene, view);
  const [now, count] = [scene.start + view.time, scene.stop - scene.first];
  const size = count <= MOST_NUMBERED ? 18 : Math.max(18 * (MOST_NUMBERED / count) ** 0.45, 3);
  const regressions = new Set(gaze.regressions);
  const fixations = range(scene.first, scene.stop)
    .filter((i) => gaze.start[i] <= now)
    .map((i, n) => {
      const [seconds, level] = [Math.min(gaze.seconds[i], now - gaze.start[i]), Math.round((100 * n) / count)];
      const radius = size * Math.sqrt(Math.min(seconds, 2));
      return {
        at: place(gaze.x[i], gaze.y[i]),
        radius: Math.max(radius, count <= MOST_NUMBERED ? 6 : 1),
        colour: `rgb(${view.colours[level]})`,
        regression: regressions.has(i),
        after: Math.max(gaze.start[i] - scene.start, 0),
        number: n + 1,
        seconds,
        level,
      };
    });
  const replaying = now < scene.end;
  const areas = (view.areas ? scene.areas : [])
    .filter(({ start, end }) => !replaying || (start <= now && now <= end))
    .map(({ name, text, box }) => ({ title: name, text, box: rectangle(box) }));

  if (view.heat) paintHeat(sheet, fixations, blur, view.colours);
  paintAreas(sheet, areas, scene.areas.length <= 12);
  if (!view.heat) paintPath(sheet, fixations, { ...view, replaying, count });
  if (count <= 0) sheet.write("No fixations in this time", [sheet.width / 2, sheet.height / 2], sheet.ink, "center");
  if (areas.length) return areas;
  return fixations.map(({ at, radius, number, seconds, after }) => ({
    title: `Fixation ${number}`,
    text: `${Math.round(1000 * seconds)} ms, at ${after.toFixed(1)} s`,
    box: square(at, radius + 1),
  }));
}
