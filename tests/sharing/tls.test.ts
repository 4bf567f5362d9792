import 'reflect-metadata';
import { KeyObject } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import * as x509 from '@peculiar/x509';
import { describe, expect, it, onTestFinished } from 'vitest';
import { temporaryFolder } from '../app/support/temporary.ts';
import { eventually, joinBy, startHost } from './support.ts';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** The files of a certificate for localhost, and the authority that signed it. */
async function issue() {
  const newKeys = () => crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const [keys, own] = [await newKeys(), await newKeys()];
  const common = { signingAlgorithm: ALGORITHM, notBefore: new Date(0), notAfter: new Date(Date.now() + 1e9) };
  const authority = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: 'CN=Authority',
    keys,
    extensions: [new x509.BasicConstraintsExtension(true)],
  });
  const certificate = await x509.X509CertificateGenerator.create({
    ...common,
    subject: 'CN=localhost',
    issuer: authority.subject,
    publicKey: own.publicKey,
    signingKey: keys.privateKey,
    extensions: [new x509.SubjectAlternativeNameExtension([{ type: 'dns', value: 'localhost' }])],
  });
  const folder = temporaryFolder();
  const credentials = { certificate: join(folder, 'cert.pem'), key: join(folder, 'key.pem') };
  writeFileSync(credentials.certificate, certificate.toString('pem'));
  writeFileSync(credentials.key, KeyObject.from(own.privateKey).export({ type: 'pkcs8', format: 'pem' }));
  return { credentials, authority: authority.toString('pem') };
}

describe('encryption', () => {
  it('pins our own certificate in the link, and keeps it', async () => {
    let host = await startHost({ encrypt: true });
    const link = await host.link('write');
    expect(link).toMatch(/^https:\/\/127\.0\.0\.1:\d+\/join\?token=[\w-]{32}#pin=[\w-]{43}$/);
    expect(statSync(join(host.home, 'sharing', 'certificate.pem')).mode & 0o077).toBe(0);
    await expect(joinBy(link.replace(/pin=.*/, `pin=${'A'.repeat(43)}`))).rejects.toThrow(
      'not the one that the link names',
    );
    await expect(joinBy(link.replace(/#.*/, ''))).rejects.toThrow(/self.signed/);
    await expect(joinBy(link.replace('https', 'http'))).rejects.toThrow('Cannot join');

    const ann = await joinBy(link);
    host = await host.restart();
    await ann.enter('A1', 'secret');
    await eventually(() => host.read('A1')).toEqual(['secret']);
  });

  it('comes on by itself for a link that leaves this computer', async () => {
    const host = await startHost({ publicName: 'sheets.invalid' });
    expect(await host.link('read')).toMatch(/^https:\/\/sheets\.invalid:\d+\/.*#pin=/);
  });

  it('leaves a certificate from an authority to that authority', async () => {
    const { credentials, authority } = await issue();
    const link = await (await startHost({ credentials })).link('read');
    expect(link).toMatch(/^https:\/\/localhost:\d+\/[^#]*$/);
    await expect(joinBy(link)).rejects.toThrow('certificate');
    const usual = getCACertificates();
    onTestFinished(() => setDefaultCACertificates(usual));
    setDefaultCACertificates([authority]);
    await joinBy(link);
  });

  it('says what is wrong with the files that it is given', async () => {
    const [{ credentials }, other] = [await issue(), await issue()];
    const start = (change: object) => startHost({ credentials: { ...credentials, ...change } });
    await expect(start({ key: other.credentials.key })).rejects.toThrow('key.pem is not the key of cert.pem');
    await expect(start({ certificate: credentials.key })).rejects.toThrow('key.pem: it does not hold a certificate');
    await expect(start({ key: `${credentials.key}.gone` })).rejects.toThrow('there is no such file');
  });
});
