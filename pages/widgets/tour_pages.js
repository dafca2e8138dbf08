// Pages side by side on one clock, large and with no units.

function around(boxes) {
  const most = (pick, side) => pick(...boxes.map((box) => box[side]));
  return { left: most(Math.min, "left"), right: most(Math.max, "right"), bottom: most(Math.min, "bottom"), top: most(Math.max, "top") };
}

function within(page, { left, right, bottom, top }) {
  const inside = (x, y) => left <= x && x <= right && bottom <= y && y <= top;
  return {
    ...page,
    lines: [],
    strokes: page.strokes.filter(({ last }) => inside(page.x[last], page.y[last])),
    stops: page.stops.filter(([x, y]) => inside(x, y)),
  };
}

function panel({ title, share, close_up: closeUp }, page) {
  const canvas = element("canvas", { role: "img", ariaLabel: title });
  const clock = element("span", { className: "clock", hidden: Boolean(closeUp) });
  const tag = element("span", { className: "tag" }, page.simulated && !closeUp ? "Simulated" : "");
  const whole = element("div", {}, element("p", {}, element("b", {}, title), tag, clock), canvas);
  whole.style.setProperty("--share", share);
  return { page: closeUp ? within(page, closeUp) : page, closeUp, canvas, clock, whole };
}

// A slider that kept the focus would take a clicker's Page Down for itself.
function letSliderGo() {
  const active = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
  if (active?.matches("[type=range], [role=slider]")) active.blur();
}

export default function ({ data, parentElement: root }) {
  const given = JSON.parse(new TextDecoder().decode(data));
  const pages = given.pages.map(prepare);
  const panels = given.panels.map((each) => panel(each, pages[each.page]));
  const box = around([...pages.map((page) => page.boxes.whole), ...(given.frame ? [given.frame] : [])]);
  const end = () => Math.max(...pages.map((page) => page.t.at(-1)));
  const replay = replayer(root, end, draw);

  function draw() {
    const time = replay.sync();
    const thickness = parseFloat(getComputedStyle(panels[0].canvas).fontSize) / 6;
    for (const { page, closeUp, canvas, clock } of panels) {
      const replaying = time < page.t.at(-1);
      clock.textContent = replaying ? `${Math.floor(time)} s` : `Done in ${Math.round(page.t.at(-1))} s`;
      clock.classList.toggle("finished", !replaying);
      paint(canvas, page, { box: closeUp ?? box, signal: page.signals[0], stops: true, bare: true, thickness, replaying: replaying && !closeUp, time });
    }
  }

  root.querySelector(".panels").replaceChildren(...panels.map((each) => each.whole));
  root.querySelector(".legend i").style.background = `linear-gradient(90deg, ${pages[0].ramp})`;
  root.querySelector("[name=pace]").value = given.pace;
  draw();
  if (given.playing && !matchMedia("(prefers-reduced-motion)").matches) root.querySelector(".play").click();

  const stop = keepDrawn(panels[0].canvas, draw, replay);
  const released = () => setTimeout(letSliderGo);
  addEventListener("pointerup", released, true);
  return () => {
    removeEventListener("pointerup", released, true);
    stop();
  };
}
