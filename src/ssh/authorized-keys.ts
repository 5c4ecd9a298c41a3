import ssh2, { type AuthContext, type ParsedKey } from 'ssh2';
import { type Line, Problem, quote, type Report } from '../formats/diagnostics.ts';
import { linesOf, MEGABYTE, readRegularFile } from '../formats/files.ts';

const KEY_TYPE = /^(ssh|ecdsa|sk)-\S+\s/;
const OPTION = /([\w-]+)(?:="(?:[^"\\]|\\.)*")?(?:,|\s+)/y;
/** These forbid or allow only things that this server never offers. */
const HONOURED =
  /^((no-)?(port-forwarding|agent-forwarding|x11-forwarding|user-rc)|permitopen|permitlisten|pty|no-pty|restrict)$/;

/**
 * Reads OpenSSH's authorized_keys. A line that cannot be honoured in full admits nobody, and gets a
 * warning.
 */
export function loadAuthorizedKeys(report: Report): ParsedKey[] {
  const lines = [...linesOf(readRegularFile(report.file, 16 * MEGABYTE), report.file)];
  if (lines[0]?.text.startsWith('-----BEGIN')) {
    throw new Problem('this is a private key; list the public ones, from .pub files');
  }
  const keys = lines
    .filter(({ text }) => !/^\s*#/.test(text))
    .flatMap((line) => report.attempt(() => readKey(line), 'warning') ?? []);
  if (keys.length === 0) throw new Problem('no usable key, so nobody could log in');
  return keys;
}

function readKey(line: Line): ParsedKey {
  const refuse = (why: string, index: number): Problem =>
    new Problem(`this line admits nobody: ${why}`, line, index);
  let at = line.text.search(/\S/);
  let allowsTerminal = true;
  while (!KEY_TYPE.test(line.text.slice(at))) {
    OPTION.lastIndex = at;
    const option = OPTION.exec(line.text)?.[1].toLowerCase();
    if (option === undefined) throw refuse('it is not a public key', at);
    if (!HONOURED.test(option)) throw refuse(`halfcast cannot honour the option ${quote(option)}`, at);
    if (['pty', 'no-pty', 'restrict'].includes(option)) allowsTerminal = option === 'pty';
    at = OPTION.lastIndex;
  }
  if (!allowsTerminal) throw refuse('it forbids a terminal, which the game needs; add the option "pty"', 0);
  const key = ssh2.utils.parseKey(line.text.slice(at).split(/\s+/, 2).join(' '));
  if (key instanceof Error) throw refuse('the key is damaged, or is not Ed25519, ECDSA or RSA', at);
  return key;
}

/** With no signature the client is only asking whether a key would do, and accepting does not log it in. */
export function isAuthorized(context: AuthContext, keys: readonly ParsedKey[]): boolean {
  if (context.method !== 'publickey') return false;
  const { key: offered, blob, signature, hashAlgo } = context;
  const key = keys.find((known) => known.type === offered.algo && known.getPublicSSH().equals(offered.data));
  if (!key || !signature) return key !== undefined;
  // On a malformed signature `verify` returns an Error, which is truthy.
  return blob !== undefined && (key.verify(blob, signature, hashAlgo) as unknown) === true;
}
