import ssh2, { type AuthContext } from 'ssh2';
import { type Line, Problem, quote, type Report } from '../../formats/diagnostics.ts';
import { linesOf, MEGABYTE, readRegularFile } from '../../formats/files.ts';

const KEY_TYPE = /^(ssh|ecdsa|sk)-\S+\s/;
const CERTIFICATE = /-cert-v\d+@openssh\.com$/;
const USABLE = 'an Ed25519, ECDSA or RSA key';
const OPTION = /([\w-]+)(?:="(?:[^"\\]|\\.)*")?(?:,|\s+)/y;
/** These forbid or allow only things that this server never offers. */
const HONOURED =
  /^((no-)?(port-forwarding|agent-forwarding|x11-forwarding|user-rc)|permitopen|permitlisten|pty|no-pty|restrict)$/;

/**
 * Reads OpenSSH's authorized_keys, and returns each key in base64. A line that cannot be honoured in full
 * admits nobody, and gets a warning.
 */
export function loadAuthorizedKeys(report: Report): string[] {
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

function readKey(line: Line): string {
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
  const [type, data] = line.text.slice(at).split(/\s+/, 2);
  const unsupported = whyUnsupported(type);
  if (unsupported !== undefined) throw refuse(unsupported, at);
  const key = ssh2.utils.parseKey(`${type} ${data}`);
  if (key instanceof Error) throw refuse('the key is damaged', at);
  return key.getPublicSSH().toString('base64');
}

function whyUnsupported(type: string): string | undefined {
  if (CERTIFICATE.test(type)) {
    return 'it is a certificate, which halfcast cannot check; list the key itself, from its .pub file';
  }
  if (type.startsWith('sk-')) {
    return `halfcast cannot check the signatures of a hardware security key; list ${USABLE}`;
  }
  const isUsable = /^(ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp(256|384|521))$/.test(type);
  return isUsable ? undefined : `${quote(type)} is not the type of ${USABLE}`;
}

/**
 * The listed key that a client offers. With no signature the client is only asking whether that key would
 * do, and accepting does not log it in.
 */
export function authorizedKey(context: AuthContext, keys: readonly string[]): string | undefined {
  if (context.method !== 'publickey') return undefined;
  const { key: offered, blob, signature, hashAlgo } = context;
  const listed = offered.data.toString('base64');
  if (!keys.includes(listed)) return undefined;
  const key = ssh2.utils.parseKey(offered.data);
  if (key instanceof Error || key.type !== offered.algo) return undefined;
  if (!signature) return listed;
  // On a malformed signature `verify` returns an Error, which is truthy.
  return blob && (key.verify(blob, signature, hashAlgo) as unknown) === true ? listed : undefined;
}
