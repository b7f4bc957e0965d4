const shades = [1, 2, 3, 4].flatMap((shade) =>
  ['up', 'down'].map(
    (side) => `.${side}${shade} { background: color-mix(in srgb, var(--${side}) ${shade * 25}%, var(--page)); }`,
  ),
);

// Blue against orange and red-orange, which stay apart in every common kind of colour blindness.
export const style = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f4f6f8; --ink: #1c2128; --faint: #59636e; --rule: #d5dae0; --target: #dcebf7;
  --good: #0064a3; --warn: #855c00; --bad: #b83c00; --up: #62aee3; --down: #f0a050;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12161b; --panel: #1c222a; --ink: #e8edf2; --faint: #9fa9b5; --rule: #343d48; --target: #1b3247;
    --good: #6cbcf0; --warn: #e8cd5a; --bad: #ff9461; --up: #1d669b; --down: #99500d;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1200px; margin: 0 auto; padding: 24px 20px 48px; overflow-wrap: break-word; }
header { border-left: 5px solid var(--tone); padding: 2px 0 2px 14px; margin-bottom: 20px; }
header p { margin: 2px 0 0; color: var(--faint); }
h1 { font-size: 1.4rem; line-height: 1.3; margin: 0; }
h2 { font-size: 1.1rem; margin: 26px 0 8px; }
h3 { font-size: 1rem; margin: 18px 0 6px; }
p { margin: 10px 0; }
code, pre { font: 0.88em/1.45 ui-monospace, Consolas, monospace; background: var(--panel); border-radius: 4px; }
code { padding: 1px 4px; }
pre { padding: 8px 10px; margin: 6px 0; overflow: auto; max-height: 26em; }
ul { margin: 6px 0; padding-left: 20px; }
.entries > li { margin: 6px 0; }
.detail { margin: 2px 0; }
.note, .entries .detail, figcaption, thead th { color: var(--faint); font-size: 0.9rem; }
.good { --tone: var(--good); } .warn { --tone: var(--warn); } .bad { --tone: var(--bad); } .base { --tone: var(--faint); }
.status { color: var(--tone, var(--faint)); border: 1px solid; border-radius: 4px; padding: 0 6px; font-size: 0.85rem; font-weight: 600; }
:focus-visible { outline: 2px solid var(--good); outline-offset: 2px; }
details { border-top: 1px solid var(--rule); margin-top: 14px; padding-top: 10px; }
details details { margin-left: 18px; }
summary { cursor: pointer; font-weight: 600; }
.scroll { overflow-x: auto; margin: 8px 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
table:has(.plot) { width: 100%; }
th, td { padding: 5px 16px 5px 0; text-align: left; }
tbody td { border-top: 1px solid var(--rule); }
tr:is(.good, .warn, .bad) td:first-child { color: var(--tone); font-weight: 600; }
.details td { border: 0; padding: 0 0 10px; }
.figure { text-align: right; white-space: nowrap; }
.figure.long { white-space: normal; }
th.plot { padding-left: 12px; }
td.plot { width: 270px; padding: 6px 0 0 12px; }
.figures { display: flex; flex-wrap: wrap; gap: 8px 28px; }
figure { margin: 10px 0; width: min-content; max-width: 100%; }
figcaption { margin-bottom: 8px; }
svg { display: block; overflow: visible; }
@media (max-width: 560px) { figure { width: 100%; } figure svg { max-width: 100%; height: auto; } }
svg text { fill: var(--faint); font-size: 11px; }
.target { fill: var(--target); }
.grid { stroke: var(--rule); }
.edge { stroke: var(--faint); }
.dashed { stroke-dasharray: 5 4; }
.interval, .trace { stroke: var(--tone); stroke-width: 2.5; fill: none; }
.interval.base, .trace.base { stroke-width: 1.2; }
.mark { fill: var(--tone); }
.mark.base { fill: var(--page); stroke: var(--tone); stroke-width: 1.5; }
fieldset { border: 0; margin: 14px 0; padding: 0; min-width: 0; }
legend { font-weight: 600; padding: 0; }
label { margin: 0 16px 0 2px; cursor: pointer; }
#show-rates:checked ~ #matrix-change, #show-change:checked ~ #matrix-rates { display: none; }
.heatmap { font-size: 12px; }
.heatmap th { font-size: 12px; font-weight: 400; padding: 0 8px 0 0; text-align: right; white-space: nowrap; color: var(--ink); }
.heatmap thead th { padding: 0 0 6px; vertical-align: bottom; text-align: center; }
.heatmap thead span { writing-mode: vertical-rl; rotate: 180deg; }
.heatmap td { min-width: 34px; height: 25px; padding: 0; text-align: center; border: 1px solid var(--page); }
.heatmap .marked { box-shadow: inset 0 0 0 2px var(--ink); font-weight: 700; }
.heatmap.dense th { font-size: 10px; line-height: 1; }
.heatmap.dense td { min-width: 12px; height: 12px; }
.up0, .down0 { background: var(--panel); }
${shades.join('\n')}
`;
