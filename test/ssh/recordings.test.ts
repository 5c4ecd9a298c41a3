import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { RecordingFolder } from '../../src/cli/serve/recordings.ts';
import { runScript } from '../../src/index.ts';
import { folder } from '../support/files.ts';
import { down, SimulatedServer } from './simulation.ts';

function recordingServer(path, megabytes, options) {
  const log = [];
  const recordings = new RecordingFolder(path, megabytes, (line) => log.push(line));
  return { log, server: new SimulatedServer({ options, startRecording: recordings.start.bind(recordings) }) };
}

test('each match that someone played is a script of its own, which replays', () => {
  const path = folder();
  const { server } = recordingServer(path('new/matches'), 10, { mode: 'deathmatch', bots: 2, timeLimit: 6 });
  const ann = server.join('ann "the#1"', { room: 'den' });
  ann.type(down('w') + down('l') + down(' '), 4000);
  const bob = server.join('bob', { room: 'den' });
  bob.type(down('s'), 1000);
  bob.drop();
  server.join(`bob+${bob.code}`).type(down(' '), 12_000);
  server.rooms.close();
  const files = readdirSync(path('new/matches')).map((name) => path(`new/matches/${name}`));
  assert.equal(files.length, 2);
  for (const file of files) {
    assert.deepEqual(runScript(file).failures, []);
    assert.match(readFileSync(file, 'utf8'), /^expect frags/m);
  }
});

test('a full folder is left as it is, and play goes on', () => {
  const path = folder({ 'old.replay': 'x'.repeat(700_000) });
  const { server, log } = recordingServer(path(), 1);
  for (let i = 0; i < 10; i++) server.join('ann', { room: `room${i}` }).type('\x03');
  assert.match(log.at(-1), /not recording room room9: .*limit of 1 MB/);
  assert.deepEqual([readdirSync(path()).length, statSync(path('old.replay')).size], [5, 700_000]);

  rmSync(path('old.replay'));
  server.join('ann', { room: 'again' }).type('\x03');
  assert.ok(existsSync(/^recorded room again in (.*)/.exec(log.at(-1))[1]));
  rmSync(path(), { recursive: true });
  assert.equal(server.join('bob').remote.name, 'bob');
  assert.match(log.at(-1), /not recording room main: no such file/);
});

test('recordings that are under way leave each other room', () => {
  const { server, log } = recordingServer(folder()(), 1);
  for (let i = 0; i < 6; i++) server.join('ann', { room: `room${i}` });
  assert.match(log[0], /not recording room room[34]: .*limit of 1 MB/);
  server.rooms.close();
});

test('a folder that cannot be made is an error at the start', () => {
  assert.throws(() => recordingServer(folder({ file: 'x' })('file'), 1), /cannot write .*file/);
});
