// Notes when the user acted, when the server was last heard, and when the last change was painted.
const watch = (window.stopwatch = { acted: 0, painted: 0, waiting: false, heard: 0 });
const STATE = "data-test-script-state";
const CONTENT = "[data-testid=stMain], [role=dialog], [data-testid=stPopoverBody]";

const changed = () => {
  if (watch.waiting) return;
  watch.waiting = true;
  const paint = () => Object.assign(watch, { waiting: false, painted: performance.now() });
  requestAnimationFrame(() => setTimeout(paint));
};

for (const type of ["pointerup", "keydown", "change"]) {
  const note = (event) => {
    if (watch.acted) return;
    watch.acted = event.timeStamp;
    changed();
  };
  addEventListener(type, note, { capture: true });
}

const tree = { subtree: true, childList: true, characterData: true };
new MutationObserver((changes) => {
  for (const { target, attributeName } of changes) {
    const element = target instanceof Element ? target : target.parentElement;
    if (attributeName || element?.closest(CONTENT)) changed();
  }
}).observe(document, { ...tree, attributeFilter: [STATE] });

// The drawings live in shadow roots.
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  const root = attachShadow.call(this, options);
  new MutationObserver(changed).observe(root, { ...tree, attributeFilter: ["width"] });
  return root;
};

window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (watch.heard = performance.now()));
  }
};

const LOADING = `[${STATE}]:not([${STATE}=notRunning]), [data-testid=stSkeleton],
  [data-testid=stPlotlyChart]:not(:has(.main-svg))`;

watch.settled = (needsServer) =>
  (watch.heard || !needsServer) &&
  !watch.waiting &&
  performance.now() - Math.max(watch.painted, watch.heard) > 200 &&
  !document.querySelector(LOADING);
