import { describe, expect, it } from 'vitest';
import { sheet } from '../support/sheet.ts';
import { about, examples } from './examples.ts';
import references from './references/distributions.json' with { type: 'json' };

it('agrees with mpmath to 11 digits, far into the tails and with huge parameters', () => {
  const cases = Object.entries(references);
  using s = sheet(Object.fromEntries(cases.map(([formula], row) => [`A${row + 1}`, formula])));
  const wrong = cases
    .map(([formula, expected], row) => ({ formula, expected, ours: s.value(`A${row + 1}`) }))
    .filter(({ expected, ours }) => !(Math.abs(Number(ours) / expected - 1) < 1e-11));
  expect(wrong).toEqual([]);
});

describe("Microsoft's examples", () => {
  examples({
    '=NORMDIST(42,40,1.5,TRUE)': about('0.9087888'),
    '=NORMINV(0.908789,40,1.5)': about('42.000002'),
    '=NORMSDIST(1.333333)': about('0.908788726'),
    '=GAUSS(2)': about('0.47725'),
    '=PHI(0.75)': about('0.301137432'),
    '=LOGNORM.DIST(4,3.5,1.2,FALSE)': about('0.0176176'),
    '=LOGNORMDIST(4,3.5,1.2)': about('0.0390836'),
    '=LOGINV(0.039084,3.5,1.2)': about('4.0000252'),
    '=EXPONDIST(0.2,10,TRUE)': about('0.86466472'),
    '=EXPON.DIST(0.2,10,FALSE)': about('1.35335283'),
    '=WEIBULL(105,20,100,TRUE)': about('0.929581'),
    '=WEIBULL.DIST(105,20,100,FALSE)': about('0.035589'),
    '=CHISQ.DIST(2,3,FALSE)': about('0.20755375'),
    '=CHISQ.INV(0.93,1)': about('3.283020287'),
    '=CHIDIST(18.307,10)': about('0.0500006'),
    '=BETADIST(2,8,10,1,3)': about('0.6854706'),
    '=BETA.DIST(2,8,10,FALSE,1,3)': about('1.4837646'),
    '=BETAINV(0.685470581,8,10,1,3)': about('2.0000000'),
    '=F.DIST(15.2069,6,4,TRUE)': about('0.99000'),
    '=F.INV(0.01,6,4)': about('0.10930991'),
    '=T.DIST.2T(1.959999998,60)': about('0.054644930'),
    '=T.DIST.RT(1.959999998,60)': about('0.027322465'),
    '=TDIST(1.959999998,60,1)': about('0.027322465'),
    '=T.INV(0.75,2)': about('0.8164966'),
    '=T.INV(0.25,2)': about('-0.8164966'),
    '=CONFIDENCE(0.05,2.5,50)': about('0.692952'),
    '=CONFIDENCE.T(0.05,1,50)': about('0.284196855'),
    '=BINOM.DIST.RANGE(60,0.75,48)': about('0.084'),
    '=BINOM.DIST.RANGE(60,0.75,45,50)': about('0.524'),
    '=CRITBINOM(6,0.5,0.75)': 4,
    '=NEGBINOMDIST(10,5,0.25)': about('0.0550487'),
    '=NEGBINOM.DIST(10,5,0.25,TRUE)': about('0.3135141'),
    '=HYPGEOMDIST(1,4,8,20)': about('0.3633'),
    '=PROB({0,1,2,3},{0.2,0.3,0.1,0.4},1,3)': about('0.800000'),
    '=FISHER(0.75)': about('0.9729551'),
    '=FISHERINV(0.972955)': about('0.750000'),
    '=CHISQ.TEST({58,35;11,25;10,23},{45.35,47.65;17.56,18.44;16.09,16.91})': about('0.0003082'),
    '=F.TEST({6,7,9,15,21},{20,28,31,38,40})': about('0.64831785'),
    '=T.TEST({3,4,5,8,9,1,2,4,5},{6,19,3,2,14,4,5,17,1},2,1)': about('0.196016'),
    '=Z.TEST({3,6,7,8,6,5,4,2,1,9},4)': about('0.090574'),
  });
});

describe("SciPy's tests of two samples", () => {
  examples({
    '=T.TEST({3,4,5,8,9,1,2,4,5},{6,19,3,2,14,4,5,17},2,2)': about('0.105955944128'),
    '=T.TEST({3,4,5,8,9,1,2,4,5},{6,19,3,2,14,4,5,17},1,3)': about('0.067921156187'),
  });
});

describe('the edges of a distribution', () => {
  examples({
    '=NORM.S.INV(0)': '#NUM!',
    '=NORM.S.INV(1)': '#NUM!',
    '=NORM.S.DIST(-1E200,TRUE)': 0,
    '=NORM.S.DIST(1E200,TRUE)': 1,
    '=NORM.DIST(1,0,0,TRUE)': '#NUM!',
    '=NORM.DIST("x",0,1,TRUE)': '#VALUE!',
    '=GAMMA.INV(0,2,1)': 0,
    '=GAMMA.INV(1,2,1)': '#NUM!',
    '=GAMMA.INV(0.01,0.001,1)': 0,
    '=GAMMA.DIST(0,0.5,1,FALSE)': '#NUM!',
    '=GAMMA.DIST(1E300,1E300,1,TRUE)': '#NUM!',
    '=CHISQ.DIST(0,2,FALSE)': 0.5,
    '=CHISQ.INV.RT(1,3)': 0,
    '=CHISQ.DIST.RT(1,0.9)': '#NUM!',
    '=T.INV(0.5,3)': 0,
    '=T.DIST(1E200,3,TRUE)': 1,
    '=T.DIST.2T(-1,3)': '#NUM!',
    '=BETA.DIST(1,2,3,TRUE)': 1,
    '=BETA.DIST(4,2,3,TRUE,1,3)': '#NUM!',
    '=BINOM.DIST(0,5,0,FALSE)': 1,
    '=BINOM.DIST(6,5,0.5,TRUE)': '#NUM!',
    '=BINOM.INV(5,0.5,0.5)': 2,
    '=POISSON(0,0,TRUE)': 1,
    '=HYPGEOM.DIST(8,20,8,20,TRUE)': 1,
    '=GAMMA(0)': '#NUM!',
    '=GAMMA(-1)': '#NUM!',
    '=GAMMA(172.5)': '#NUM!',
    '=GAMMA(6)': 120,
    '=GAMMALN(2)': 0,
    '=T.TEST({1,2},{1,2,3},2,1)': '#N/A',
    '=F.TEST({1,1},{1,2})': '#DIV/0!',
  });
});
