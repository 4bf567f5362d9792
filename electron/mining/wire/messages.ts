/** The two envelopes, as bytes and as tagged unions. */
import { create, fromBinary, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import { CoordMsgSchema, MinerMsgSchema, type CoordMsg, type MinerMsg } from './miner_pb.ts';

export const PROTOCOL_VERSION = 2;
export const TOKEN_VARIABLE = 'QUIP_SESSION_TOKEN';

export type FromMiner = MinerMsg['msg'];
export type FromCoordinator = CoordMsg['msg'];

/** A message to be sent may leave out the fields that are zero. */
export type ToCoordinator = NonNullable<MessageInitShape<typeof MinerMsgSchema>['msg']>;
export type ToMiner = NonNullable<MessageInitShape<typeof CoordMsgSchema>['msg']>;

export const encodeToCoordinator = (msg: ToCoordinator): Uint8Array =>
  toBinary(MinerMsgSchema, create(MinerMsgSchema, { msg }));
export const encodeToMiner = (msg: ToMiner): Uint8Array => toBinary(CoordMsgSchema, create(CoordMsgSchema, { msg }));

/** What cannot be decoded is a message of no known kind. */
function leniently<Known>(decode: () => { msg: Known }): Known | { case: undefined } {
  try {
    return decode().msg;
  } catch {
    return { case: undefined };
  }
}

export const decodeFromMiner = (bytes: Uint8Array): FromMiner => leniently(() => fromBinary(MinerMsgSchema, bytes));
export const decodeFromCoordinator = (bytes: Uint8Array): FromCoordinator =>
  leniently(() => fromBinary(CoordMsgSchema, bytes));

export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean => Buffer.compare(a, b) === 0;

/** The little-endian bytes of the values, without a copy. */
export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);
