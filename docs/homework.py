"""ID3 as a student might write it, with one bug. `puretree check` finds it."""

from collections import Counter
from math import log2


def entropy(rows):
    counts = Counter(row[-1] for row in rows).values()
    return -sum(n / len(rows) * log2(n / len(rows)) for n in counts)


def parts(rows, i):
    values = sorted({row[i] for row in rows})
    return {v: [row[:i] + row[i + 1 :] for row in rows if row[i] == v] for v in values}


def createTree(rows, names):
    labels = [row[-1] for row in rows]
    if entropy(rows) == 0 or not names:
        return labels[0]  # The bug: this should be max(labels, key=labels.count).

    def remainder(i):
        return sum(len(part) / len(rows) * entropy(part) for part in parts(rows, i).values())

    best = min(range(len(names)), key=remainder)
    others = names[:best] + names[best + 1 :]
    return {names[best]: {v: createTree(part, others) for v, part in parts(rows, best).items()}}
