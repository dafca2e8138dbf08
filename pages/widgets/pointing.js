// Tells what the pointer or the arrow keys are on. A spot has a box, a title and a text.

const REACH_PX = 14;
const KEYS_HELP = "The left and right arrow keys read out its parts, and Shift takes larger steps.";

// The smallest spot under a point, or else the nearest within reach.
function spotAt(spots, x, y) {
  let [best, least] = [null, REACH_PX];
  for (const spot of spots) {
    const [left, top, w, h] = spot.box;
    const away = Math.hypot(Math.max(left - x, x - left - w, 0), Math.max(top - y, y - top - h, 0)) + (w * h) / 1e7;
    if (away < least) [best, least] = [spot, away];
  }
  return best;
}

// The canvas lies in a .stage. It gives a function that clears what is shown.
function pointer(canvas, spots) {
  const stage = canvas.parentElement;
  const [outline, tip] = ["pointed", "tip"].map(
    (className) => stage.querySelector(`.${className}`) ?? stage.appendChild(element("div", { className })),
  );
  let current;
  function show(spot) {
    if (spot === current) return;
    current = spot;
    outline.hidden = !spot;
    tip.replaceChildren(...(spot ? [element("b", {}, spot.title), spot.text] : []));
    if (!spot) return;
    const [x, y, w, h] = spot.box;
    outline.style = `left:${x}px;top:${y}px;width:${w}px;height:${h}px`;
    const inside = (at, room) => Math.max(Math.min(at, room), 0);
    const above = y - tip.offsetHeight - 8;
    tip.style.left = `${inside(x + (w - tip.offsetWidth) / 2, canvas.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${inside(above > 0 ? above : y + h + 8, canvas.clientHeight - tip.offsetHeight)}px`;
  }
  tip.role = "status";
  canvas.onpointermove = canvas.onpointerdown = (event) => show(spotAt(spots(), event.offsetX, event.offsetY));
  canvas.onpointerleave = (event) => {
    if (event.pointerType !== "touch") show(null);
  };
  canvas.onblur = () => show(null);
  canvas.onkeydown = (event) => {
    const [all, way] = [spots(), { ArrowRight: 1, ArrowLeft: -1 }[event.key]];
    if (event.key === "Escape") show(null);
    if (!way) return;
    event.preventDefault();
    const step = way * (event.shiftKey ? Math.ceil(all.length / 20) : 1);
    show(all[all.indexOf(current) + step] ?? all.at(way > 0 ? 0 : -1) ?? null);
  };
  return () => show(null);
}
