/** The first joining of a shared workbook. */
import { Refusal } from '../../api/refusal.ts';
import { GOING_AWAY } from '../../platform/channel.ts';
import { Document } from '../document/document.ts';
import { BatchFault, readBatch } from '../storage/batch.ts';
import { dial } from './dial.ts';
import { explainEnding } from './endings.ts';
import { parseLink } from './link.ts';
import { Session, type Taken } from './session.ts';

function takeInto(document: Document, parts: readonly Uint8Array[]): Taken {
  try {
    const batch = readBatch(document, parts);
    document.take(batch);
    return { clocks: batch.clocks };
  } catch (error) {
    if (error instanceof BatchFault) return { fault: error.message };
    throw error;
  }
}

export async function download(link: string, onPart: (fraction: number) => void) {
  const invitation = parseLink(link);
  const { socket, welcome } = await dial(invitation);
  const document = new Document(welcome.workbook);
  const done = Promise.withResolvers<null>();
  const session = new Session(socket, {
    workbook: document.id,
    replica: {
      hello: () => Promise.resolve({ workbook: document.id, replica: document.replica, clocks: {} }),
      missing: () => Promise.resolve({ parts: [], clocks: {} }),
      take: (parts) => Promise.resolve(takeInto(document, parts)),
    },
    sends: false,
    takes: true,
    onPart,
    onLevel: () => done.resolve(null),
    onPeople: () => {},
    onTrouble: (text) => done.reject(new Refusal(text)),
  });
  void session.channel.ended.then((ending) => done.reject(new Refusal(explainEnding(invitation, ending))));
  session.greet();
  await done.promise.finally(() => session.channel.close(GOING_AWAY, ''));
  if (document.sheetNames.size === 0) throw new Refusal('The shared workbook has no sheets.');
  return { document, title: welcome.title };
}
