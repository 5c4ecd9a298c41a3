import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { platform } from 'node:os';
import ssh2 from 'ssh2';
import { Problem } from '../../formats/diagnostics.ts';
import { MEGABYTE, readRegularFile } from '../../formats/files.ts';
import { writeWholeFile } from '../../formats/output-file.ts';

export interface HostKey {
  readonly privateKey: string;
  /** As `ssh` shows it. */
  readonly fingerprint: string;
}

/** Reads the host key, having made one if there is none. Never overwrites: clients know the server by it. */
export function loadHostKey(path: string): HostKey {
  if (!existsSync(path)) create(path);
  const privateKey = readRegularFile(path, MEGABYTE).toString();
  const key = ssh2.utils.parseKey(privateKey);
  if (key instanceof Error) throw new Problem(`not a private key without a passphrase (${key.message})`);
  if (!key.isPrivateKey()) throw new Problem('this is a public key; the host key is the private one');
  if (platform() !== 'win32' && statSync(path).mode & 0o004) {
    throw new Problem('every user can read this private key; run chmod 600 on it');
  }
  const hash = createHash('sha256').update(key.getPublicSSH()).digest('base64');
  return { privateKey, fingerprint: `SHA256:${hash.replace(/=+$/, '')}` };
}

function create(path: string): void {
  let key: string;
  // ssh2 mangles about one key in 256: those whose public half starts with a zero byte.
  do key = ssh2.utils.generateKeyPairSync('ed25519').private;
  while (ssh2.utils.parseKey(key) instanceof Error);
  writeWholeFile(path, key, { isNew: true, isPrivate: true, makesFolders: true });
}
