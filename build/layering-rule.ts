/** The ESLint rule that keeps imports pointing one way. A file's folder says which layer it is in. */
import type { Rule } from 'eslint';
import { isBuiltin } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';
import { ROOT } from './layout.ts';

/** The folders of electron/, from the top down. Each may import its own tier and those below it. */
const TIERS = [
  ['main', 'cli'],
  ['app'],
  ['workbook', 'optimize', 'ising', 'covering', 'mining', 'cluster'],
  ['scheduler', 'jobs', 'devices'],
  ['addon'],
  ['platform'],
  ['api'],
];

/** These run in a browser's sandbox, where there is no Node, and know nothing of ours but the contract. */
const SANDBOXED = ['renderer', 'preload', 'api'];
const ELECTRON_USERS = ['main', 'preload'];
const ADDON_LOADER = 'addon';

/** Data, which any layer may import. */
const DATA = ['assets', 'package.json'];

/** HyperFormula is under the GPL. None of these may be shipped. */
const BENCHMARK_PEERS = /^(hyperformula|@ironcalc\/wasm|exceljs|yjs)(\/|$)/;

function layerOf(path: string): string {
  const [top = '', folder = ''] = relative(ROOT, path).split(sep);
  return top === 'electron' ? folder : top;
}

const tierOf = (layer: string): number => TIERS.findIndex((tier) => tier.includes(layer));

function mayImportLayer(layer: string, target: string): boolean {
  if (target === layer || target === 'api' || DATA.includes(target)) return true;
  if (SANDBOXED.includes(layer) || tierOf(layer) < 0) return false;
  // The entry points share services through the tiers below, so that the CLI never pulls in Electron.
  return tierOf(target) > 0 && tierOf(target) >= tierOf(layer);
}

function objectionTo(specifier: string, importer: string): string | undefined {
  const layer = layerOf(importer);
  if (specifier.startsWith('.')) {
    const target = layerOf(resolve(dirname(importer), specifier));
    return mayImportLayer(layer, target) ? undefined : `${layer} may not import ${target}.`;
  }
  if (/^electron(\/|$)/.test(specifier) && !ELECTRON_USERS.includes(layer)) return `${layer} may not import Electron.`;
  if (isBuiltin(specifier) && SANDBOXED.includes(layer)) return `${layer} may not import Node.`;
  if (BENCHMARK_PEERS.test(specifier)) return `${specifier} is for benchmarks only.`;
  return undefined;
}

const IMPORTS = 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType';
const SPECIFIERS = `:matches(${IMPORTS}) > Literal.source, CallExpression[callee.name="require"] > Literal`;
const ADDON_LOADS = 'Literal[value=/.\\.node$/], MemberExpression[property.name="dlopen"]';

export const layering: Rule.RuleModule = {
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    [SPECIFIERS](node: Rule.Node) {
      const message = node.type === 'Literal' && objectionTo(String(node.value), context.filename);
      if (message) context.report({ node, message });
    },
    [ADDON_LOADS](node: Rule.Node) {
      const layer = layerOf(context.filename);
      if (layer !== ADDON_LOADER) context.report({ node, message: `${layer} may not load native code.` });
    },
  }),
};
