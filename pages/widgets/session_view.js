// Switches between the pictures of a session.

// Each view lists its choices, each of which says what controls it needs and how it is drawn.
function viewsOf(session, picture) {
  const { gaze, scores, trials, heart, outcomes, ramp } = session;
  const colours = colourScale(ramp);
  const scale = (from, stops, to) => [from, element("i", { style: `background:linear-gradient(90deg,${stops})` }), to];
  const listing = (spots) => () => spots;
  const key = ([glyph, className], name) => [element("b", { className, ariaHidden: true }, glyph), name];

  const scenes = (heat) =>
    (gaze?.scenes ?? []).map((scene) => ({
      title: scene.title,
      summary: scene.summary,
      seconds: scene.end - scene.start,
      needs: { replay: true, zoom: gaze.screen, areas: scene.areas.length, regressions: !heat && gaze.regressions.length },
      legend: heat ? scale("Short look", [...ramp].reverse(), "long") : scale("Larger dot, longer look · First", ramp, "last"),
      paint: (sheet, view) => listing(paintGaze(sheet, gaze, scene, { ...view, heat, colours, picture })),
    }));
  const panels = (title, activities) => ({
    title,
    summary: "Response time, trial by trial",
    detail: activities.map((each) => `${each.title}: ${each.summary}.`).join(" "),
    legend: outcomes.flatMap((name, n) => (activities.some((each) => each.outcome.includes(n)) ? key(GLYPHS[n], name) : [])),
    paint: (sheet) => listing(paintTrials(sheet, activities, outcomes, session.simulated ? 20 : 4)),
  });
  const bars = (score) => ({ title: score.title, summary: session.simulated ? "SIMULATED" : "", tables: scoreTables(score) });
  const together = trials.length > 1 && trials.length <= MOST_PANELS ? [panels("All activities", trials)] : [];
  const play = [
    { name: "Scores", label: "Score", choices: scores.map(bars) },
    { name: "Trials", label: "Activity", choices: [...together, ...trials.map((each) => panels(each.title, [each]))] },
  ];
  const curve = heart && { title: "", summary: heart.summary, marked: true, paint: (sheet) => paintPlot(sheet, heart.plot) };
  return [
    { name: "Scan path", label: "Activity", choices: scenes(false), first: gaze?.first, shares: "gaze" },
    { name: "Heat map", label: "Activity", choices: scenes(true), first: gaze?.first, shares: "gaze" },
    ...(trials.length > 12 ? play : play.reverse()),
    { name: "Heart rate", choices: curve ? [curve] : [] },
  ].filter((view) => view.choices.length);
}

export default function ({ data, parentElement: root }) {
  const find = (selector) => root.querySelector(selector);
  const [figure, canvas, select] = [find("figure"), find("canvas"), find("[name=choice]")];
  const session = JSON.parse(new TextDecoder().decode(data));
  const picture = session.gaze?.picture && element("img", { src: session.gaze.picture, onload: draw });
  const views = viewsOf(session, picture);
  figure.hidden = !views.length;
  if (!views.length) return;

  let [view, choice, spots] = [null, null, () => []];
  const replay = replayer(root, () => choice.seconds ?? 0, draw);
  const unpoint = pointer(canvas, () => spots());
  // Kept on the element, which outlasts a rerun of the page.
  const offered = String(views.map((each) => each.name));
  if (figure.kept?.offered !== offered) figure.kept = { offered, chosen: new Map() };
  const { chosen } = figure.kept;

  function draw() {
    unpoint();
    const time = replay.sync();
    if (!choice.paint || !canvas.clientWidth) return;
    const sheet = surface(canvas);
    const ticked = [...root.querySelectorAll("input:checked")].map((box) => [box.name, true]);
    spots = choice.paint(sheet, { time, ...Object.fromEntries(ticked) });
    if (session.simulated && !choice.marked) sheet.write("SIMULATED", [10, 18], sheet.muted);
  }
  function choose(n) {
    replay.stop();
    choice = view.choices[n];
    select.selectedIndex = n;
    for (const control of root.querySelectorAll("[data-needs]")) {
      control.hidden = !choice.needs?.[control.dataset.needs];
    }
    [canvas.hidden, find(".scores").hidden] = [!choice.paint, !choice.tables];
    find(".scores").replaceChildren(choice.tables ?? "");
    find(".summary").textContent = choice.summary ?? "";
    find(".legend").replaceChildren(...(choice.legend ?? []));
    const about = [view.name, choice.title, choice.summary].filter(Boolean).join(", ");
    canvas.ariaLabel = `${about}. ${choice.detail ?? ""} ${KEYS_HELP}`;
    draw();
  }
  function open(wanted) {
    view = wanted;
    chosen.set("view", view.name);
    select.replaceChildren(...view.choices.map((each) => element("option", {}, each.title)));
    select.ariaLabel = view.label;
    select.hidden = view.choices.length < 2 && !view.choices[0].tables;
    const before = view.choices.findIndex((each) => each.title === chosen.get(view.shares ?? view.name));
    choose(before < 0 ? (view.first ?? 0) : before);
  }

  select.onchange = () => {
    choose(select.selectedIndex);
    chosen.set(view.shares ?? view.name, choice.title);
  };
  find(".under").onchange = draw;
  const press = choiceButtons(find(".switch"), views, (each) => [each.name], open);
  press(views.find((each) => each.name === chosen.get("view")) ?? views[0]);

  find(".switch").inert = views.length < 2;
  const stop = keepDrawn(canvas, draw, replay);
  return () => {
    stop();
    if (picture) picture.onload = null;
  };
}
