// CART for numeric columns, as `puretree check --lines` talks to it.
import { createInterface } from "node:readline";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const classes = (rows) => [...Map.groupBy(rows, (row) => row.label).values()];
const majority = (rows) => classes(rows).reduce((a, b) => (b.length > a.length ? b : a))[0].label;
const giniMass = (rows) => rows.length - sum(classes(rows).map((c) => c.length ** 2)) / rows.length;

function learn(rows) {
  let best;
  for (const attribute of classes(rows).length > 1 ? Object.keys(rows[0].cells) : []) {
    for (const threshold of new Set(rows.map((row) => row.cells[attribute]))) {
      const { low, high } = Object.groupBy(rows, (row) =>
        row.cells[attribute] < threshold ? "low" : "high",
      );
      const mass = low ? giniMass(low) + giniMass(high) : Infinity;
      if (mass < (best?.mass ?? Infinity)) best = { mass, attribute, threshold, low, high };
    }
  }
  if (!best) return majority(rows);
  const { attribute, threshold, low, high } = best;
  return { attribute, threshold, branches: { "<": learn(low), ">=": learn(high) } };
}

function predict(tree, row) {
  if (!tree.branches) return tree;
  return predict(tree.branches[row[tree.attribute] < tree.threshold ? "<" : ">="], row);
}

for await (const line of createInterface({ input: process.stdin })) {
  const { columns, labels, ask } = JSON.parse(line);
  const cellsAt = (i) => Object.fromEntries(Object.entries(columns).map(([n, c]) => [n, c[i]]));
  const tree = learn(labels.map((label, i) => ({ label, cells: cellsAt(i) })));
  console.log(JSON.stringify({ tree, predictions: ask.map((row) => predict(tree, row)) }));
}
