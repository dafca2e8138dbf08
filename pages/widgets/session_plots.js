// The scores and the trials, from sketches/session.py.

const MOST_PANELS = 32;
// For each outcome: its sign in the legend, its colour and its marker.
const GLYPHS = [["●", "blue", "disc"], ["✕", "orange", "cross"], ["△", "orange", "triangle"], ["○", "muted", "ring"]];

function scoreTables({ domains }) {
  const row = ({ title, value, share }) => {
    const track = element("div", { className: "track" }, element("i", { style: `width:${100 * share}%` }));
    const name = element("th", { scope: "row", title }, title);
    return element("tr", {}, name, element("td", {}, track), element("td", {}, value));
  };
  const tables = domains.map(([domain, bars]) =>
    element("table", {}, element("caption", { hidden: !domain && domains.length < 2 }, domain || "Other activities"), ...bars.map(row)),
  );
  const lines = domains.reduce((sum, [, bars]) => sum + bars.length + 1, 0);
  return element("div", { className: lines > 14 ? "many" : "" }, ...tables);
}

// A panel an activity, all on one scale. Trials with no response lie in a lane at the top.
function paintTrials(sheet, activities, outcomes, headroom) {
  const times = activities.flatMap((each) => each.seconds).filter((each) => each !== null);
  const slowest = Math.max(1.2 * (times.sort((a, b) => a - b)[Math.floor(0.99 * times.length)] ?? 1), 0.1);
  const count = activities.length;
  const columns = count > 12 ? 4 : count > 3 ? 2 : 1;
  const [across, down] = [(sheet.width - 8) / columns, (sheet.height - 4 - headroom) / Math.ceil(count / columns)];
  const roomy = down > 70;
  return activities.flatMap((activity, n) => {
    const [x, y] = [4 + (n % columns) * across, headroom + Math.floor(n / columns) * down];
    const [left, right] = [x + (roomy ? 38 : 6), x + across - 8];
    const [lane, bottom] = [y + (roomy ? 27 : 20), y + down - (count === 1 ? 22 : 6)];
    const top = lane + (roomy ? 9 : 4);
    const height = (seconds) => bottom - (bottom - top) * Math.min(Math.max(seconds / slowest, 0), 1);
    const along = (number) => left + ((right - left) * (number - 0.5)) / activity.count;
    const r = Math.min(Math.max((right - left) / activity.count / 2, 1.8), roomy ? 3.5 : 2.2);

    const note = across > 280 ? activity.summary : "";
    sheet.write(note, [right, y + 15], sheet.muted, "right");
    sheet.write(activity.title, [x + 6, y + 15], sheet.ink, "left", across - 24 - sheet.pen.measureText(note).width);
    sheet.pen.fillStyle = sheet.wash;
    sheet.pen.fillRect(left, lane - r - 2, right - left, 2 * r + 4);
    if (roomy) sheet.write(times.length ? "none" : "", [left - 5, lane + 3], sheet.muted, "right");
    for (const seconds of roomy && times.length ? ticks(0, slowest, Math.max((bottom - top) / 45, 2.5)) : [0]) {
      sheet.line([[left, height(seconds)], [right, height(seconds)]], sheet.grid, 1);
      if (roomy && times.length) sheet.write(`${seconds} s`, [left - 5, height(seconds) + 4], sheet.muted, "right");
    }
    for (const number of count === 1 ? ticks(1, Math.max(activity.count, 9), 8) : []) {
      sheet.write(String(number), [along(number), bottom + 16], sheet.muted, "center");
    }
    return activity.number.map((number, i) => {
      const [seconds, outcome] = [activity.seconds[i], activity.outcome[i]];
      const unanswered = times.length ? lane : (top + bottom) / 2;
      const at = [along(number), seconds === null ? unanswered : height(seconds)];
      const [, colour, shape] = GLYPHS[outcome];
      paintMarker(sheet, shape, at, r, sheet[colour]);
      const when = seconds === null ? (times.length ? ", with no response" : "") : `, after ${seconds} s`;
      return { title: `${activity.title}, trial ${number}`, text: outcomes[outcome] + when, box: square(at, r + 2) };
    });
  });
}
