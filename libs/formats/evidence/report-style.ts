export const REPORT_STYLE = `
body { margin: 0; color: #1e2b3c; background: #fff; font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 50rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem; }
h1 { margin: 0 0 1.5rem; font-size: 1.9rem; line-height: 1.25; }
h2 { margin: 2.75rem 0 0.75rem; padding-bottom: 0.35rem; border-bottom: 1px solid #c9ced6; font-size: 1.3rem; }
h3 { margin: 1.5rem 0 0.35rem; font-size: 1.05rem; }
h1, h2, h3 { font-weight: 600; break-after: avoid; }
p, ul { margin: 0.5rem 0; }
dl { margin: 0.75rem 0; }
dl div { display: flex; flex-wrap: wrap; gap: 0 1rem; padding: 0.2rem 0; }
dt { flex: 0 0 14rem; }
dd { flex: 1 1 16rem; min-width: 0; margin: 0; }
dt, .subtle { color: #4d5867; }
code, pre { font: 0.85rem/1.5 ui-monospace, monospace; }
pre, .verbatim { white-space: pre-wrap; }
pre { padding: 0.75rem 1rem; background: #f3f4f6; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: 0.45rem 0.6rem; border-bottom: 1px solid #dfe2e7; text-align: right; vertical-align: top; }
th:first-child { padding-left: 0; text-align: left; }
thead th { font-size: 0.9rem; font-weight: 600; }
tbody th { font-weight: 400; }
.scroll { overflow-x: auto; }
.box { margin: 0.9rem 0; padding: 0.6rem 1.1rem; border-left: 0.35rem solid #7a8492; background: #f3f4f6; }
.box h3 { margin-top: 0.5rem; }
.box, tr { break-inside: avoid; }
.good { border-color: #0b7a35; background: #edf7f0; }
.bad { border-color: #b3253a; background: #fcf0f1; }
.doubtful { border-color: #a56a00; background: #fdf6e6; }
.lead { font-size: 1.15rem; font-weight: 600; }
@page { margin: 18mm; }
@media print {
  html { font-size: 10.5pt; }
  main { max-width: none; padding: 0; }
  .scroll { overflow: visible; }
}`;
