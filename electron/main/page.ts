/** The page has a scheme of its own, so that it gets real response headers and none of the reach of `file:`. */
import { protocol, type Session } from 'electron';
import { loadWebAssets } from '../app/web-assets.ts';
import { distPath } from '../platform/paths.ts';

const SCHEME = 'warpsheet';
export const PAGE_ORIGIN = `${SCHEME}://app`;

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function servePage(session: Session): void {
  const assets = loadWebAssets(distPath('renderer'), "'none'");
  session.protocol.handle(SCHEME, ({ url }) => {
    const asset = url.startsWith(`${PAGE_ORIGIN}/`) && assets.get(new URL(url).pathname);
    return asset ? new Response(asset.body, { headers: asset.headers }) : new Response(null, { status: 404 });
  });
}
