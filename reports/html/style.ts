export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f7f6f2; --card: #fff; --line: #e5e2da; --ink: #22252a; --soft: #63676e;
  --loop: #b4522f; --repeat: #47689c; --help: #2a7352; --wash: #edf5f0; --quiet: #c3c2bb;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #15171a; --card: #1d2024; --line: #2f333a; --ink: #e6e5e1; --soft: #9da1a9;
    --loop: #e6946f; --repeat: #8aa9db; --help: #7cc7a1; --wash: #1d2c26; --quiet: #555a62;
  }
}
* { box-sizing: border-box; margin: 0; padding: 0; }
html { background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 64rem; margin: auto; padding: 3rem 1.5rem; overflow-wrap: anywhere; }
h1 { font-size: 1.9rem; font-weight: 600; line-height: 1.2; letter-spacing: -.02em; margin: .3rem 0 .4rem; }
h2 { font-size: 1.2rem; font-weight: 600; letter-spacing: -.01em; margin-top: 2.6rem; }
b { font-weight: 600; font-variant-numeric: tabular-nums; }
ol, ul { list-style: none; }
code, samp { font: .87rem/1.6 var(--mono); unicode-bidi: isolate; }
footer { margin-top: 2.6rem; }
footer, .aside, .axis, .key, figcaption span { color: var(--soft); font-size: .85rem; }
.brand { color: var(--loop); font-weight: 600; }
.lead, .empty, .totals span { color: var(--soft); }
.loop { --tone: var(--loop); }
.repeat { --tone: var(--repeat); }
.help { --tone: var(--help); }
rect { fill: var(--tone); }

.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; margin-top: .9rem; }
.empty, figure, .totals li, .ranked > li, summary { padding: .95rem 1.25rem; }
.totals { display: grid; grid-template-columns: repeat(4, 1fr); margin-top: 1.8rem; }
.totals li + li { border-left: 1px solid var(--line); }
.totals b { display: block; font-size: 1.75rem; line-height: 1.25; letter-spacing: -.02em; }

.charts { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); column-gap: .9rem; }
figcaption, .axis { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1rem; }
figure svg { display: block; width: 100%; height: 6rem; margin: .9rem 0 .35rem; border-bottom: 1px solid var(--line); }

.rows > * + * { border-top: 1px solid var(--line); }
.ranked > li { display: grid; grid-template-columns: 6.5rem minmax(0, 1fr); gap: 1.5rem; }
.count b { font-size: 1.15rem; line-height: 1.2; }
.meter { display: block; width: 100%; height: 4px; margin-top: .45rem; border-radius: 2px; background: var(--line); }
.what > * { display: block; }
.what > samp, .what > code { font-weight: 600; }
.what .fix { display: flex; gap: .75rem; align-items: baseline; margin-top: .5rem; padding: .35rem .7rem; }
.covered { color: var(--help); }
.fix { background: var(--wash); border-radius: 6px; }
.fix span { flex: none; color: var(--help); font-size: .85rem; font-weight: 600; }

.key { display: flex; gap: 1rem; margin-top: .2rem; }
.mark { display: inline-block; flex: none; width: .6rem; height: .6rem; border-radius: 50%; background: var(--quiet); }
.mark.failed { background: var(--loop); }
.mark.edit { background: var(--repeat); border-radius: 1px; }
summary { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 0 .9rem; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::before {
  content: ""; width: .4rem; height: .4rem; margin-top: .45rem; rotate: -45deg;
  border: solid var(--soft); border-width: 0 1.5px 1.5px 0;
}
[open] > summary::before { rotate: 45deg; }
summary:focus-visible { outline: 2px solid var(--repeat); outline-offset: -2px; border-radius: 10px; }
.cost { display: flex; flex-direction: column; align-items: end; }
.strip { display: flex; flex-wrap: wrap; gap: 3px; max-width: 16rem; padding: .4rem 0; }
.timeline, details > p { margin: 0 1.25rem .95rem 2.55rem; }
.timeline li { display: grid; grid-template-columns: 2.8rem auto minmax(0, 1fr); align-items: baseline; }
.timeline div { margin-left: -.33rem; padding: 0 0 .45rem 1.1rem; border-left: 1px solid var(--line); }
.timeline li:last-child div { border-color: transparent; padding-bottom: 0; }
.timeline .mark { position: relative; }
.timeline samp { display: block; color: var(--loop); }

@media (max-width: 42rem) {
  body { padding: 1.8rem .9rem; }
  h1 { font-size: 1.5rem; }
  .totals { grid-template-columns: repeat(2, 1fr); }
  .totals li:nth-child(3) { border-left: 0; }
  .totals li:nth-child(n + 3) { border-top: 1px solid var(--line); }
  .charts, .ranked > li { grid-template-columns: minmax(0, 1fr); row-gap: 0; }
  .meter { margin-bottom: .6rem; }
  summary { grid-template-columns: auto minmax(0, 1fr); }
  .cost { grid-column: 2; align-items: start; }
  .timeline, details > p { margin-left: 1.25rem; }
}
`;
