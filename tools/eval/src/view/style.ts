export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #12151a); --card: light-dark(#fff, #1b2027);
  --ink: light-dark(#1b2430, #e6e9ee); --soft: light-dark(#5a6676, #9aa5b3); --line: light-dark(#e2e6eb, #2d353f);
  --model: light-dark(#1f5fd0, #6ea4ff); --always: light-dark(#b86200, #f0a348);
  --good: light-dark(#18794e, #4cc38a); --bad: light-dark(#c62f3e, #ff7b86);
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 1180px; margin: auto; padding: 32px 20px 48px; }
h1 { margin: 2px 0 6px; font-size: 26px; letter-spacing: -.01em; }
h2 { margin: 28px 0 2px; font-size: 18px; }
h3 { margin: 0 0 8px; font-size: 14px; }
p { margin: 2px 0; }
.soft, th[scope=col], footer { color: var(--soft); }
.eyebrow { color: var(--model); font-size: 12px; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; }
.warning { position: sticky; top: 0; z-index: 1; margin: 0; padding: 12px; background: #b3202f; color: #fff; font-weight: 700; text-align: center; }
.note { margin-top: 8px; padding: 6px 12px; border-left: 3px solid var(--always); background: var(--card); }
.grid { display: grid; grid-template-columns: repeat(12, minmax(0, 1fr)); gap: 12px; margin-top: 12px; }
.card { grid-column: span 12; padding: 14px 16px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); overflow-x: auto; }
@media (min-width: 560px) { .tile { grid-column: span 6; } }
@media (min-width: 960px) { .tile { grid-column: span 3; } .half { grid-column: span 6; } .third { grid-column: span 4; } }
.tile strong { display: block; font-size: 30px; letter-spacing: -.02em; }
.tile h3 { margin: 0; } .tile p { font-size: 12px; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 6px; text-align: right; white-space: nowrap; font-weight: 400; }
th:first-child { padding-left: 0; text-align: left; }
th[scope=col] { font-size: 11px; }
tbody tr { border-top: 1px solid var(--line); }
.plot { width: 100%; min-width: 90px; padding: 0 14px; }
.axis { display: flex; justify-content: space-between; }
svg { display: block; width: 100%; height: 24px; overflow: visible; }
.rule { stroke: var(--line); } .zero { stroke: var(--soft); }
.span { stroke: currentColor; stroke-width: 8; opacity: .28; } .dot { fill: currentColor; }
.always { stroke: var(--always); stroke-width: 3; } .never { fill: none; stroke: var(--soft); stroke-width: 1.5; }
.model { color: var(--model); } .better { color: var(--good); } .worse { color: var(--bad); } .unclear { color: var(--soft); }
.legend { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-top: 6px; font-size: 12px; }
.legend > span { display: flex; align-items: center; gap: 6px; } .legend svg { width: 28px; }
details { border-top: 1px solid var(--line); } summary { padding: 5px 0; cursor: pointer; }
details > div { padding: 0 0 10px 16px; } ul { margin: 4px 0; padding-left: 18px; }
.tag { margin-left: 6px; padding: 0 8px; border: 1px solid; border-radius: 9px; font-size: 11px; white-space: nowrap; }
footer { margin-top: 24px; font-size: 12px; }
`;
