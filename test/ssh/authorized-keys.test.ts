import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { Report } from '../../src/formats/diagnostics.ts';
import { loadAuthorizedKeys } from '../../src/ssh/keys/authorized-keys.ts';
import { folder } from '../support/files.ts';
import { needs } from '../support/pty.ts';
import { keyPair } from '../support/ssh.ts';

function readKeys(text) {
  const report = new Report(folder({ keys: text })('keys'));
  return {
    keys: loadAuthorizedKeys(report),
    warnings: report.diagnostics.map(({ line, message }) => `${line} ${message}`),
  };
}

/** A public key's line, from the strings that its blob is made of. */
function keyLine(type, ...fields) {
  const strings = [type, ...fields].map((field) => Buffer.from(field));
  const blob = Buffer.concat(strings.flatMap((string) => [Buffer.from([0, 0, 0, string.length]), string]));
  return `${type} ${blob.toString('base64')}`;
}

describe('authorized_keys', needs('ssh-keygen'), () => {
  test('a line with an option that we cannot honour admits nobody', () => {
    const { line } = keyPair();
    const options = [
      'no-port-forwarding,no-X11-forwarding',
      'restrict,pty',
      'from="10.0.0.1"',
      'command="echo ssh-rsa x"',
      'restrict',
      'cert-authority',
      'no-pty',
    ];
    const { keys, warnings } = readKeys(
      `\ufeff# friends\r\n${options.map((option) => `${option} ${line}\r\n`).join('')}`,
    );
    assert.deepEqual([keys.length, warnings.map((warning) => warning[0])], [2, ['4', '5', '6', '7', '8']]);
    assert.throws(() => readKeys(`expiry-time="20200101" ${line}`), /no usable key/);
  });

  test('a key that we cannot check is not counted, and is called what it is', () => {
    const { file, line } = keyPair();
    execFileSync('ssh-keygen', ['-q', '-s', keyPair().file, '-I', 'ann', `${file}.pub`]);
    const securityKey = keyLine('sk-ssh-ed25519@openssh.com', Buffer.alloc(32, 9), 'ssh:');
    assert.match(execFileSync('ssh-keygen', ['-lf', '-'], { input: securityKey }).toString(), /ED25519-SK/);
    const cases = [
      [readFileSync(`${file}-cert.pub`, 'utf8').trim(), /a certificate/],
      [securityKey, /hardware security key/],
      [`verify-required ${securityKey}`, /cannot honour the option/],
      [keyLine('ssh-dss', 'p', 'q', 'g', 'y'), /"ssh-dss" is not the type/],
      [line.slice(0, 40), /damaged/],
      ['ssh-ed25519', /not a public key/],
    ];
    const { keys, warnings } = readKeys([...cases.map(([text]) => text), line].join('\n'));
    assert.deepEqual(keys, [line.split(' ')[1]]);
    for (const [i, [, message]] of cases.entries()) assert.match(warnings[i], message);
  });
});
