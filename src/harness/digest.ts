import { createHash } from 'node:crypto';

/** 128 bits of SHA-256, in hex. */
export function digest(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest().toString('hex', 0, 16);
}
