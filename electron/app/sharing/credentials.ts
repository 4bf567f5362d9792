/** The certificate that a shared workbook is served with. */
import { X509Certificate, createPrivateKey, KeyObject } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Refusal } from '../../api/refusal.ts';
import type { ShareSettings } from '../../api/sharing.ts';
import { typedPath } from '../../platform/paths.ts';
import { readWhole } from '../../platform/whole-file.ts';
import { pinOf } from '../../workbook/sync/link.ts';
import { writePrivate } from '../../workbook/sync/records.ts';

const MAX_PEM_BYTES = 2 ** 20;
const DAY_MS = 24 * 3600_000;
/** The pin is what is trusted, and a new certificate would break every link. */
const VALID_DAYS = 20 * 365;

export interface Credentials {
  readonly cert: string;
  readonly key: string;
  readonly fingerprint: string;
  /** None for a certificate from an authority, so that links outlast its renewal. */
  readonly pin: string | undefined;
  /** The first host that it is made out to. */
  readonly name: string | undefined;
}

/** The key and the certificate, as one PEM. */
async function makeCertificate(): Promise<string> {
  // The library needs this in place before it loads.
  await import('reflect-metadata');
  const { X509CertificateGenerator } = await import('@peculiar/x509');
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await crypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name: 'CN=Warpsheet',
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + VALID_DAYS * DAY_MS),
    signingAlgorithm: algorithm,
    keys,
  });
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' });
  return `${key.toString()}${certificate.toString('pem')}\n`;
}

async function readPem<T>(path: string, what: string, parse: (pem: string) => T): Promise<[string, T]> {
  const pem = (await readWhole(typedPath(path), MAX_PEM_BYTES)).toString();
  try {
    return [pem, parse(pem)];
  } catch {
    throw new Refusal(`Cannot open ${basename(path)}: it does not hold ${what} in PEM format.`);
  }
}

/** The user's, or else our own, which is made in `folder` when first needed. */
export async function loadCredentials(folder: string, supplied: ShareSettings['credentials']): Promise<Credentials> {
  const own = join(folder, 'certificate.pem');
  if (!supplied && !existsSync(own)) writePrivate(own, await makeCertificate(), { replace: false });
  const paths = supplied ?? { certificate: own, key: own };
  const [cert, certificate] = await readPem(paths.certificate, 'a certificate', (pem) => new X509Certificate(pem));
  const [key, privateKey] = await readPem(paths.key, 'an unencrypted private key', createPrivateKey);
  if (!certificate.checkPrivateKey(privateKey))
    throw new Refusal(`Cannot share: ${basename(paths.key)} is not the key of ${basename(paths.certificate)}.`);
  return {
    cert,
    key,
    fingerprint: certificate.fingerprint256,
    pin: certificate.verify(certificate.publicKey) ? pinOf(certificate) : undefined,
    name: /(?:^|, )DNS:([\w.-]+)(?:,|$)/.exec(certificate.subjectAltName ?? '')?.[1],
  };
}
