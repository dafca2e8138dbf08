#import "parts.typ": *

#show: report.with("Report for clinicians", 9.5pt, 17mm, (
  [#box(data.child)#if data.child != "" [ · ]A screening result, not a diagnosis. NeuroDx is no certified medical device.],
  context [Screener #data.version · Printed #data.printed · #counter(page).display("1 of 1", both: true)],
))
#set table(stroke: (_, _) => (bottom: 0.2mm + rule), inset: (left: 0mm, right: 2.5mm, y: 1.35mm))

#let accent = (flagged: orange, clear: blue, withheld: muted).at(data.outcome)
#answer(accent, {
  grid(columns: (auto, 1fr), column-gutter: 4mm, align: (horizon, horizon + right),
    badge(data.outcome, 5mm, accent) + h(2mm) + text(size: 15pt, weight: "bold", data.verdict),
    quiet(size: 8.5pt, data.evidence))
  for each in data.lead { par(text(size: 10pt, weight: "semibold", each)) }
  if data.more.len() > 0 { par(data.more.join(" ")) }
})

#let scores(columns, height) = {
  let step = calc.min(height / calc.max(..columns.map(array.len)), 7mm)
  let label = if columns.flatten().any(row => "share" in row and row.title.len() > 14) { 40mm } else { 22mm }
  let bar(share) = box(width: 100%, height: step * 0.5, fill: wash, box(width: share * 100%, height: 100%, fill: blue.lighten(25%)))
  set text(size: calc.min(8.5pt, step * 0.8))
  grid(columns: (1fr, 1fr), column-gutter: 8mm, ..columns.map(rows => grid(
    columns: (label, 1fr, 10mm), rows: step, column-gutter: 1.5mm, align: (horizon, horizon, horizon + right),
    ..rows.map(row => if "share" in row { (row.title, bar(row.share), row.value) } else {
      grid.cell(colspan: 3, align: horizon + left, strong(row.title))
    }).flatten(),
  )))
}

#let picture = data.picture
#if picture != none {
  heading[What was recorded]
  block(height: 1fr, width: 100%, layout(room => {
    let height = calc.max(room.height - 5mm, 10mm)
    if picture.scores.len() == 0 {
      panels(picture.panels, room.width, height)
    } else if picture.panels.len() == 0 {
      scores(picture.scores, height)
    } else {
      grid(rows: (height * 0.5, auto), row-gutter: 3mm,
        scores(picture.scores, height * 0.5), panels(picture.panels, room.width, height * 0.5 - 3mm))
    }
    block(above: 2.2mm, quiet({
      picture.legend
      if picture.ramp.len() > 0 {
        h(1fr)
        [slow ] + picture.ramp.map(colour => box(width: 4mm, height: 1.8mm, fill: rgb(colour))).join() + [ fast]
      }
    }))
  }))
}

#let track(row) = box(width: 100%, height: 3mm, fill: wash, {
  let (value, low, high) = row.percentile.map(each => each * 1%)
  let (colour, end) = (if row.unusual { orange } else { blue }, data.unusual_percent * 1%)
  let strip(start, width, fill, height: 100%) = place(left + horizon, dx: start, rect(width: width, height: height, fill: fill))
  strip(25%, 50%, band)
  for (start, marked) in (0%, 100% - end).zip(row.ends) { if marked { strip(start, end, orange.lighten(72%)) } }
  strip(50%, 0.15mm, muted)
  strip(low, high - low, colour, height: 0.45mm)
  place(left + horizon, dx: value - 1.2mm, circle(radius: 1.2mm, fill: colour, stroke: 0.25mm + white))
})

#let rank(row) = if row.unusual {
  let arrow = polygon.regular(vertices: 3, size: 2.4mm, fill: orange)
  box(rotate(if row.percentile.first() > 50 { 0deg } else { 180deg }, arrow)) + h(1mm)
  text(fill: orange, weight: "bold", row.rank)
} else { row.rank }

#heading(if data.ranked [Against other children] else [Measures])
#if data.ranked {
  table(
    columns: (1fr, auto, 56mm, auto, auto), align: (horizon, horizon + right, horizon, horizon + right, horizon + right),
    inset: (x, _) => (left: if x == 0 { 0mm } else { 3mm }, y: 1.45mm),
    table.header(..([Measure], [Value], grid(columns: (1fr,) * 3, align: (left, center, right))[low][typical][high], [Percentile], [95% interval]).map(quiet)),
    ..data.measures.map(row => (row.label, row.value) + if row.percentile == none {
      (table.cell(colspan: 3, align: horizon + left, quiet(row.note)),)
    } else { (track(row), rank(row), quiet(row.interval)) }).flatten(),
  )
} else {
  table(columns: (1fr, auto), align: (left, right), ..data.measures.map(row => (row.label, row.value)).flatten())
}
#quiet(data.peers)

#pagebreak()
#set text(size: 9pt)
#set block(spacing: 3.2mm)
#let facts(rows) = grid(columns: (17mm, 1fr), row-gutter: 1.7mm, ..rows.map(((label, value)) => (strong(label), value)).flatten())

#if data.drivers.len() > 0 {
  heading[What moved the risk most]
  table(
    columns: (auto, 1fr, auto, auto, auto), align: (left, left, right, right, right),
    table.header(..([Measure], [What was noticed, not what causes it], [Value], [Percentile], [Effect on the odds]).map(quiet)),
    ..data.drivers.map(((label, meaning, value, rank, odds)) => (label, quiet(meaning), value, rank, odds)).flatten(),
  )
}

= Evidence
#facts(data.basis)
#if data.figures.len() > 0 {
  let (header, ..rows) = data.figures
  table(columns: (1fr,) + (auto,) * (header.len() - 1), table.header(..header.map(quiet)), ..rows.flatten())
  quiet[Sensitivity is the share of affected children who were flagged, specificity the share of the others who were not, and balanced accuracy their mean. AUC is the chance that an affected child gets a higher risk than another: 0.5 is guessing. Brackets hold 95% intervals.]
}
#list(spacing: 1.8mm, marker: text(fill: blue)[•], ..data.limits.map(each => text(size: 8.5pt, each)))

= Data quality
#grid(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 1.7mm, ..data.checks.map(((passed, name, detail)) => grid(
  columns: (4.5mm, 1fr),
  if passed { badge("clear", 2.7mm, blue) } else { badge("flagged", 2.7mm, orange) },
  strong(name + if passed { ". " } else { ": failed. " }) + detail,
)))
#facts(data.files)

= Notes and paper tests
#if data.paper_tests.len() > 0 {
  grid(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 1.7mm,
    ..data.paper_tests.map(((name, score)) => box(strong(name)) + ": " + box(score)))
}
#for (words, backwards) in data.notes {
  block(width: 100%, spacing: 1.8mm, { set text(size: 9.5pt, dir: if backwards { rtl } else { ltr }); words })
}
#if data.notes.len() + data.paper_tests.len() == 0 { quiet[None were entered.] }
