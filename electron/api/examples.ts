/** The example workbooks, as the welcome screen offers them. */

export const EXAMPLE_NAMES = ['portfolio', 'roster', 'knapsack', 'maxCut', 'mortgages'] as const;
export type ExampleName = (typeof EXAMPLE_NAMES)[number];

export const EXAMPLES: Readonly<Record<ExampleName, { readonly title: string; readonly tip: string }>> = {
  portfolio: {
    title: 'Portfolio',
    tip: 'Hold exactly 8 of 40 assets, trading return against covariance. Solve, then raise the risk aversion and solve again.',
  },
  roster: {
    title: 'Shift roster',
    tip: 'Staff a week of early and late shifts at the least cost. Solve, then ask for 9 on Friday to see what fails.',
  },
  knapsack: {
    title: 'Knapsack',
    tip: 'Pack the most useful kit that you can carry. Try it by hand with ones and zeros, then let Solve prove the best.',
  },
  maxCut: {
    title: 'Max-Cut',
    tip: 'Split 40 people in two to part the most rivals. Solve, or right-click the list and send it to the solvers as edges.',
  },
  mortgages: {
    title: 'Mortgage stress test',
    tip: 'A million loans. Change the rate and watch them recalculate, or solve for the fall in prices that loses 2%.',
  },
};
