/** Prints rows as a Markdown table, ready for docs/performance.md. */
export function printTable(title, rows) {
  const headings = Object.keys(rows[0]);
  const lines = [
    headings,
    headings.map(() => '---'),
    ...rows.map((row) => headings.map((heading) => row[heading] ?? '')),
  ];
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

export const whole = (value) => Math.round(value).toLocaleString('en-US');
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
