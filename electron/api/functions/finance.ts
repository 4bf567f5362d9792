import type { Descriptions } from './signature.ts';

export const FINANCE: Descriptions = {
  Interest: {
    'CUMIPMT(rate, periods, present, first, last, due)': 'The interest paid on a loan over some periods.',
    'CUMPRINC(rate, periods, present, first, last, due)': 'The principal repaid over some periods.',
    'EFFECT(nominal_rate, periods_a_year)': 'The effective yearly rate.',
    'FV(rate, periods, payment, [present], [due])': 'The future value of level payments.',
    'FVSCHEDULE(principal, rates)': 'What a sum grows to at a series of rates.',
    'IPMT(rate, period, periods, present, [future], [due])': 'The interest in one payment.',
    'ISPMT(rate, period, periods, present)': 'The interest in one period of a loan repaid in equal parts.',
    'NOMINAL(effective_rate, periods_a_year)': 'The nominal yearly rate.',
    'NPER(rate, payment, present, [future], [due])': 'The number of payments.',
    'PDURATION(rate, present, future)': 'The periods that a sum takes to grow to another.',
    'PMT(rate, periods, present, [future], [due])': 'The level payment on a loan.',
    'PPMT(rate, period, periods, present, [future], [due])': 'The principal in one payment.',
    'PV(rate, periods, payment, [future], [due])': 'The present value of level payments.',
    'RATE(periods, payment, present, [future], [due], [guess])': 'The rate a period of a loan.',
    'RRI(periods, present, future)': 'The rate at which one sum grows to another.',
  },
  'Cash flows': {
    'IRR(flows, [guess])': 'The internal rate of return.',
    'MIRR(flows, borrowing_rate, reinvestment_rate)':
      'The rate of return, with given rates for borrowing and reinvesting.',
    'NPV(rate, flow…)': 'The present value of flows at the end of each period.',
    'XIRR(flows, dates, [guess])': 'The yearly rate of return of flows on any dates.',
    'XNPV(rate, flows, dates)': 'The value of flows on any dates, at the first of them.',
  },
  Depreciation: {
    'DB(cost, salvage, life, period, [first_months])': 'Depreciation in a period, at a fixed rate on the balance.',
    'DDB(cost, salvage, life, period, [factor])': 'Depreciation in a period, at a multiple of the straight-line rate.',
    'SLN(cost, salvage, life)': 'Straight-line depreciation a period.',
    'SYD(cost, salvage, life, period)': 'Depreciation in a period, by the sum of the years’ digits.',
    'VDB(cost, salvage, life, start, end, [factor], [no_switch])': 'Declining-balance depreciation over any span.',
  },
  Bonds: {
    'ACCRINT(issue, first_coupon, settlement, rate, par, frequency, [basis], [since_issue])':
      'The interest that a bond has accrued.',
    'COUPDAYBS(settlement, maturity, frequency, [basis])': 'The days since the last coupon.',
    'COUPDAYS(settlement, maturity, frequency, [basis])': 'The days in the current coupon period.',
    'COUPDAYSNC(settlement, maturity, frequency, [basis])': 'The days until the next coupon.',
    'COUPNCD(settlement, maturity, frequency, [basis])': 'The date of the next coupon.',
    'COUPNUM(settlement, maturity, frequency, [basis])': 'How many coupons remain.',
    'COUPPCD(settlement, maturity, frequency, [basis])': 'The date of the last coupon paid.',
    'DURATION(settlement, maturity, coupon, yield, frequency, [basis])': 'Macaulay’s duration, in years.',
    'MDURATION(settlement, maturity, coupon, yield, frequency, [basis])': 'The modified duration.',
    'PRICE(settlement, maturity, coupon, yield, redemption, frequency, [basis])':
      'The clean price of a bond, for 100 of face value.',
    'YIELD(settlement, maturity, coupon, price, redemption, frequency, [basis])': 'The yield of a bond to maturity.',
  },
  'Other securities': {
    'ACCRINTM(issue, settlement, rate, par, [basis])': 'The interest accrued on a security that pays at maturity.',
    'DISC(settlement, maturity, price, redemption, [basis])': 'The discount rate of a security.',
    'DOLLARDE(price, denominator)': 'A price in fractions, such as 1.02 for 1 2/16, as a decimal.',
    'DOLLARFR(price, denominator)': 'A decimal price in fractions, such as 1.02 for 1 2/16.',
    'INTRATE(settlement, maturity, investment, redemption, [basis])': 'The simple yearly rate of an investment.',
    'PRICEDISC(settlement, maturity, discount, redemption, [basis])': 'The price of a discounted security.',
    'PRICEMAT(settlement, maturity, issue, rate, yield, [basis])':
      'The price of a security that pays its interest at maturity.',
    'RECEIVED(settlement, maturity, investment, discount, [basis])': 'What a discounted investment pays at maturity.',
    'TBILLEQ(settlement, maturity, discount)': 'The yield of a Treasury bill as that of a bond.',
    'TBILLPRICE(settlement, maturity, discount)': 'The price of a Treasury bill.',
    'TBILLYIELD(settlement, maturity, price)': 'The yield of a Treasury bill.',
    'YIELDDISC(settlement, maturity, price, redemption, [basis])': 'The yield of a discounted security.',
    'YIELDMAT(settlement, maturity, issue, rate, price, [basis])':
      'The yield of a security that pays its interest at maturity.',
  },
};
