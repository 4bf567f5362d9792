/** Tarjan's strongly connected components, without recursion, as chains of formulas can be long. */

interface Visit<T> {
  readonly node: T;
  readonly number: number;
  readonly successors: readonly T[];
  next: number;
  lowest: number;
  open: boolean;
}

/** Each component comes before those that it leads to. */
export function stronglyConnected<T>(nodes: Iterable<T>, successors: (node: T) => readonly T[]): T[][] {
  const visits = new Map<T, Visit<T>>();
  const unassigned: Visit<T>[] = [];
  const components: T[][] = [];
  const path: Visit<T>[] = [];
  const enter = (node: T): void => {
    const visit = {
      node,
      number: visits.size,
      successors: successors(node),
      next: 0,
      lowest: visits.size,
      open: true,
    };
    visits.set(node, visit);
    unassigned.push(visit);
    path.push(visit);
  };

  for (const root of nodes) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      if (visit.next < visit.successors.length) {
        const successor = visit.successors[visit.next++]!;
        const seen = visits.get(successor);
        if (!seen) enter(successor);
        else if (seen.open) visit.lowest = Math.min(visit.lowest, seen.number);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
      if (visit.lowest < visit.number) continue;
      const members: T[] = [];
      while (visit.open) {
        const member = unassigned.pop()!;
        member.open = false;
        members.push(member.node);
      }
      components.push(members.reverse());
    }
  }
  return components.reverse();
}
