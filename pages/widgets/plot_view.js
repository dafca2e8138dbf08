// A chart with its zoom. The controls need no server.

const LEAST_DRAG_PX = 8;
const SHORTEST_S = 0.2;

export default function ({ data, parentElement: root }) {
  const find = (selector) => root.querySelector(selector);
  const [canvas, slider, dragged] = [find("canvas"), find("input"), find(".dragged")];
  const plot = JSON.parse(new TextDecoder().decode(data));
  const [first, whole] = [plot.span[0], plot.span[1] - plot.span[0]];
  let [from, length, spots, pressed] = [first, whole, () => [], null];
  const unpoint = pointer(canvas, () => spots());

  function draw() {
    unpoint();
    [slider.hidden, find(".hint").hidden] = [length === whole, length < whole];
    find(".further").ariaDisabled = length === whole;
    if (canvas.clientWidth) spots = paintPlot(surface(canvas), plot, [from, from + length]);
  }
  function zoom(middle, wanted) {
    length = Math.min(Math.max(wanted, SHORTEST_S), whole);
    from = Math.min(Math.max(middle - length / 2, first), first + whole - length);
    slider.value = (from - first) / (whole - length || 1);
    draw();
  }
  const timeAt = (x) => from + (length * (x - PLOT.left)) / (canvas.clientWidth - PLOT.left - PLOT.right);

  find(".closer").onclick = () => zoom(from + length / 2, length / 2);
  find(".further").onclick = () => zoom(from + length / 2, length * 2);
  slider.oninput = () => zoom(first + length / 2 + slider.value * (whole - length), length);
  const download = `neurodx-chart${plot.simulated ? "-simulated" : ""}.png`;
  find(".keep").onclick = () => element("a", { href: canvas.toDataURL(), download }).click();
  find(".zoom").hidden = plot.axis !== "time";
  Object.assign(find(".stage"), {
    ondblclick: () => zoom(first, whole),
    onpointerdown(event) {
      if (plot.axis !== "time" || event.button) return;
      pressed = event.offsetX;
      canvas.setPointerCapture(event.pointerId);
    },
    onpointermove({ offsetX }) {
      dragged.hidden = pressed === null || Math.abs(offsetX - pressed) < LEAST_DRAG_PX;
      if (!dragged.hidden) dragged.style = `left:${Math.min(pressed, offsetX)}px;width:${Math.abs(offsetX - pressed)}px`;
    },
    onpointerup({ offsetX }) {
      const [one, other] = [pressed, offsetX].map(timeAt);
      if (!dragged.hidden) zoom((one + other) / 2, Math.abs(other - one));
    },
    onlostpointercapture: () => ([pressed, dragged.hidden] = [null, true]),
  });

  canvas.style.height = `${plotHeight(plot)}px`;
  canvas.ariaLabel = `${plot.title}. ${KEYS_HELP}`;
  return keepDrawn(canvas, draw);
}
