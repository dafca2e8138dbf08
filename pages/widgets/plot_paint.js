// Draws a chart from sketches/plot.py.

const AXES = {
  time: { title: "Time (s)", at: (x) => `${Number(x.toFixed(2))} s` },
  age: { title: "Age (years)", at: (x) => `${Number(x.toFixed(1))} years` },
};
const PLOT = { left: 52, right: 14, foot: 44, title: 28, gap: 8, legend: 22, lane: 14, arrow: 9 };
const LINES = ["line", "dashes"];

function ticks(low, high, most) {
  const least = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((each) => each * power).find((each) => each >= least) ?? least;
  return range(Math.ceil(low / step), Math.floor(high / step) + 1).map((n) => Number((n * step).toPrecision(12)));
}

function figures(value, most = 12, notation = "standard") {
  return value.toLocaleString("en", { maximumSignificantDigits: most, notation }).replace("-", "−");
}

function paintMarker(sheet, shape, [x, y], r, colour) {
  if (shape === "disc") return sheet.disc([x, y], r, colour);
  if (shape === "ring") return sheet.ring([x, y], r, colour, 1.2);
  if (shape === "triangle") return sheet.line([[x - r, y + r], [x, y - r], [x + r, y + r], [x - r, y + r]], colour, 1.3);
  if (shape === "cross") {
    sheet.line([[x - r, y - r], [x + r, y + r]], colour, 1.6);
    return sheet.line([[x - r, y + r], [x + r, y - r]], colour, 1.6);
  }
  sheet.line([[x - r, y], [x, y - r], [x + r, y], [x, y + r], [x - r, y]], "#fff", 3);
  sheet.pen.fillStyle = colour;
  sheet.pen.fill();
}

// Gives the height that it took.
function paintLegend(sheet, plot) {
  const listed = plot.rows.flatMap((row) => row.series).filter((each) => each.in_legend);
  const edge = sheet.width - PLOT.right - (plot.simulated ? 70 : 0);
  let [x, y] = [PLOT.left, 14];
  if (plot.simulated) sheet.write("SIMULATED", [sheet.width - PLOT.right, y + 4], sheet.muted, "right");
  for (const { name, shape, colour, size } of new Map(listed.map((each) => [each.name, each])).values()) {
    const wide = 26 + sheet.pen.measureText(name).width;
    if (x > PLOT.left && x + wide > edge) [x, y] = [PLOT.left, y + PLOT.legend];
    if (shape === "area") sheet.line([[x + 5, y], [x + 15, y]], colour, 10);
    else if (LINES.includes(shape)) sheet.line([[x, y], [x + 20, y]], colour, size, shape === "dashes" ? [4, 5] : []);
    else paintMarker(sheet, shape, [x + 14, y], Math.min(Math.max(size, 3.5), 6), colour);
    sheet.write(name, [x + 26, y + 4], sheet.ink);
    x += wide + 16;
  }
  return listed.length || plot.simulated ? y + 10 : 0;
}

function paintBlocks(sheet, series, frame) {
  const { pen } = sheet;
  const { left, right, top, bottom, across } = frame;
  return series.x.flatMap((from, i) => {
    const [x0, x1] = [Math.max(across(from), left), Math.min(across(series.y[i]), right)];
    if (x1 < x0) return [];
    const label = series.labels[i];
    const box = [x0, top, Math.max(x1 - x0 - (label ? 1 : 0), 1.5), bottom - top];
    const [, , wide, tall] = box;
    pen.fillStyle = series.colour;
    pen.fillRect(...box);
    if (label && wide > 12 && Math.max(wide, tall) > Math.min(pen.measureText(label).width + 8, 70)) {
      const upright = tall > wide && pen.measureText(label).width > wide - 8;
      pen.save();
      pen.translate(x0 + wide / 2, top + tall / 2);
      pen.rotate(upright ? -Math.PI / 2 : 0);
      sheet.write(label, [0, 4], sheet.ink, "center", (upright ? tall : wide) - 8);
      pen.restore();
    }
    const [title, ...more] = (series.notes[i] ?? series.name).split("\n");
    return { title, text: [...more, `From ${frame.at(from)} to ${frame.at(series.y[i])}`].join("\n"), box };
  });
}

function paintCurve(sheet, series, { across, down }) {
  const { pen } = sheet;
  pen.beginPath();
  series.y.forEach((y, i) => {
    if (y !== null) pen[series.y[i - 1] == null ? "moveTo" : "lineTo"](across(series.x[i]), down(y));
  });
  if (series.base) {
    for (let i = series.x.length - 1; i >= 0; i--) pen.lineTo(across(series.x[i]), down(series.base[i]));
    pen.fillStyle = series.colour;
    return pen.fill();
  }
  pen.setLineDash(series.shape === "dashes" ? [6, 5] : []);
  [pen.strokeStyle, pen.lineWidth, pen.lineJoin, pen.lineCap] = [series.colour, series.size, "bevel", "butt"];
  pen.stroke();
  series.y.forEach((y, i) => {
    const alone = y !== null && series.y[i - 1] == null && series.y[i + 1] == null;
    if (alone) sheet.disc([across(series.x[i]), down(y)], series.size + 0.5, series.colour);
  });
}

// The points in view. One beyond the scale lies at its edge, and one with no value in the lane.
function pointsOf(series, row, frame) {
  const isLine = LINES.includes(series.shape);
  const points = [];
  series.x.forEach((x, i) => {
    const [y, along] = [series.y[i], frame.across(x)];
    if (along < frame.left - 1 || along > frame.right + 1 || (y === null && (isLine || !row.lane))) return;
    const height = y === null ? frame.top + PLOT.lane / 2 : frame.down(y);
    const beyond = height < frame.top - 1 ? -1 : height > frame.bottom + 1 ? 1 : 0;
    const edge = (beyond < 0 ? frame.top : frame.bottom) - beyond * PLOT.arrow;
    points.push({ i, beyond, at: [along, beyond ? edge : height] });
  });
  return points;
}

// Above or below its point, clear of the row's title and of other labels. Pointing tells the rest.
function paintLabel(sheet, label, [along, height], { size, colour, labels_below: below }, frame) {
  const { pen } = sheet;
  const half = pen.measureText(label).width / 2 + 5;
  const x = Math.min(Math.max(along, frame.left + half), frame.right - half);
  const free = (y) => frame.labels.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 18);
  const sides = [height - size - 21, height + size + 3];
  const y = (below ? sides.toReversed() : sides).find((y) => y > frame.top - 4 && y + 14 < frame.bottom && free(y));
  if (y === undefined) return;
  frame.labels.push({ x, y, half });
  pen.beginPath();
  pen.roundRect(x - half, y, 2 * half, 18, 4);
  pen.fillStyle = "#fff";
  pen.fill();
  sheet.write(label, [x, y + 13], colour, "center");
}

function paintPoints(sheet, series, row, frame) {
  for (const { i, at, beyond } of pointsOf(series, row, frame)) {
    paintMarker(sheet, series.shape, at, series.size, series.colour);
    const arrow = [[-3, 5], [0, PLOT.arrow], [3, 5]].map(([x, y]) => [at[0] + x, at[1] + beyond * y]);
    if (beyond) sheet.line(arrow, series.colour, 1.3);
    if (series.labels[i]) paintLabel(sheet, series.labels[i], at, series, frame);
  }
}

// Along a line, points that nearly coincide count as one.
function spotsOf(series, row, frame) {
  const apart = LINES.includes(series.shape) ? 6 : 0;
  let last = [-Infinity, 0];
  return pointsOf(series, row, frame).flatMap(({ i, at }) => {
    if (Math.hypot(at[0] - last[0], at[1] - last[1]) < apart) return [];
    last = at;
    return {
      box: square(at, apart ? 3 : series.size + 2),
      title: series.name || row.title,
      get text() {
        const value = series.y[i] === null ? "No response" : figures(series.y[i], 4) + series.unit;
        return series.notes[i] ?? `${value}, at ${frame.at(series.x[i])}`;
      },
    };
  });
}

function paintRow(sheet, row, frame, marks, bands) {
  const { pen } = sheet;
  const { left, right, top, bottom, across } = frame;
  const clipped = (paint) => {
    pen.save();
    pen.beginPath();
    pen.rect(left, top - 1, right - left, bottom - top + 2);
    pen.clip();
    paint();
    pen.restore();
  };
  sheet.write(row.title, [left, top - 7], sheet.ink, "left", right - left);
  pen.fillStyle = sheet.wash;
  clipped(() => bands.forEach(([from, to]) => pen.fillRect(across(from), top, across(to) - across(from) - 1, bottom - top)));
  if (!row.scale) {
    const spots = row.series.flatMap((each) => paintBlocks(sheet, each, frame));
    return () => spots;
  }
  const [low, high] = row.scale;
  const ceiling = top + (row.lane ? PLOT.lane + 6 : 0);
  const scaled = { ...frame, labels: [], down: (y) => bottom - ((bottom - ceiling) * (y - low)) / (high - low) };
  if (row.lane) {
    pen.fillStyle = sheet.grid;
    pen.fillRect(left, top, right - left, PLOT.lane);
    sheet.write(row.lane, [left - 6, top + 11], sheet.muted, "right");
  }
  for (const x of bands.length ? [] : marks) sheet.line([[across(x), top], [across(x), bottom]], sheet.grid, 1);
  const notation = Math.max(Math.abs(low), Math.abs(high)) < 1e5 ? "standard" : "compact";
  for (const value of ticks(Math.min(low, high), Math.max(low, high), Math.max((bottom - ceiling) / 28, 4))) {
    const y = scaled.down(value);
    sheet.line([[left, y], [right, y]], sheet.grid, 1);
    sheet.write(figures(value, 12, notation), [left - 6, y + 4], sheet.muted, "right");
  }
  for (const each of row.series) {
    if (each.base || LINES.includes(each.shape)) clipped(() => paintCurve(sheet, each, scaled));
    else paintPoints(sheet, each, row, scaled);
  }
  const told = row.series.filter((each) => !each.base && (each.name || each.notes.length));
  return () => told.toReversed().flatMap((each) => spotsOf(each, row, scaled));
}

function headroom(row) {
  return row.title ? PLOT.title : PLOT.gap;
}

function plotHeight(plot) {
  return plot.rows.reduce((sum, row) => sum + headroom(row) + row.height_px, PLOT.foot + PLOT.legend);
}

// The rows share the canvas. It gives a function that lists what can be pointed at.
function paintPlot(sheet, plot, [from, to] = plot.span) {
  sheet.pen.fillStyle = "#fff";
  sheet.pen.fillRect(0, 0, sheet.width, sheet.height);
  sheet.pen.font = sheet.pen.font.replace("12px", "13px");
  const [left, right, axis] = [PLOT.left, sheet.width - PLOT.right, AXES[plot.axis]];
  const across = (x) => left + ((right - left) * (x - from)) / (to - from);
  const marks = ticks(from, to, Math.min((right - left) / 60, 14));
  const total = (of) => plot.rows.reduce((sum, row) => sum + of(row), 0);
  let bottom = paintLegend(sheet, plot);
  const stretch = (sheet.height - bottom - PLOT.foot - total(headroom)) / total((row) => row.height_px);
  const rows = plot.rows.map((row) => {
    const top = bottom + headroom(row);
    bottom = top + row.height_px * stretch;
    return paintRow(sheet, row, { left, right, top, bottom, across, at: axis.at }, marks, plot.bands);
  });
  for (const x of marks) sheet.write(figures(x), [across(x), bottom + 18], sheet.muted, "center");
  sheet.write(axis.title, [(left + right) / 2, bottom + 36], sheet.ink, "center");
  let spots = null;
  return () => (spots ??= rows.flatMap((spotsOfRow) => spotsOfRow()));
}
