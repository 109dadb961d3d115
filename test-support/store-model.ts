// What each change should do, written from the manual and sharing no code with the store.

const find = (state, ref) => state.datasets.find(({ id, name }) => id === ref || name === ref);
const findPlan = (state, id) => state.plans.find((plan) => plan.id === id);

/** Each changes `state` and returns true, or returns false where it must be refused. */
const RULES = {
  import(state, { name, rows }) {
    const dataset = find(state, name);
    if (!dataset) return !!state.datasets.push({ id: "new", name, currency: "", rows: { ...rows }, file: rows });
    // Each difference from the last file is a hand edit, and is carried forward.
    const next = structuredClone(rows);
    for (const id in { ...dataset.file, ...dataset.rows }) {
      const [original, edited] = [dataset.file[id], dataset.rows[id]];
      if (!edited) delete next[id];
      else if (!original && !next[id]) next[id] = edited;
      else if (next[id])
        for (const field in edited) if (edited[field] !== (original?.[field] ?? null)) next[id][field] = edited[field];
    }
    Object.assign(dataset, { currency: "", rows: next, file: rows });
    return true;
  },
  changeDataset(state, { name, newName, currency }) {
    const dataset = find(state, name);
    if (!dataset || (find(state, newName) ?? dataset) !== dataset) return false;
    Object.assign(dataset, { name: newName ?? dataset.name, currency: currency ?? dataset.currency });
    return true;
  },
  deleteDataset(state, { name }) {
    const dataset = find(state, name);
    state.datasets = state.datasets.filter((other) => other !== dataset);
    return !!dataset;
  },
  addPoint(state, { name, point }) {
    const rows = find(state, name)?.rows;
    return !!rows && !rows[point.id] && !!Object.assign(rows, { [point.id]: { reach: null, cost: point.cost } });
  },
  changePoint(state, { name, id, point }) {
    const rows = find(state, name)?.rows;
    return !!rows?.[id] && !!Object.assign(rows, { [id]: { ...rows[id], ...point } });
  },
  removePoint(state, { name, id }) {
    const rows = find(state, name)?.rows;
    return !!rows?.[id] && delete rows[id];
  },
  savePlan(state, { name, over }) {
    if (!over) return !!state.plans.push({ id: "new", names: [name], links: [] });
    const plan = findPlan(state, over.id);
    return plan?.names.length === over.revision && !!plan.names.push(name);
  },
  renamePlan: (state, { id, name }) => !!findPlan(state, id)?.names.push(name),
  deletePlan(state, { id, revision }) {
    const isLatest = findPlan(state, id)?.names.length === revision;
    state.plans = state.plans.filter((plan) => plan.id !== id);
    return isLatest;
  },
  createLink: (state, { label, shows }) => !!findPlan(state, shows.plan.id)?.links.push(label),
};

/** Without order, and with the ids that `before` lacks as "new". */
function canonical({ datasets, plans }, before) {
  const known = (id) => ([...before.datasets, ...before.plans].some((each) => each.id === id) ? id : "new");
  const rowsText = (rows) => Object.entries(rows).map(([id, { reach, cost }]) => `${id} ${reach} ${cost}`);
  return [
    ...datasets.map(({ id, name, currency, rows }) => `${known(id)} ${name} ${currency} ${rowsText(rows).sort()}`),
    ...plans.map(({ id, names, links }) => `${known(id)} ${names} ${links.toSorted()}`),
  ]
    .sort()
    .join("\n");
}

const overlap = (a, b) => a !== b && a.began < b.ended && b.began < a.ended;

/**
 * Whether some order of the calls leads from `before` to `after`. A call that ended before another began comes first.
 * One that was acknowledged must take effect, one that was refused must not, and one that was killed may.
 */
export function isExplained(before, calls, after) {
  const wanted = canonical(after, before);
  function search(state, left) {
    if (left.length === 0) return canonical(state, before) === wanted;
    return left.some((call) => {
      if (left.some((other) => other.ended < call.began)) return false;
      const [next, rest] = [structuredClone(state), left.filter((other) => other !== call)];
      const isAllowed = RULES[call.type](next, call.input);
      // An edit may also be turned away because its row changed while it was being written.
      const metRival = call.code === "stale" && calls.some((other) => overlap(call, other));
      if (call.outcome === "refused") return (!isAllowed || metRival) && search(state, rest);
      return (isAllowed && search(next, rest)) || (call.outcome === "killed" && search(state, rest));
    });
  }
  return search(before, calls);
}
