import highs from 'highs';

/** The package's types describe its CommonJS build. The default export of its ES module is the loader itself. */
export const loadHighs = highs as unknown as typeof highs.default;
