// What every drawing shares. drawing.py puts this before a component's own scripts.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function range(first, stop) {
  return Array.from({ length: Math.max(stop - first, 0) }, (_, n) => first + n);
}

function square([x, y], half) {
  return [x - half, y - half, 2 * half, 2 * half];
}

// Red, green and blue for the levels 0 to 100.
function colourScale(ramp) {
  const stops = ramp.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  return Array.from({ length: 101 }, (_, level) => {
    const at = (level / 100) * (stops.length - 1);
    const below = Math.min(Math.floor(at), stops.length - 2);
    return stops[below].map((c, i) => c + (stops[below + 1][i] - c) * (at - below));
  });
}

// Clears a canvas, and gives what is needed to draw on it in CSS pixels.
function surface(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const [ink, muted, grid, wash, orange, blue] = ["ink", "muted", "line", "wash", "orange", "blue"].map(
    (name) => style.getPropertyValue(`--${name}`),
  );
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  pen.font = `12px ${style.fontFamily}`;

  const line = (points, colour, thickness, dashes = []) => {
    pen.beginPath();
    points.forEach((point) => pen.lineTo(...point));
    pen.setLineDash(dashes);
    [pen.strokeStyle, pen.lineWidth] = [colour, thickness];
    pen.stroke();
  };
  const ring = ([x, y], radius, colour, thickness = 1.5) => {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.setLineDash([]);
    [pen.strokeStyle, pen.lineWidth] = [colour, thickness];
    pen.stroke();
  };
  const disc = ([x, y], radius, colour) => {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  };
  const write = (text, [x, y], colour, align = "left", room = Infinity) => {
    let shown = text.slice(0, 200);
    while (shown.length > 1 && pen.measureText(shown).width > room) shown = `${shown.slice(0, -2)}…`;
    [pen.fillStyle, pen.textAlign] = [colour, align];
    pen.fillText(shown, x, y);
  };
  return { pen, width, height, ink, muted, grid, wash, orange, blue, line, ring, disc, write };
}

// Draws once the canvas has a size, and at each change of it.
// It gives the function that ends this, and any replay.
function keepDrawn(canvas, draw, replay) {
  const resizing = new ResizeObserver(draw);
  resizing.observe(canvas);
  return () => {
    replay?.stop();
    resizing.disconnect();
  };
}

// Fills a group with a button a choice, and gives the function that presses one of them.
function choiceButtons(group, choices, face, choose) {
  const press = (chosen) => {
    [...group.children].forEach((button, n) => (button.ariaPressed = choices[n] === chosen));
    choose(chosen);
  };
  group.replaceChildren(...choices.map((each) => element("button", { onclick: () => press(each) }, ...face(each))));
  return press;
}

// Runs the button, slider and speed of a replay from 0 to end(). Its time is Infinity at rest.
function replayer(root, end, draw) {
  const [button, slider, pace] = [".play", "[name=time]", "[name=pace]"].map((selector) =>
    root.querySelector(selector),
  );
  let [time, frame] = [Infinity, null];

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
  }
  function seek(to) {
    time = to < end() ? to : Infinity;
    draw();
  }
  function advance(before) {
    const now = performance.now();
    const to = time + (Math.min(now - before, 100) / 1000) * pace.value;
    frame = to < end() ? requestAnimationFrame(() => advance(now)) : null;
    seek(to);
  }
  button.onclick = () => {
    if (frame) {
      pause();
      return draw();
    }
    if (time >= end()) time = 0;
    advance(performance.now());
  };
  slider.oninput = () => {
    pause();
    seek(Number(slider.value));
  };
  return {
    stop() {
      pause();
      time = Infinity;
    },
    // Brings the controls up to date, and gives the time to draw.
    sync() {
      slider.max = end();
      slider.value = Math.min(time, end());
      slider.ariaValueText = `${Math.round(slider.value)} of ${Math.round(end())} seconds`;
      button.textContent = frame ? "Pause" : time < end() ? "Continue" : "Replay";
      return time;
    },
  };
}
