import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { folder } from './files.ts';

/** The real OpenSSH client, for a server of ours on loopback, with none of the user's own settings. */
export function sshCommand(port, user, ...rest) {
  const options = [
    'StrictHostKeyChecking=no',
    'UserKnownHostsFile=/dev/null',
    'LogLevel=ERROR',
    'BatchMode=yes',
    'IdentitiesOnly=yes',
    'IdentityAgent=none',
  ];
  return [
    'ssh',
    '-F',
    '/dev/null',
    ...options.flatMap((option) => ['-o', option]),
    '-p',
    String(port),
    '-l',
    user,
    '127.0.0.1',
    ...rest,
  ];
}

export function keyPair(type = 'ed25519') {
  const file = folder()('key');
  execFileSync('ssh-keygen', ['-q', '-t', type, '-N', '', '-f', file]);
  return { file, privateKey: readFileSync(file), line: readFileSync(`${file}.pub`, 'utf8').trim() };
}
