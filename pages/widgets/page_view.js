// The written pages of a result. The controls need no server.

function markToggles(page) {
  return [...new Map(page.marks.map((mark) => [mark.kind, mark])).values()].map((mark) => {
    const className = `${mark.warning ? "warning" : ""} ${mark.points.length === 1 ? "point" : ""}`;
    const box = element("input", { type: "checkbox", checked: true, value: mark.kind });
    return element("label", {}, box, mark.kind, element("i", { className }));
  });
}

export default function ({ data, parentElement: root }) {
  const find = (selector) => root.querySelector(selector);
  const canvas = find("canvas[role]");
  const ticked = (name) => find(`[name=${name}]`).checked;
  const pages = JSON.parse(new TextDecoder().decode(data)).map(prepare);
  const end = () => page.t[(ticked("whole") ? page.strokes : page.measured).at(-1).last];
  const replay = replayer(root, end, draw);
  let [page, signal] = [null, null];

  function draw() {
    const time = replay.sync();
    find(".top").textContent = `${signal.top} ${signal.unit}`;
    paint(canvas, page, {
      box: ticked("whole") ? page.boxes.whole : page.boxes.measured,
      replaying: time < end(),
      lifts: ticked("lifts"),
      stops: ticked("stops"),
      marks: new Set([...root.querySelectorAll(".marks :checked")].map((box) => box.value)),
      time,
      signal,
    });
  }
  function drawAll() {
    draw();
    root.querySelectorAll(".pages canvas").forEach((small, n) => {
      const { boxes, signals } = pages[n];
      paint(small, pages[n], { box: boxes.measured, signal: signals[0], time: Infinity, thumbnail: true });
    });
  }
  function colourBy(chosen) {
    signal = chosen;
    draw();
  }
  function open(chosen) {
    replay.stop();
    [page, canvas.dataset.page] = [chosen, chosen.title];
    find(".marks").replaceChildren(...markToggles(page));
    find(".whole").hidden = page.measured.length === page.strokes.length;
    find(".legend i").style.background = `linear-gradient(90deg, ${page.ramp})`;
    const used = page.used.filter(Boolean).length;
    canvas.ariaLabel = `${page.title}: ${page.strokes.length} strokes, ${used} of them measured`;
    const press = choiceButtons(find(".switch"), page.signals, (each) => [each.name], colourBy);
    press(page.signals.find((each) => each.name === signal?.name) ?? page.signals[0]);
  }

  find("figure").onchange = draw;
  const press = choiceButtons(find(".pages"), pages.length > 1 ? pages : [], (each) => [element("canvas", {}), each.title], open);
  press(pages.find((each) => each.title === canvas.dataset.page) ?? pages[0]);
  return keepDrawn(canvas, drawAll, replay);
}
